import {
  blockMap,
  child,
  entriesOf,
  itemsOf,
  type MapValue,
  referenceOf,
  type TypedReference,
  textOf,
  type YamlValue,
} from "../../../formats/yaml/index.ts";

/** A serialized value that overrides can change. */
export interface Field {
  name: string;
  /** What it was read from, before any override. */
  origin?: YamlValue;
  text?: string;
  /** `level` counts the prefab sources between the inspected file and the one where this is written. */
  reference?: TypedReference & { level: number };
  /** An array's may have holes: elements that an override made room for and never set. */
  children?: (Field | undefined)[];
  isArray?: boolean;
  sizeUnknown?: boolean;
  overridden?: boolean;
  label?: string;
  /** A [SerializeReference] field's key in `SerializedFields.managed`. */
  managedId?: string;
}

export interface SerializedFields {
  root: Field;
  /** The objects behind [SerializeReference] fields, which Unity writes apart, at the end of a document. */
  managed: Map<string, Field>;
}

export function readFields(map: MapValue | undefined, level: number): SerializedFields {
  const registry = child(map, "references");
  const version = textOf(child(registry, "version"));
  const idKey = version === "1" ? "id" : version === "2" ? "rid" : undefined;
  const managed = new Map<string, Field>();
  for (const [id, entry] of idKey ? registryEntries(registry) : []) {
    const data = child(entry, "data");
    const field = entriesOf(data).length > 0 && data ? toField("", data, level, idKey) : { name: "", children: [] };
    const typeName = ["ns", "class"].map((part) => textOf(child(entry, "type", part)));
    managed.set(id, { ...field, label: typeName.filter(Boolean).join(".") });
  }
  const entries = (map?.entries ?? []).filter(({ value }) => !idKey || value !== registry);
  const root = { name: "", children: entries.map(({ key, value }) => toField(key, value, level, idKey)) };
  return { root, managed };
}

/** `idKey` is the key under which the document's [SerializeReference] fields name their objects. */
export function toField(name: string, origin: YamlValue, level: number, idKey?: string): Field {
  const arrayOf = (children: Field[]): Field => ({ name, origin, isArray: true, children });
  if (origin.kind === "scalar") return { name, origin, text: origin.text };
  if (origin.kind === "list") return arrayOf(origin.items.map((item) => toField("", item, level, idKey)));
  const reference = referenceOf(origin);
  if (reference) return { name, origin, reference: { ...reference, type: textOf(child(origin, "type")), level } };
  const [first, second] = origin.entries;
  if (!first) return arrayOf([]);
  if (first.key === idKey && !second) return { name, origin, managedId: textOf(first.value) };
  // Before Unity 5.5 a map was written as one `data` key for each pair.
  if (origin.entries.every(({ key, value }) => key === "data" && child(value, "first"))) {
    return arrayOf(origin.entries.map(({ value }) => ({ ...toField("", modernPair(value), level), origin: value })));
  }
  const entries = origin.entries.filter(({ key }) => key !== "serializedVersion");
  return { name, origin, children: entries.map(({ key, value }) => toField(key, value, level, idKey)) };
}

export function fieldNamed(parent: Field, name: string): Field | undefined {
  return parent.children?.find((field) => field?.name === name);
}

function registryEntries(registry: YamlValue | undefined): [string, YamlValue][] {
  const listed = itemsOf(child(registry, "RefIds"));
  if (listed.length > 0) return listed.map((entry) => [textOf(child(entry, "rid")) ?? "", entry]);
  const keyed = registry?.kind === "map" ? registry.entries.filter(({ key }) => /^[\dA-F]{8}$/i.test(key)) : [];
  return keyed.map(({ key, value }) => [String(Number.parseInt(key, 16)), value]);
}

/** As `key: value`, the way that Unity writes it now. */
function modernPair(pair: YamlValue): YamlValue {
  const key = textOf(child(pair, "first", "name") ?? child(pair, "first"));
  const value = child(pair, "second");
  return key !== undefined && value ? blockMap({ [key]: value }) : pair;
}

/** The steps of a property path: names, and numbers for elements. `a.Array.size` ends in the name "Array.size". */
export function stepsOf(propertyPath: string): (string | number)[] {
  return [...propertyPath.matchAll(/Array\.data\[(\d+)\]|Array\.size|[^.]+/g)].map(([step, index]) =>
    index === undefined ? step : Number(index),
  );
}
