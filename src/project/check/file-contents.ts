import { isMeta } from "../../common/asset-path.ts";
import { systemCode } from "../../common/errors.ts";
import {
  child,
  decodeLines,
  detached,
  fileSizeLimit,
  isLfsPointer,
  itemsOf,
  mergeConflictLine,
  parsePlainYaml,
  prefabInstanceClass,
  type Reference,
  readBytes,
  referenceOf,
  startsAsBinary,
  startsAsYaml,
  textOf,
  type UnityDocument,
  UnityFile,
  UnreadableFile,
  visitLeaves,
  type YamlNode,
  YamlSource,
} from "../../formats/yaml/index.ts";
import type { Finding } from "../asset-results.ts";
import { formatOf } from "../index/asset-types.ts";
import type { Entry } from "../index/file-tree.ts";
import { mayHoldReferences } from "../index/meta-file.ts";

/** A file's first use of an object that is not in that file. It may be in another file, or missing. */
export interface AssetLink {
  guid?: string;
  /** Undefined where only a GUID is given. */
  fileId?: string;
  isScript: boolean;
  line: number;
  field: string;
  /** The fileID of the document that holds it. */
  holder?: string;
  /** For the value of a prefab override: the object that it changes. */
  overrides?: Reference;
  count: number;
}

/** What the check needs of one file. It does not depend on any other file. */
export interface FileContents {
  fault?: Finding;
  unread?: string;
  links: AssetLink[];
  /** Set only for a YAML file that could be read. */
  objects?: { fileIds: Set<string>; instances: { fileId: string; source: string }[] };
}

/** The largest size that Git LFS allows a pointer. */
const pointerLimit = 1024;
const sourceSizeLimit = 16 * 2 ** 20;
/** Where Addressables keep GUIDs as strings: an AssetReference, and a group's entries. */
const addressableField = /(?:^|\.)m_AssetGUID$|^m_SerializeEntries\.Array\.data\[\d+\]\.m_GUID$/;
/** They name objects of an instance's source, and Unity leaves them in place when those objects go. */
const bookkeepingField = /^m_(?:CorrespondingSource|PrefabParent)Object$/;

const known = new WeakMap<Entry, FileContents>();

export function contentsOf(entry: Entry): FileContents {
  let contents = known.get(entry);
  try {
    contents ??= read(entry);
  } catch (error) {
    if (!(error instanceof UnreadableFile)) {
      const code = systemCode(error);
      if (code === undefined) throw error;
      return { links: [], fault: { kind: "unreadable", path: entry.path, message: `can't be opened (${code}).` } };
    }
    contents = contentsOfFault(error);
  }
  known.set(entry, contents);
  return contents;
}

function contentsOfFault({ path, line, kind, reason }: UnreadableFile): FileContents {
  if (kind === "json" && !isMeta(path)) return { links: [] };
  if ((kind === "binary" || kind === "empty") && !isMeta(path)) return { links: [], unread: kind };
  const findingKind =
    kind === "merge-conflict" ? "mergeConflict" : kind === "lfs-pointer" ? "lfsPointer" : "unreadable";
  return { links: [], fault: { kind: findingKind, path, line, message: reason } };
}

function read(entry: Entry): FileContents {
  const { path, file, size } = entry;
  const format = formatOf(path);
  if (!isMeta(path) && format !== "serialized" && (format || !startsAsYaml(file))) {
    const isText =
      format !== "media" && size <= sourceSizeLimit && !startsAsBinary(readBytes(file, Math.min(size, 8000)));
    const text = isText || size < pointerLimit ? decodeLines(readBytes(file, size)) : "";
    // A lone marker in a text may be a heading's underline or a quotation.
    const conflicted = /^(?:={7}|==== YOURS.*)$/m.test(text) && mergeConflictLine(text) !== undefined;
    // This throws the same faults as for a scene.
    if (isLfsPointer(text) || conflicted) YamlSource.decode(path, Buffer.from(text));
    return { links: [] };
  }
  if (size > fileSizeLimit) return { links: [], unread: `over ${fileSizeLimit / 2 ** 20} MiB` };
  const source = YamlSource.decode(path, readBytes(file, size));
  const collector = new LinkCollector(source);
  if (isMeta(path)) {
    if (mayHoldReferences(source.text)) collector.addAll(parsePlainYaml(source));
    return { links: collector.links() };
  }
  // Packages keep settings of their own formats under this extension.
  if (path.startsWith("ProjectSettings/") && !source.text.includes("--- !u!")) return { links: [] };
  const { documents } = new UnityFile(source);
  collector.fileIds = new Set(documents.map(({ fileId }) => detached(fileId)));
  for (const document of documents) collector.addDocument(document);
  return { links: collector.links(), objects: { fileIds: collector.fileIds, instances: collector.instances } };
}

