import { type Splice, spliceText, type UnityDocument, type YamlNode } from "../../formats/yaml/index.ts";
import { documentFrom, fieldsOf, localIdOf, textOfDocument } from "./version.ts";

export function visitNodes(node: YamlNode, visit: (node: YamlNode) => void): void {
  visit(node);
  if (node.kind === "list") for (const item of node.items) visitNodes(item, visit);
  else if (node.kind === "map") for (const { value } of node.entries) visitNodes(value, visit);
}

/** The fileIDs of the same file that a document refers to. */
export function localReferences(document: UnityDocument): Set<string> {
  const ids = new Set<string>();
  visitNodes(fieldsOf(document), (node) => {
    const id = localIdOf(node);
    if (id) ids.add(id);
  });
  return ids;
}

/** The document with other fileIDs in its header and its references. "0" clears a reference. */
export function withFileIds(document: UnityDocument, newIds: ReadonlyMap<string, string>): UnityDocument {
  const splices: Splice[] = [];
  visitNodes(fieldsOf(document), (node) => {
    const id = newIds.get(localIdOf(node) ?? "");
    const { offset } = document;
    if (id) splices.push({ start: node.offset - offset, end: node.end - offset, text: `{fileID: ${id}}` });
  });
  const ownId = newIds.get(document.fileId);
  if (splices.length === 0 && !ownId) return document;
  const text = spliceText(textOfDocument(document), splices);
  return documentFrom(document.source.path, ownId ? text.replace(`&${document.fileId}`, `&${ownId}`) : text);
}
