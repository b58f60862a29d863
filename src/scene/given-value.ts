import { asGuid } from "../common/asset-path.ts";
import { ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { type ObjectRef, parseObjectRef } from "./object-ref.ts";
import { type PropertyPath, parsePropertyPath } from "./property-path.ts";

/** The kinds of JSON values, numbered as GivenKind is in references.proto. */
export const givenKinds = { null: 0, flag: 1, number: 2, text: 3, list: 4, fields: 5 } as const;

/**
 * A JSON value in every form in which it can be read. Only a back end knows a field's type, so it takes the form
 * that the field needs, and refuses the value if that form is missing. The Editor gets this shape as it is.
 */
export interface GivenValue {
  kind: (typeof givenKinds)[keyof typeof givenKinds];
  flag?: boolean;
  number?: number;
  /** A whole number, in digits, since it may have 64 bits. */
  whole?: string;
  /** It is a number so large that JSON may have rounded it. */
  isRounded?: boolean;
  text?: string;
  /** `names` may be members of an enum, or layers. */
  isNamed?: boolean;
  names?: string[];
  /** Red, green, blue and alpha. */
  color?: number[];
  reference?: ObjectRef;
  items?: GivenValue[];
  fields?: GivenField[];
  /** The class of a [SerializeReference] object. */
  typeName?: string;
}

export interface GivenField {
  key: string;
  path: PropertyPath;
  value: GivenValue;
}

/** The link's reader bounds the nesting of messages. */
const deepest = 16;
/** A longer text is only text, which keeps it from being sent several times over. */
const longestName = 4000;
const numberPattern = /^[+-]?((\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?|Infinity)$/;

/**
 * In the order of writing: a whole comes before its parts, a list's size before its elements, and a material's shader
 * before the properties that it declares.
 */
export function parseFields(json: Record<string, unknown>, depth = 0): GivenField[] {
  const isLater = ({ path }: GivenField): number => Number(!path.at(-1)?.isSize && path.at(-1)?.plain !== "shader");
  return Object.entries(json)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, path: parsePropertyPath(key), value: parseValue(value, depth + 1) }))
    .sort(
      (a, b) =>
        a.path.length - b.path.length ||
        isLater(a) - isLater(b) ||
        a.key.length - b.key.length ||
        (a.key < b.key ? -1 : 1),
    );
}

export function parseValue(json: unknown, depth = 0): GivenValue {
  if (depth > deepest) throw new ScenewardError("LIMIT_EXCEEDED", `A value may be nested ${deepest} deep at most.`);
  if (typeof json === "boolean") return { kind: givenKinds.flag, flag: json };
  if (typeof json === "string") return { kind: givenKinds.text, text: json, ...readText(json) };
  if (typeof json === "number") {
    const isRounded = Math.abs(json) > Number.MAX_SAFE_INTEGER;
    return { kind: givenKinds.number, ...readNumber(json), flag: readFlag(String(json)), isRounded };
  }
  if (Array.isArray(json)) {
    const items = json.map((item) => parseValue(item, depth + 1));
    const numbers = items.flatMap(({ number }) => number ?? []);
    const isColor = numbers.length === items.length && (items.length === 3 || items.length === 4);
    const color = isColor ? [...numbers, 1].slice(0, 4) : undefined;
    const isNamed = json.every((item) => typeof item === "string");
    return { kind: givenKinds.list, items, color, isNamed, names: isNamed ? json.map((name) => name.trim()) : [] };
  }
  if (!isRecord(json)) return { kind: givenKinds.null };
  const { $type, ...fields } = json;
  // Unity writes a nested class as Outer/Inner.
  const typeName = $type === undefined ? undefined : String($type).replaceAll("/", ".");
  return { kind: givenKinds.fields, fields: parseFields(fields, depth), typeName, reference: writtenReference(json) };
}

/** A reference to another file may be given as files write it. */
function writtenReference({ fileID, guid }: Record<string, unknown>): ObjectRef | undefined {
  const fileId = typeof fileID === "string" || Number.isSafeInteger(fileID) ? `${fileID}` : "";
  return typeof guid === "string" && asGuid(guid) && /^-?\d{1,20}$/.test(fileId)
    ? parseObjectRef(guid, fileId)
    : undefined;
}

function readText(text: string): Partial<GivenValue> {
  if (text.length > longestName) return {};
  const forms = { flag: readFlag(text), color: readColor(text), reference: text ? parseObjectRef(text) : undefined };
  const digits = text.trim();
  if (!numberPattern.test(digits)) {
    return { ...forms, isNamed: true, names: text.split(/[|,]/).map((name) => name.trim()) };
  }
  const whole = /^[+-]?\d+$/.test(digits) ? { whole: BigInt(digits).toString() } : {};
  const overflows = !Number.isFinite(Number(digits)) && !digits.endsWith("Infinity");
  return { ...forms, ...(overflows ? {} : readNumber(Number(digits))), ...whole };
}

function readNumber(number: number): Partial<GivenValue> {
  return { number: Number.isNaN(number) ? undefined : number, whole: Number.isSafeInteger(number) ? `${number}` : "" };
}

function readFlag(text: string): boolean | undefined {
  return /^(true|false|0|1)$/.test(text) ? text === "true" || text === "1" : undefined;
}

/** From `#RRGGBB` or `#RRGGBBAA`. */
function readColor(text: string): number[] | undefined {
  if (!/^#([0-9a-f]{2}){3,4}$/i.test(text)) return undefined;
  return [...Buffer.from(text.slice(1).padEnd(8, "f"), "hex")].map((part) => part / 255);
}