class LinkCollector {
  fileIds: Set<string> | undefined;
  readonly instances: { fileId: string; source: string }[] = [];
  readonly #links = new Map<string, AssetLink>();

  constructor(readonly source: YamlSource) {}

  links(): AssetLink[] {
    return [...this.#links.values()];
  }

  addDocument(document: UnityDocument): void {
    // A stripped document repeats what its source says, and the source is checked itself.
    if (document.stripped) return;
    const fields = document.parse();
    const holder = detached(document.fileId);
    if (document.classId !== prefabInstanceClass) {
      // Classes of Unity's own have no script, and are named by this field instead.
      const needsScript = document.typeName === "MonoBehaviour" && !textOf(child(fields, "m_EditorClassIdentifier"));
      const script = child(fields, "m_Script");
      if (needsScript && script && referenceOf(script)?.fileId === "0") {
        this.#keep(holder, script, { isScript: true, field: "m_Script", holder });
      }
      this.addAll(fields, holder);
      return;
    }
    const sourceField = child(fields, "m_SourcePrefab") ? "m_SourcePrefab" : "m_ParentPrefab";
    const source = child(fields, sourceField);
    const guid = referenceOf(source)?.guid;
    if (guid) this.instances.push({ fileId: holder, source: detached(guid) });
    this.#add(source, sourceField, holder);
    this.#add(child(fields, "m_Modification", "m_TransformParent"), "m_TransformParent", holder);
    for (const change of itemsOf(child(fields, "m_Modification", "m_Modifications"))) {
      const field = textOf(child(change, "propertyPath")) ?? "";
      const target = referenceOf(child(change, "target"));
      if (!target?.guid) continue;
      this.#add(child(change, "objectReference"), field, holder, target);
      this.#add(child(change, "value"), field, holder, target);
    }
  }

  addAll(fields: YamlNode, holder?: string): void {
    visitLeaves(fields, (leaf, field) => this.#add(leaf, field, holder));
  }

  #add(node: YamlNode | undefined, field: string, holder: string | undefined, overrides?: Reference): void {
    if (!node) return;
    const reference = referenceOf(node) ?? guidInString(node, field);
    if (!reference || reference.fileId === "0" || bookkeepingField.test(field)) return;
    const { guid, fileId } = reference;
    if (!guid && (fileId === undefined || !this.fileIds || this.fileIds.has(fileId))) return;
    const isScript = field === "m_Script";
    this.#keep(`${guid} ${fileId} ${isScript} ${overrides?.guid} ${overrides?.fileId}`, node, {
      guid: guid && detached(guid),
      fileId: fileId && detached(fileId),
      isScript,
      field: detached(field),
      holder,
      overrides: overrides && { fileId: detached(overrides.fileId), guid: detached(overrides.guid ?? "") },
    });
  }

  #keep(key: string, node: YamlNode, link: Omit<AssetLink, "line" | "count">): void {
    const same = this.#links.get(key);
    if (same) same.count++;
    else this.#links.set(key, { ...link, line: this.source.lineAt(node.offset), count: 1 });
  }
}

function guidInString(node: YamlNode, field: string): { guid: string; fileId?: undefined } | undefined {
  const text = textOf(node);
  if (text?.length !== 32 || !/^(?!0+$)[0-9a-f]+$/i.test(text)) return undefined;
  const isBuildScene = /^m_Scenes\.Array\.data\[\d+\]\.guid$/.test(field);
  return isBuildScene || addressableField.test(field) ? { guid: text.toLowerCase() } : undefined;
}
