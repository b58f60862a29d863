import { ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { clip } from "../common/text-budget.ts";

/** For a built-in tool's string that declares no bound of its own. Such a string is a name, a path or a pattern. */
export const longestName = 65_536;
/** For any other string. */
export const longestText = 16 * 2 ** 20;
/** Far more than any sensible value has, and far less than would overflow the stack. */
const deepest = 200;

/** The part of JSON Schema that says how long a value's strings may be. */
export interface BoundedSchema {
  type?: string;
  maxLength?: number;
  items?: BoundedSchema;
  properties?: Record<string, BoundedSchema>;
  anyOf?: BoundedSchema[];
}

/** Refuses arguments that are too long or too deep for any tool. The schemas need not spend tokens on saying so. */
export function checkBounds(args: unknown, schema: BoundedSchema, longestDeclared: number): void {
  const path: string[] = [];
  const refusal = (name: string, why: string): ScenewardError =>
    new ScenewardError("INVALID_ARGUMENT", `${clip(name || "The arguments", 200)}: ${why}.`);

  function check(value: unknown, declared: BoundedSchema | undefined): void {
    if (typeof value === "string") {
      const own = optionOf(declared, "string");
      const longest =
        own === undefined || own.maxLength !== undefined ? Math.max(longestText, own?.maxLength ?? 0) : longestDeclared;
      if (value.length > longest) throw refusal(path.join("."), `Too big: expected at most ${longest} characters`);
    } else if (Array.isArray(value) || isRecord(value)) {
      if (path.length > deepest) throw refusal(path[0] ?? "", `it is more than ${deepest} levels deep`);
      const isList = Array.isArray(value);
      const own = optionOf(declared, isList ? "array" : "object");
      for (const [key, inner] of Object.entries(value)) {
        if (key.length > longestName) throw refusal(path.join("."), `a key has more than ${longestName} characters`);
        path.push(key);
        check(inner, isList ? own?.items : own?.properties?.[key]);
        path.pop();
      }
    }
  }
  check(args, schema);
}

function optionOf(schema: BoundedSchema | undefined, type: string): BoundedSchema | undefined {
  return schema?.type === type ? schema : schema?.anyOf?.find((option) => option.type === type);
}
