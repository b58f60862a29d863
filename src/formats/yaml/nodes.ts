import { lastAtOrBefore } from "./source.ts";
import type { MapValue, Reference, YamlValue } from "./values.ts";

/**
 * A node is the text from `offset` to just before `end`, with its quotes or brackets and without the line break after
 * it. `YamlSource.lineAt` turns an offset into a line, and `SourceBytes` into a place in the file's bytes.
 */
export type YamlNode = YamlScalar | YamlList | YamlMap;

/** Always text: a fileID has 64 bits, and a GUID or a name can look like a number. */
export interface YamlScalar {
  kind: "scalar";
  offset: number;
  end: number;
  text: string;
  /** The character at `offset` then says which quotes. */
  quoted: boolean;
}

export interface YamlList {
  kind: "list";
  /** In a block list, its first dash. */
  offset: number;
  end: number;
  /** It is written `[a, b]`. */
  flow: boolean;
  items: YamlNode[];
}

/** In the file's order. Old materials repeat a key, so the entries are a list. */
export interface YamlMap {
  kind: "map";
  offset: number;
  end: number;
  /** It is written `{a: b}`. */
  flow: boolean;
  entries: YamlEntry[];
}

export interface YamlEntry {
  key: string;
  keyOffset: number;
  value: YamlNode;
}

/** The value under a chain of keys; the first, where a key is repeated. */
export function child(node: YamlNode | undefined, ...keys: string[]): YamlNode | undefined;
export function child(node: YamlValue | undefined, ...keys: string[]): YamlValue | undefined;
export function child(node: YamlValue | undefined, ...keys: string[]): YamlValue | undefined {
  let current = node;
  for (const key of keys) {
    current = current?.kind === "map" ? current.entries.find((entry) => entry.key === key)?.value : undefined;
  }
  return current;
}

export function textOf(node: YamlValue | undefined): string | undefined {
  return node?.kind === "scalar" ? node.text : undefined;
}

export function itemsOf(node: YamlNode | undefined): readonly YamlNode[];
export function itemsOf(node: YamlValue | undefined): readonly YamlValue[];
export function itemsOf(node: YamlValue | undefined): readonly YamlValue[] {
  return node?.kind === "list" ? node.items : [];
}

export function entriesOf(node: YamlNode | undefined): readonly YamlEntry[];
export function entriesOf(node: YamlValue | undefined): MapValue["entries"];
export function entriesOf(node: YamlValue | undefined): MapValue["entries"] {
  return node?.kind === "map" ? node.entries : [];
}

export function referenceOf(node: YamlValue | undefined): Reference | undefined {
  if (node?.kind !== "map" || node.entries[0]?.key !== "fileID" || node.entries.length > 3) return undefined;
  const fileId = textOf(node.entries[0].value);
  if (fileId === undefined || !/^-?\d{1,20}$/.test(fileId)) return undefined;
  const guid = textOf(child(node, "guid"));
  return guid && !/^0+$/.test(guid) ? { fileId, guid: guid.toLowerCase() } : { fileId };
}

export function isSameReference(a: Reference | undefined, b: Reference | undefined): boolean {
  return a?.fileId === b?.fileId && a?.guid === b?.guid;
}

/**
 * Visits each scalar and each reference, with its path in SerializedProperty's form: `m_Materials.Array.data[0]`.
 */
export function visitLeaves(node: YamlNode, visit: (leaf: YamlNode, path: string) => void, path = ""): void {
  if (node.kind === "scalar" || referenceOf(node)) visit(node, path);
  else if (node.kind === "list") {
    for (const [index, item] of node.items.entries()) visitLeaves(item, visit, `${path}.Array.data[${index}]`);
  } else {
    for (const { key, value } of node.entries) visitLeaves(value, visit, path ? `${path}.${key}` : key);
  }
}

/** The path, as `visitLeaves` gives it, of the scalar or reference that holds this offset of the file's text. */
export function pathAt(node: YamlNode, offset: number, path = ""): string {
  if (node.kind === "scalar" || referenceOf(node)) return path;
  if (node.kind === "list") {
    const index = lastAtOrBefore(node.items, offset, (item) => item.offset);
    const item = node.items[index];
    return item ? pathAt(item, offset, `${path}.Array.data[${index}]`) : path;
  }
  const entry = node.entries[lastAtOrBefore(node.entries, offset, ({ value }) => value.offset)];
  return entry ? pathAt(entry.value, offset, path ? `${path}.${entry.key}` : entry.key) : path;
}

/** Where the dash of a block list's item is. */
export function dashOf(text: string, item: YamlNode): number {
  return text.lastIndexOf("-", item.offset - 1);
}

/** Copies text that will be kept for long. In V8, a slice of a file's text keeps the whole text in memory. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
