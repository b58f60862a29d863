import * as z from "zod";
import { ScenewardError } from "../common/errors.ts";
import { isRecord, parseJson } from "../common/json.ts";
import { didYouMean } from "../common/nearest-name.ts";
import { clip } from "../common/text-budget.ts";
import { checkBounds, longestName, longestText } from "./argument-bounds.ts";

/** The part of JSON Schema that tools use. */
export interface ArgumentSchema {
  type?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  items?: ArgumentSchema;
  minItems?: number;
  minLength?: number;
  properties?: Record<string, ArgumentSchema>;
  required?: string[];
}

export type InputSchema = ArgumentSchema & { type: "object"; properties: Record<string, ArgumentSchema> };

/** What a tool takes. */
export interface ToolInput {
  input: z.ZodObject;
  schema: InputSchema;
  /** False for a project's or a program's own tool, of whose strings we know nothing: they may be long, or empty. */
  isBuiltIn: boolean;
}

/** Gemini CLI adds the first to every call, and n8n the second. */
const clientOwnArguments = ["wait_for_previous", "toolCallId"];
/** n8n may add its chat's fields too. In a call without its toolCallId, such a name is a mistake. */
const n8nChatArguments = ["tool", "sessionId", "action", "chatInput"];

export function jsonSchemaOf(input: z.ZodObject): InputSchema {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override: ({ jsonSchema }) => {
      if (isRecord(jsonSchema.propertyNames) && Object.keys(jsonSchema.propertyNames).length === 1)
        delete jsonSchema.propertyNames;
      if (isRecord(jsonSchema.additionalProperties) && Object.keys(jsonSchema.additionalProperties).length === 0) {
        jsonSchema.additionalProperties = true;
      }
      // Every integer is a safe one; saying so each time would only cost tokens.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return JSON.parse(JSON.stringify({ properties: {}, ...schema }));
}

/** The one place where arguments, as clients and models send them, become what a tool declared. */
export function parseArguments(toolInput: ToolInput, given: unknown): Record<string, unknown> {
  const parsed = read(toolInput, given);
  if (parsed.success) return parsed.data;
  throw refusalOf(parsed.error.issues);
}

/** Checks arguments that lack the values at `later`. */
export function checkArguments(toolInput: ToolInput, given: unknown, later: readonly PropertyKey[][]): void {
  const issues = read(toolInput, given).error?.issues ?? [];
  const certain = issues.filter(
    ({ path }) => !later.some((gap) => gap.every((part, index) => index >= path.length || part === path[index])),
  );
  if (certain.length > 0) throw refusalOf(certain);
}

function read({ input, schema, isBuiltIn }: ToolInput, given: unknown): z.ZodSafeParseResult<Record<string, unknown>> {
  const args = coerce(given ?? {}, schema, "");
  checkBounds(args, schema, isBuiltIn ? longestName : longestText);
  if (isRecord(args)) {
    // A built-in tool's optional string can be empty only if it says so, with min(0).
    const canBeEmpty = (name: string): boolean =>
      isBuiltIn && schema.properties[name]?.type === "string"
        ? schema.properties[name].minLength === 0
        : z.safeParse(input.shape[name], "").success;
    for (const name of Object.keys(args))
      if (args[name] === "" && !schema.required?.includes(name) && !canBeEmpty(name)) delete args[name];
  }
  return input.safeParse(args, { reportInput: true });
}

function refusalOf(issues: z.core.$ZodIssue[]): ScenewardError {
  const problems = issues.slice(0, 5).map(({ code, path, message, input: value }) => {
    if (code === "custom" && path.length === 0) return `${message}.`;
    const name = path.join(".") || "The arguments";
    return value === undefined
      ? `${name} is required.`
      : `${name}: ${message.replace(/^Invalid (input|option): /, "")}.`;
  });
  return new ScenewardError("INVALID_ARGUMENT", problems.join(" "));
}

function coerce(value: unknown, schema: ArgumentSchema, path: string): unknown {
  if (value === undefined) return value;
  switch (schema.type) {
    case "string":
      return coerceText(value, schema);
    case "number":
    case "integer":
      return typeof value === "string" && /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(value)
        ? Number(value)
        : value;
    case "boolean":
      return typeof value === "string" ? (parseJson(value.toLowerCase()) ?? value) : value;
    case "array":
      return coerceList(value, schema, path);
    case "object":
      return coerceFields(typeof value === "string" ? (parseJson(value) ?? value) : value, schema, path);
    default:
      return value;
  }
}

function coerceText(value: unknown, schema: ArgumentSchema): unknown {
  // A longer number has already lost digits, and would name something else.
  if (typeof value === "number" && Number.isSafeInteger(value)) return String(value);
  if (typeof value !== "string" || schema.enum === undefined) return value;
  const plain = (text: unknown): string => String(text).toLowerCase().replace(/[-_ ]/g, "");
  return schema.enum.find((option) => plain(option) === plain(value)) ?? value;
}

function coerceList(given: unknown, schema: ArgumentSchema, path: string): unknown {
  const decoded = typeof given === "string" ? parseJson(given) : given;
  const isVector = schema.minItems === 3 && isRecord(decoded) && Object.keys(decoded).toSorted().join("") === "xyz";
  let items: unknown[] = [given];
  if (Array.isArray(decoded)) items = decoded;
  else if (isVector) items = [decoded.x, decoded.y, decoded.z];
  else if (typeof given === "string" && schema.items?.type === "number") items = given.split(",");
  return items.map((item, index) => coerce(item, schema.items ?? {}, `${path}${index}.`));
}

function coerceFields(value: unknown, { properties, required }: ArgumentSchema, path: string): unknown {
  if (!isRecord(value) || properties === undefined) return value;
  const fields: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(value)) {
    const schema = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (schema === undefined && !isClientOwn(path + name, value)) {
      const names = Object.keys(properties);
      const hint = didYouMean(name, names) || ` The arguments are: ${names.join(", ") || "none"}.`;
      throw new ScenewardError("INVALID_ARGUMENT", `There is no argument ${path}${clip(name, 80)}.${hint}`);
    }
    if (schema === undefined || isLeftOut(field, schema, required?.includes(name) === true)) continue;
    fields[name] = coerce(field, schema, `${path}${name}.`);
  }
  return fields;
}

function isClientOwn(name: string, call: Record<string, unknown>): boolean {
  return clientOwnArguments.includes(name) || ("toolCallId" in call && n8nChatArguments.includes(name));
}

/** Clients in a strict mode send null for what they leave out, and some models send "". */
function isLeftOut(value: unknown, { type, enum: options, minLength }: ArgumentSchema, isRequired: boolean): boolean {
  if (type === undefined) return false;
  if (value === null) return true;
  return value === "" && !isRequired && (type !== "string" || Boolean(minLength) || options?.includes("") === false);
}
