import type { Property } from "./inspection.ts";

/** One step of a property path: a field, or an element of a list. The Editor gets this shape as it is. */
export interface PropertyStep {
  /** As it was typed, such as `mass` or `[2]`. A field is found by the first of these three that matches. */
  name: string;
  plain: string;
  alias?: string;
  /** A field that the step means wherever there is one, unless `name` matches. */
  preferred?: string;
  /** In a list, the step is its length. */
  isSize?: true;
  index?: number;
  /** From `[+]`: a new element after the list's last. */
  isAppend?: true;
}

export type PropertyPath = PropertyStep[];

/** The scripting API's names for fields whose serialized names are quite different. */
const aliases = new Map([
  ["position", "m_LocalPosition"],
  ["rotation", "m_LocalRotation"],
  ["scale", "m_LocalScale"],
  ["active", "m_IsActive"],
  ["tag", "m_TagString"],
  // In a material these stand for whatever its shader marks as the main color and texture.
  ["color", "_Color"],
  ["maintex", "_MainTex"],
  ["maintexture", "_MainTex"],
]);

/** TextMeshPro inherits an m_Color, which it never draws with. */
const preferredFields = new Map([["color", "m_fontColor"]]);

/** The index of a step such as `[x]` or `[-1]`, which is then refused like any element that is not there. */
const pastEveryList = 2 ** 31 - 1;

/** `a.b[2]` and `a.b.Array.data[2]` are the same path, and so are `a.size` and `a.Array.size`. */
export function parsePropertyPath(text: string): PropertyPath {
  const short = text.replaceAll(".Array.data[", "[").replace(/\.Array\.size$/, ".size");
  return short.split(/\.|(?=\[)/).map((name) => {
    if (name === "[+]") return { name, plain: name, isAppend: true };
    if (name.startsWith("[")) {
      return { name, plain: name, index: /^\[\d{1,9}\]$/.test(name) ? Number(name.slice(1, -1)) : pastEveryList };
    }
    const plain = foldFieldName(name);
    return {
      name,
      plain,
      alias: aliases.get(plain),
      preferred: preferredFields.get(plain),
      isSize: name === "size" || undefined,
    };
  });
}

/** In SerializedProperty's form, with its names as they were typed. */
export function serializedPath(text: string): string {
  return text.replace(/(?<!Array\.data)\[(\d+)\]/g, ".Array.data[$1]");
}

/** Without `m_`, a backing field's marks, spaces, underscores and letter case. The Unity package computes the same. */
export function foldFieldName(name: string): string {
  return name.replace(/^m_|>k__BackingField|[^\p{L}\p{Nd}]/gu, "").toLowerCase();
}

/** The names that a step matches best. Several mean that it is ambiguous. */
export function matchingNames({ name, plain, alias, preferred }: PropertyStep, names: Iterable<string>): string[] {
  const all = [...new Set(names)];
  if (all.includes(name)) return [name];
  if (preferred && all.includes(preferred)) return [preferred];
  const alike = all.filter((other) => foldFieldName(other) === plain);
  return alike.length > 0 ? alike : all.filter((other) => other === alias);
}

/**
 * The serialized path of what `path` names among these properties, or undefined if its first step names nothing.
 * The properties may be cut short, so a step that they don't show stays as it was typed.
 */
export function resolvePropertyPath(path: PropertyPath, properties: readonly Property[]): string | undefined {
  const names: string[] = [];
  let parents: readonly Property[] = [{ name: "", children: [...properties] }];
  for (const step of path) {
    const children = parents.flatMap(({ children = [] }) => children);
    const isList = parents.some(({ isArray }) => isArray);
    const [match, other] = isList ? [] : matchingNames(step, namesOf(children));
    const entry =
      match === undefined ? mapEntry(step.name, names.length === 0 ? materialTables(children) : parents) : undefined;
    if (step.index !== undefined) {
      names.push(`Array.data[${step.index}]`);
      // Elements have the same fields, so those that are shown stand for one that is not.
      parents = children;
    } else if (entry) {
      names.push(
        ...(names.length === 0 ? ["m_SavedProperties", entry.table] : []),
        `Array.data[${entry.index}].second`,
      );
      parents = [entry.value];
    } else if (names.length === 0 && (match === undefined || other !== undefined)) return undefined;
    else {
      names.push(isList && step.isSize ? "Array.size" : other === undefined ? (match ?? step.name) : step.name);
      parents = children.filter(({ name }) => name === match);
    }
  }
  return names.join(".");
}

export function namesOf(properties: readonly Property[]): string[] {
  return properties.map(({ name }) => name);
}

/** A material also answers to the names of the properties that it has stored, such as `_Color`. */
function materialTables(top: readonly Property[]): Property[] {
  return top.find(({ name }) => name === "m_SavedProperties")?.children ?? [];
}

/** A map with text keys is a list whose elements each have one field, which is named by the key. */
function mapEntry(
  key: string,
  tables: readonly Property[],
): { table: string; index: number; value: Property } | undefined {
  for (const { name: table, isArray, children = [] } of tables) {
    const index = isArray
      ? children.findIndex((pair) => pair.childCount === 1 && pair.children?.[0]?.name === key)
      : -1;
    const value = children[index]?.children?.[0];
    if (value) return { table, index, value };
  }
  return undefined;
}
