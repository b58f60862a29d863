import { ScenewardError } from "../../common/errors.ts";
import { showName } from "../../common/show-name.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { detached } from "../../formats/yaml/nodes.ts";
import type { ObjectReference, Property } from "../../scene/inspection.ts";
import { matchingNames, namesOf, type PropertyPath, parsePropertyPath } from "../../scene/property-path.ts";
import { type FieldType, fieldOfKey, type TypeSchema } from "../../scene/type-catalog.ts";
import { type ComponentClass, isA } from "./component-classes.ts";

/** The properties of the component at this index, or with -1 those of the GameObject itself. */
export type ReadPart = (component: number) => readonly Property[];

/** A scalar is text, as in `inspect`. A reference is an asset's path or a GameObject's `#id`. */
export type PropertyValue = string | null | PropertyValue[] | { [name: string]: PropertyValue };

export interface Candidate {
  classes: readonly ComponentClass[];
  /** The components that the search asked for. Their properties come before those of the others. */
  preferred: readonly number[];
  read: ReadPart;
}

interface Condition {
  path: string;
  operator: string;
  value: string;
}

const flags = new Map([
  ["true", "1"],
  ["false", "0"],
]);

function parseCondition(text: string): Condition {
  const [, path, operator, value] = /^([^=!<>~]+)(==|!=|<=|>=|[=<>~])(.*)$/s.exec(text) ?? [];
  const next = 'Write a property, one of = != < <= > >= ~, and a value, such as "mass>1".';
  if (!path?.trim() || !operator || value === undefined) {
    throw new ScenewardError("INVALID_ARGUMENT", `${showName(text)} is no condition.`, { next });
  }
  if (/[<>]/.test(operator) && !isNumber(value)) {
    throw new ScenewardError("INVALID_ARGUMENT", `${operator} compares numbers, and ${showName(value)} is none.`, {
      next,
    });
  }
  return { path: path.trim(), operator, value: value.trim().replace(/^(["'])(.*)\1$/s, "$2") };
}

/** Whether a condition may name an enum's member, which files hold only as a number. */
export function mayNameAMember(where: readonly string[]): boolean {
  return where
    .map(parseCondition)
    .some(({ value }) => /^[\p{L}_]\w*$/u.test(value) && !/^(true|false|null)$/i.test(value));
}

/** Tests objects by their properties, and picks the values that an answer shows. */
export class PropertyFilter {
  readonly #conditions: Condition[];
  readonly #shown: string[];
  /** By a property's path: how many objects lacked it. */
  readonly #lacking = new Map<string, number>();

  constructor(where: readonly string[], properties: readonly string[]) {
    this.#conditions = where.map(parseCondition);
    this.#shown = [...new Set([...properties, ...this.#conditions.map(({ path }) => path)])];
  }

  get filters(): boolean {
    return this.#conditions.length > 0;
  }

  /** Each condition must hold for one of the components that have its property. */
  passes(candidate: Candidate): boolean {
    return this.#conditions.every((condition) =>
      this.#find(candidate, condition.path).some((found) => holds(condition, found)),
    );
  }

  values(candidate: Candidate): Record<string, PropertyValue> {
    const entries = this.#shown.flatMap((path) => {
      const conditions = this.#conditions.filter((condition) => condition.path === path);
      const found = this.#find(candidate, path).find((each) => conditions.every((condition) => holds(condition, each)));
      return found ? [[path, plainValue(found)] as const] : [];
    });
    return Object.fromEntries(entries);
  }

  warnings(): string[] {
    return [...this.#lacking].map(
      ([path, count]) => `${plural(count, "object has", "objects have")} no saved ${showName(path)}.`,
    );
  }

  /** `Rigidbody.mass` looks only in that component. A bare path looks in the preferred ones, and then in the rest. */
  #find({ classes, preferred, read }: Candidate, path: string): Property[] {
    const steps = parsePropertyPath(path);
    const all = classes.map((_, index) => index);
    const named = all.filter(
      (index) => steps.length > 1 && classes[index] && isA(classes[index], steps[0]?.name ?? ""),
    );
    const attempts: [readonly number[], PropertyPath][] = [
      [preferred, steps],
      [named, steps.slice(1)],
      [[-1, ...all], steps],
    ];
    for (const [indexes, wanted] of attempts) {
      const found = indexes.flatMap((index) => propertyAt(read(index), wanted, classes[index]?.schema) ?? []);
      if (found.length > 0) return found;
    }
    this.#lacking.set(path, (this.#lacking.get(path) ?? 0) + 1);
    return [];
  }
}

