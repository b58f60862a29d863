import { child, itemsOf, type Reference, referenceOf, textOf, type YamlMap, type YamlNode } from "../yaml/index.ts";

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
        node.entries.map(({ value }) => convert("", value)),
      );
    }
    const entries = node.entries.filter(({ key }) => key !== "serializedVersion");
    return { name, children: entries.map(({ key, value }) => convert(key, value)) };
  };

  const managed = new Map<string, Field>();
  for (const [id, entry] of idKey ? registryEntries(registry) : []) {
    const data = child(entry, "data");
    const field = data?.kind === "map" && data.entries.length > 0 ? convert("", data) : { name: "", children: [] };
    managed.set(id, { ...field, label: textOf(child(entry, "type", "class")) });
  }
  const entries = (map?.entries ?? []).filter(({ value }) => !idKey || value !== registry);
  const root = { name: "", children: entries.map(({ key, value }) => convert(key, value)) };
  for (const table of fieldNamed(root, "m_SavedProperties")?.children ?? []) table?.children?.forEach(spellOutPair);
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

/** A material writes `- _Color: …` for what its property paths call `first` and `second`. */
function spellOutPair(pair: Field | undefined): void {
  const only = pair?.children?.length === 1 ? pair.children[0] : undefined;
  if (pair && only) {
    pair.children = [
      { name: "first", text: only.name },
      { ...only, name: "second" },
    ];
  }
}

/** The steps of a property path: names, and numbers for elements. `a.Array.size` ends in the name "Array.size". */
export function stepsOf(propertyPath: string): (string | number)[] {
  return [...propertyPath.matchAll(/Array\.data\[(\d+)\]|Array\.size|[^.]+/g)].map(([step, index]) =>
    index === undefined ? step : Number(index),
  );
}
