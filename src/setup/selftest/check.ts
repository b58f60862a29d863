import { inspect, isDeepStrictEqual } from "node:util";
import { isRecord } from "../../common/json.ts";

/** Unity did something other than what Sceneward expects. */
export class Differs extends Error {}

/** The probe can't tell here. */
export class Skipped extends Error {}

/** Throws Differs unless the value is as expected. An object may have more fields than are expected of it. */
export function check(what: string, actual: unknown, expected: unknown): void {
  const found = narrowedTo(actual, expected);
  if (!isDeepStrictEqual(found, expected)) throw new Differs(`${what}: ${show(found)}, and not ${show(expected)}.`);
}

function narrowedTo(actual: unknown, expected: unknown): unknown {
  if (Array.isArray(actual) && Array.isArray(expected))
    return actual.map((item, index) => narrowedTo(item, expected[index]));
  if (!isRecord(actual) || !isRecord(expected)) return actual;
  return Object.fromEntries(Object.keys(expected).map((key) => [key, narrowedTo(actual[key], expected[key])]));
}

function show(value: unknown): string {
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, depth: 4, maxArrayLength: 12 });
}

/** Waits for the work, and returns a function that gives its value or throws its error. */
export async function kept<Value>(work: Promise<Value>): Promise<() => Value> {
  const [outcome] = await Promise.allSettled([work]);
  return () => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  };
}
