import {
  child,
  itemsOf,
  type Reference,
  referenceOf,
  textOf,
  type YamlMap,
  type YamlNode,
} from "../../../formats/yaml/index.ts";

/** A serialized value that overrides can change. */
export interface Field {
  name: string;
  text?: string;
  /** `level` counts the prefab sources between the inspected file and the one where this is written. */
  reference?: Reference & { level: number };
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

export function readFields(map: YamlMap | undefined, level: number): SerializedFields {
  const registry = child(map, "references");
  const version = textOf(child(registry, "version"));
  const idKey = version === "1" ? "id" : version === "2" ? "rid" : undefined;
  const convert = (name: string, node: YamlNode): Field => {
    if (node.kind === "scalar") return { name, text: node.text };
    if (node.kind === "list")
      return arrayField(
        name,
        node.items.map((item) => convert("", item)),
      );
    const reference = referenceOf(node);
    if (reference) return { name, reference: { ...reference, level } };
    const [first, second] = node.entries;
    if (!first) return arrayField(name, []);
    if (first.key === idKey && !second) return { name, managedId: textOf(first.value) };
    // Before Unity 5.5 a map was written as one `data` key for each pair.
    if (node.entries.every(({ key, value }) => key === "data" && child(value, "first"))) {
      return arrayField(
        name,
        node.entries.map(({ value }) => convert("", modernPair(value))),
      );
    }
    const entries = node.entries.filter(({ key }) => key !== "serializedVersion");
    return { name, children: entries.map(({ key, value }) => convert(key, value)) };
  };

  const managed = new Map<string, Field>();
  for (const [id, entry] of idKey ? registryEntries(registry) : []) {
    const data = child(entry, "data");
    const field = data?.kind === "map" && data.entries.length > 0 ? convert("", data) : { name: "", children: [] };
    const typeName = ["ns", "class"].map((part) => textOf(child(entry, "type", part)));
    managed.set(id, { ...field, label: typeName.filter(Boolean).join(".") });
  }
  const entries = (map?.entries ?? []).filter(({ value }) => !idKey || value !== registry);
  const root = { name: "", children: entries.map(({ key, value }) => convert(key, value)) };
  return { root, managed };
}

export function fieldNamed(parent: Field, name: string): Field | undefined {
  return parent.children?.find((field) => field?.name === name);
}

function arrayField(name: string, children: Field[]): Field {
  return { name, isArray: true, children };
}

function registryEntries(registry: YamlNode | undefined): [string, YamlNode][] {
  const listed = itemsOf(child(registry, "RefIds"));
  if (listed.length > 0) return listed.map((entry) => [textOf(child(entry, "rid")) ?? "", entry]);
  const keyed = registry?.kind === "map" ? registry.entries.filter(({ key }) => /^[\dA-F]{8}$/i.test(key)) : [];
  return keyed.map(({ key, value }) => [String(Number.parseInt(key, 16)), value]);
}

/** As `key: value`, the way that Unity writes it now. */
function modernPair(pair: YamlNode): YamlNode {
  const key = textOf(child(pair, "first", "name") ?? child(pair, "first"));
  const value = child(pair, "second");
  if (key === undefined || !value || pair.kind !== "map") return pair;
  return { ...pair, entries: [{ key, keyOffset: pair.offset, value }] };
}

/** The steps of a property path: names, and numbers for elements. `a.Array.size` ends in the name "Array.size". */
export function stepsOf(propertyPath: string): (string | number)[] {
  return [...propertyPath.matchAll(/Array\.data\[(\d+)\]|Array\.size|[^.]+/g)].map(([step, index]) =>
    index === undefined ? step : Number(index),
  );
}
