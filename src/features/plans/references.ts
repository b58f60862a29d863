import { ScenewardError } from "../../common/errors.ts";
import { isRecord } from "../../common/json.ts";
import { didYouMean } from "../../common/nearest-name.ts";
import type { PlannedCall } from "../../engine/control.ts";
import type { ToolCall } from "../../engine/tool.ts";

const deepestArgument = 40;

/** `{"fromStep": "door.id"}` at some place in a step's arguments. */
export interface Reference {
  at: (string | number)[];
  step: string;
  /** The way into that step's result. `*` stands for each item of a list. */
  path: string[];
}

/** Rebuilds arguments with each reference replaced by what `replace` gives for it. */
export function mapReferences(
  value: unknown,
  replace: (reference: Reference) => unknown,
  at: Reference["at"] = [],
): unknown {
  if (at.length > deepestArgument)
    throw new ScenewardError("LIMIT_EXCEEDED", `Arguments may nest ${deepestArgument} deep at most.`);
  if (Array.isArray(value)) return value.map((item, index) => mapReferences(item, replace, [...at, index]));
  if (!isRecord(value)) return value;
  if (typeof value.fromStep === "string" && Object.keys(value).length === 1) {
    const [step = "", ...path] = value.fromStep.replace(/\[(\d+|\*)\]/g, ".$1").split(".");
    return replace({ at, step, path });
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, mapReferences(field, replace, [...at, key])]),
  );
}

export function referencesIn(args: unknown): Reference[] {
  const found: Reference[] = [];
  mapReferences(args, (reference) => found.push(reference));
  return found;
}

/** A step's call, with the values that the `known` results give. The others are left for later. */
export function plannedCall({ tool, args }: ToolCall, known: ReadonlyMap<string, unknown>): PlannedCall {
  const later: Reference["at"][] = [];
  const given = mapReferences(args, (reference) => {
    if (known.has(reference.step)) return valueFor(reference, known.get(reference.step));
    later.push(reference.at);
    return undefined;
  });
  return { tool, args: given, later };
}

export function valueFor({ step, path }: Omit<Reference, "at">, result: unknown): unknown {
  let value = result;
  let holder: unknown;
  for (const [index, key] of path.entries()) {
    const name = [step, ...path.slice(0, index)].join(".");
    if (key === "*") {
      const rest = { path: path.slice(index + 1) };
      const values = wholeList(value, holder, name).map((item, at) =>
        valueFor({ ...rest, step: `${name}.${at}` }, item),
      );
      return rest.path.includes("*") ? values.flat() : values;
    }
    holder = value;
    const fields: Record<string, unknown> = typeof value === "object" && value !== null ? { ...value } : {};
    value = Object.hasOwn(fields, key) ? fields[key] : undefined;
    if (value !== undefined) continue;
    const hint =
      didYouMean(key, Object.keys(fields)) || ` It has: ${Object.keys(fields).slice(0, 20).join(", ") || "nothing"}.`;
    throw new ScenewardError("INVALID_ARGUMENT", `${name} has no ${key}.${hint}`);
  }
  return value;
}

/** A page of a list must not pass for all of it. */
function wholeList(value: unknown, holder: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw new ScenewardError("INVALID_ARGUMENT", `${name} is no list.`);
  if (!isRecord(holder) || !holder.nextCursor) return value;
  throw new ScenewardError("LIMIT_EXCEEDED", `${name} holds only the first ${value.length} of a longer list.`, {
    next: "Give that step a higher limit, or narrow its search.",
  });
}
