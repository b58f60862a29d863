import { readText } from "./decode-text.ts";
import { orUndefined } from "./errors.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  return orUndefined(() => JSON.parse(text));
}

/** Undefined for a file that is missing, unreadable or not JSON. */
export function readJson(file: string): unknown {
  return orUndefined(() => JSON.parse(readText(file)));
}
