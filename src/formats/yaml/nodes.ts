/** `offset` is where a node starts in its file's text; `YamlSource.lineAt` turns it into a line. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

/** Always text: a fileID has 64 bits, and a GUID or a name can look like a number. */
export interface YamlScalar {
  kind: "scalar";
  offset: number;
  text: string;
  quoted: boolean;
}

export interface YamlList {
  kind: "list";
  offset: number;
  items: YamlNode[];
}

/** In the file's order. Old materials repeat a key, so this is no dictionary. */
export interface YamlMap {
  kind: "map";
  offset: number;
  entries: YamlEntry[];
}

export interface YamlEntry {
  key: string;
  value: YamlNode;
}

/** `{fileID: 0}` is null. Without a GUID it points into the file that holds it. */
export interface Reference {
  fileId: string;
  guid?: string;
}

/** The value under a chain of keys; the first, where a key is repeated. */
export function child(node: YamlNode | undefined, ...keys: string[]): YamlNode | undefined {
  let current = node;
  for (const key of keys) {
    current = current?.kind === "map" ? current.entries.find((entry) => entry.key === key)?.value : undefined;
  }
  return current;
}

export function textOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === "scalar" ? node.text : undefined;
}

export function itemsOf(node: YamlNode | undefined): readonly YamlNode[] {
  return node?.kind === "list" ? node.items : [];
}

export function referenceOf(node: YamlNode | undefined): Reference | undefined {
  if (node?.kind !== "map" || node.entries[0]?.key !== "fileID" || node.entries.length > 3) return undefined;
  const fileId = textOf(node.entries[0].value);
  if (fileId === undefined || !/^-?\d{1,20}$/.test(fileId)) return undefined;
  const guid = textOf(child(node, "guid"));
  return guid && !/^0+$/.test(guid) ? { fileId, guid: guid.toLowerCase() } : { fileId };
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

/** A copy to keep. V8 cuts text from a file as a view, which would hold the whole file in memory. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