/** With a schema, an enum's value gets its member's name, as it has from the Editor. */
function propertyAt(
  properties: readonly Property[],
  path: PropertyPath,
  schema: TypeSchema | undefined,
): Property | undefined {
  let found: Property | undefined = { name: "", children: [...properties] };
  let type: FieldType | undefined = schema && { kind: "nested", name: schema.name, schema };
  for (const step of path) {
    const children: Property[] = found?.children ?? [];
    if (found?.isArray && step.isSize) return { name: "size", value: String(found.childCount ?? children.length) };
    const [name] = step.index === undefined ? matchingNames(step, namesOf(children)) : [String(step.index)];
    found = children.find((child) => child.name === name);
    type =
      type?.kind === "list"
        ? type.element
        : type?.kind === "nested"
          ? fieldOfKey(type.schema, name ?? "")?.type
          : undefined;
  }
  const member =
    type?.kind === "enum" ? type.schema.enumMembers.find(({ value }) => String(value) === found?.value) : undefined;
  return found && member ? { ...found, label: member.name } : found;
}

function isNumber(text: string): boolean {
  return text.trim() !== "" && !Number.isNaN(Number(text));
}

function holds({ operator, value }: Condition, property: Property): boolean {
  const wanted = value.toLowerCase();
  const texts = textsOf(property).map((text) => text.toLowerCase());
  const number = isNumber(property.value ?? "") ? Number(property.value) : Number.NaN;
  // Unity keeps most numbers in 32 bits, and its two back ends print them to different lengths.
  const limit = Number.isInteger(Number(value)) ? Number(value) : Math.fround(Number(value));
  const own = Number.isInteger(number) ? number : Math.fround(number);
  if (operator === "<") return own < limit;
  if (operator === "<=") return own <= limit;
  if (operator === ">") return own > limit;
  if (operator === ">=") return own >= limit;
  if (operator === "~") return texts.some((text) => text.includes(wanted));
  const isEqual =
    texts.includes(wanted) || texts.includes(flags.get(wanted) ?? wanted) || (isNumber(value) && own === limit);
  return isEqual === (operator !== "!=");
}

/** Each text by which a condition can name the value. A list or struct answers to those of what it holds. */
function textsOf({ value, label, reference, children }: Property): string[] {
  if (children) return children.flatMap(textsOf);
  if (!reference) return [value ?? "null", ...(label ? [label] : [])];
  const { asset, name, path, id, guid } = reference;
  return [referenceText(reference), asset?.slice(asset.lastIndexOf("/") + 1), name, path, id, guid].filter(
    (text) => text !== undefined,
  );
}

function referenceText({ missing, id, asset, guid, name }: ObjectReference): string {
  return missing ? "missing" : id ? `#${id}` : (asset ?? guid ?? name ?? "");
}

const itemLimit = 20;

function plainValue({ value, reference, children, isArray, childCount = 0 }: Property): PropertyValue {
  if (reference) return detached(referenceText(reference));
  if (!children) return typeof value === "string" ? detached(clip(value, 500)) : null;
  if (!isArray) return Object.fromEntries(children.map((child) => [detached(child.name), plainValue(child)]));
  const items = children.slice(0, itemLimit).map(plainValue);
  return childCount > items.length ? [...items, `…${childCount - items.length} more`] : items;
}
