/* The documents that make up a GameObject and all below it, and the references between documents. */
import { extensionOf } from "../../../../common/asset-path.ts";
import { ScenewardError } from "../../../../common/errors.ts";
import { emitDocument, fileHeader, type NewDocument } from "../../../../formats/yaml/emit.ts";
import {
  type MapValue,
  referenceOf,
  referenceValue,
  type UnityDocument,
  UnityFile,
  YamlSource,
  type YamlValue,
} from "../../../../formats/yaml/index.ts";
import { newFileId } from "../../../../formats/yaml/new-ids.ts";
import { inUnityOrder } from "../../../../formats/yaml/order.ts";
import { newMeta } from "../../../../project/files/new-meta.ts";
import { type GameObject, nestedKey, type Part } from "../../../../project/scene/parts.ts";
import type { EditSession } from "../session.ts";
import type { EditSite } from "../site.ts";

export function localReference(fileId: string | undefined): MapValue {
  return referenceValue({ fileId: fileId ?? "0" });
}

/** As it is now. A view's document may be out of date. */
export function documentOf(site: EditSite, fileId: string): UnityDocument {
  const document = site.file.document(fileId);
  if (!document) throw new ScenewardError("INTERNAL", `${site.path} has no document ${fileId}.`);
  return document;
}

/** It exists because a prefab instance's source has it, and is not that instance's root. */
export function isInherited(part: Part): boolean {
  return part.instance !== undefined && part.instance.root !== part;
}

/** The part, and for a GameObject its components and all below it. */
export function withContents(part: Part): Part[] {
  const { owner } = part;
  if (owner !== part) return [part];
  const objects: GameObject[] = [owner];
  for (const object of objects) for (const inner of object.children) objects.push(inner);
  return objects.flatMap((object) => [object, ...object.attached]);
}

/** The documents of these parts, with each instance whose root is among them, and the stripped ones of either. */
export function documentsOf(site: EditSite, parts: readonly Part[]): UnityDocument[] {
  const all = new Set(parts);
  const { written } = site.view;
  const fileIds = new Set(
    parts.flatMap((part) => (isInherited(part) ? [] : (part.instance?.document.fileId ?? part.fileId))),
  );
  const stripped = site.file.documents.filter((document) => {
    if (!document.stripped) return false;
    const part = written.get(document.fileId);
    return (part && all.has(part)) || fileIds.has(document.localId("m_PrefabInstance") ?? "");
  });
  return [...[...fileIds].map((fileId) => documentOf(site, fileId)), ...stripped];
}

/** The fileIDs that a document's text seems to refer to. A user's string can add to them. */
export function mentionedIds({ body }: UnityDocument): string[] {
  return Array.from(body.matchAll(/\{fileID: (-?[1-9]\d*)\}/g), ([, fileId = ""]) => fileId);
}

/** A copy in which each reference within the file is to what `replace` gives. `path` is like `keys[1].holder`. */
export function withReferences(fields: MapValue, replace: (fileId: string, path: string) => string): MapValue {
  function inMap(map: MapValue, path: string): MapValue {
    const reference = referenceOf(map);
    if (reference) {
      const isLocal = !reference.guid && reference.fileId !== "0";
      const fileId = isLocal ? replace(reference.fileId, path) : reference.fileId;
      return fileId === reference.fileId ? map : localReference(fileId);
    }
    const entries = map.entries.map((entry) => {
      const value = inValue(entry.value, path ? `${path}.${entry.key}` : entry.key);
      return value === entry.value ? entry : { key: entry.key, value };
    });
    return entries.every((entry, at) => entry === map.entries[at]) ? map : { kind: "map", flow: map.flow, entries };
  }
  function inValue(value: YamlValue, path: string): YamlValue {
    if (value.kind !== "list") return value.kind === "map" ? inMap(value, path) : value;
    const items = value.items.map((item, at) => inValue(item, `${path}[${at}]`));
    return items.every((item, at) => item === value.items[at]) ? value : { kind: "list", items };
  }
  return inMap(fields, "");
}

export interface Copies {
  documents: NewDocument[];
  /** By the original's fileID. */
  newIds: ReadonlyMap<string, string>;
}

/**
 * Copies for the file at `path`, with new fileIDs, which refer to each other as the originals do. `outside` gives what
 * becomes of a reference to any other document.
 */
export function copiesOf(
  originals: readonly UnityDocument[],
  { path, isTaken }: { path: string; isTaken(fileId: string): boolean },
  outside: (fileId: string, holder: UnityDocument, path: string) => string,
): Copies {
  const isScene = extensionOf(path) === ".unity";
  const newIds = new Map<string, string>();
  const used = new Set<string>();
  for (const original of originals.toSorted((a, b) => Number(a.stripped) - Number(b.stripped))) {
    const neighbour = newIds.get(original.localId(original.stripped ? "m_PrefabInstance" : "m_GameObject") ?? "");
    const source = original.stripped ? original.reference("m_CorrespondingSourceObject") : undefined;
    const fileId =
      source && neighbour && !isScene
        ? `${nestedKey(neighbour, source.fileId)}`
        : newFileId(isScene, (one) => used.has(one) || isTaken(one), neighbour);
    newIds.set(original.fileId, fileId);
    used.add(fileId);
  }
  const documents = originals.map((original) => ({
    classId: original.classId,
    typeName: original.typeName,
    stripped: original.stripped,
    fileId: newIds.get(original.fileId) ?? "0",
    fields: withReferences(original.parse(), (fileId, at) => newIds.get(fileId) ?? outside(fileId, original, at)),
  }));
  return { documents, newIds };
}

/** Where `copiesOf` puts copies in a site's own file. */
export function destinationOf({ path, file }: EditSite): { path: string; isTaken(fileId: string): boolean } {
  return { path, isTaken: (fileId) => Boolean(file.document(fileId) ?? file.original.document(fileId)) };
}

/** Unity saves a stripped document only while another document, not itself stripped, refers to it. */
export function dropUnusedStripped(site: EditSite, candidates: Iterable<string>): void {
  const { file } = site;
  const unused = new Set([...candidates].filter((fileId) => file.document(fileId)?.stripped));
  if (unused.size === 0) return;
  const { documents } = file;
  for (const document of documents) {
    if (!document.stripped) for (const fileId of mentionedIds(document)) unused.delete(fileId);
  }
  for (const fileId of unused) file.removeDocument(fileId);
  for (const document of documents) {
    const losesOwner = document.stripped && unused.has(document.localId("m_GameObject") ?? "");
    if (losesOwner && !unused.has(document.fileId)) file.set(document.fileId, ["m_GameObject"], localReference("0"));
  }
}

/** Makes a scene or prefab and its `.meta`. */
export function writeNewFile(session: EditSession, path: string, documents: readonly NewDocument[]): void {
  const unordered = fileHeader + documents.map((document) => emitDocument(document, session.style)).join("");
  const parsed = new UnityFile(new YamlSource(path, unordered)).documents;
  const ordered = inUnityOrder(parsed, extensionOf(path) === ".prefab");
  const meta = newMeta(path);
  const text = fileHeader + ordered.map(({ offset, end }) => unordered.slice(offset, end)).join("");
  session.write(path, Buffer.from(text), meta.guid);
  session.write(`${path}.meta`, meta.bytes);
}
