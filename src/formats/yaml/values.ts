/** A value to write. Every parsed node is one, and a node that is kept in a changed value keeps its bytes. */
export type YamlValue = ScalarValue | ListValue | MapValue;

export interface ScalarValue {
  readonly kind: "scalar";
  readonly text: string;
}

export interface ListValue {
  readonly kind: "list";
  readonly items: readonly YamlValue[];
}

export interface MapValue {
  readonly kind: "map";
  /** It is written `{a: b}`, as references, vectors and colors are. */
  readonly flow: boolean;
  readonly entries: readonly { readonly key: string; readonly value: YamlValue }[];
}

/** Keys of maps, and indexes of lists. */
export type ValuePath = readonly (string | number)[];

/** A text stands for a scalar. */
export type Writable = YamlValue | string;

export function toValue(value: Writable): YamlValue {
  return typeof value === "string" ? { kind: "scalar", text: value } : value;
}

export function listValue(items: readonly Writable[]): ListValue {
  return { kind: "list", items: items.map(toValue) };
}

export function blockMap(fields: Readonly<Record<string, Writable>>): MapValue {
  const entries = Object.entries(fields).map(([key, value]) => ({ key, value: toValue(value) }));
  return { kind: "map", flow: false, entries };
}

export function flowMap(fields: Readonly<Record<string, Writable>>): MapValue {
  return { ...blockMap(fields), flow: true };
}

/** `{fileID: 0}` is null. Without a GUID it points into the file that holds it. */
export interface Reference {
  fileId: string;
  guid?: string;
}

/** `type` is 0 for Unity's own assets, 2 for an asset that Unity reads as it is, and 3 for an imported one or a prefab. */
export interface TypedReference extends Reference {
  type?: string;
}

export function referenceValue({ fileId, guid, type = "3" }: TypedReference): MapValue {
  return flowMap(guid ? { fileID: fileId, guid, type } : { fileID: fileId });
}

export function valueAt(root: YamlValue | undefined, path: ValuePath): YamlValue | undefined {
  let value = root;
  for (const step of path) {
    if (typeof step === "number") value = value?.kind === "list" ? value.items[step] : undefined;
    else value = value?.kind === "map" ? value.entries.find(({ key }) => key === step)?.value : undefined;
  }
  return value;
}

/** A copy with one value set, or removed if it is undefined. A new key or index comes last. */
export function withValueAt<Root extends YamlValue>(root: Root, path: ValuePath, value: Writable | undefined): Root {
  const [step, ...rest] = path;
  const old = step === undefined ? undefined : valueAt(root, [step]);
  const inner = old && rest.length > 0 ? withValueAt(old, rest, value) : value;
  const added = inner === undefined ? [] : [toValue(inner)];
  if (old || rest.length === 0) {
    if (root.kind === "list" && typeof step === "number" && step <= root.items.length) {
      return { ...root, items: root.items.toSpliced(step, 1, ...added) };
    }
    if (root.kind === "map" && typeof step === "string") {
      const at = old ? root.entries.findIndex(({ key }) => key === step) : root.entries.length;
      return { ...root, entries: root.entries.toSpliced(at, 1, ...added.map((one) => ({ key: step, value: one }))) };
    }
  }
  throw new Error(`There is no place for a value at ${path.join(".")}.`);
}

/** Whether two values read the same, however they are written. */
export function isSameValue(a: YamlValue, b: YamlValue | undefined): boolean {
  if (a === b) return true;
  if (a.kind === "scalar") return b?.kind === "scalar" && a.text === b.text;
  if (a.kind === "list") {
    return (
      b?.kind === "list" &&
      a.items.length === b.items.length &&
      a.items.every((one, at) => isSameValue(one, b.items[at]))
    );
  }
  return (
    b?.kind === "map" &&
    a.entries.length === b.entries.length &&
    a.entries.every(({ key, value }, at) => key === b.entries[at]?.key && isSameValue(value, b.entries[at].value))
  );
}
