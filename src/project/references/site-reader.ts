import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import {
  child,
  decodeLines,
  detached,
  gameObjectClass,
  parsePlainYaml,
  pathAt,
  prefabInstanceClass,
  type Reference,
  type UnityDocument,
  UnityFile,
  unlessUnreadable,
  type YamlMap,
  YamlSource,
} from "../../formats/yaml/index.ts";
import type { Entry } from "../index/file-tree.ts";
import { nestedKey } from "../scene/parts.ts";
import { modificationsMatching, toModification } from "../scene/skim.ts";
import { DocumentFinder, documentAt } from "./document-table.ts";
import type { FileFacts } from "./file-facts.ts";
import { converted } from "./scan-file.ts";

/** The object in a file that holds a field. */
export interface Holder {
  fileId: string;
  /** Unity's class, such as MeshRenderer, MonoBehaviour or PrefabInstance. */
  type: string;
  /** A MonoBehaviour's script. In a DLL, the fileID tells which class it is. */
  script?: Reference;
  /** Its GameObject's name, or its own if it has no GameObject. Inside a prefab instance, the instance's name. */
  name?: string;
  /** What its GameObject's id is computed from, if this file alone tells: see `objectId`. */
  key?: string;
  /** The GUID of the source, if it is a prefab instance or lies in one. */
  prefab?: string;
}

/** A place in a file where something is used. */
export interface Site {
  /** A property path. It is empty if the file is not YAML, or if the parser refuses that part of it. */
  field: string;
  holder?: Holder;
  /** For a prefab override: the fileID, in the instance's source, of the object that it changes. */
  overrides?: string;
}

/** One document of a file, or a whole `.meta` file. */
interface Section {
  index: number;
  bytes: Buffer;
  source: YamlSource;
  document?: UnityDocument;
  fields?: YamlMap;
  /** The last place that was asked for, in `bytes` and in the text. */
  last: { byte: number; character: number };
}

/** Enough for the fields that Unity writes first in every object. */
const headBytes = 2048;
const conflictMarker = /^(?:[<=>|]{7}|[<=>]{4}(?= |$)).*/gm;
const nameOverride = /propertyPath: m_Name *\n/g;

/** Describes places in one file. It gives the parser only the documents concerned, and doesn't read the rest. */
export class SiteReader {
  readonly #holders = new Map<number, Holder | undefined>();
  readonly #whole: Buffer | undefined;
  readonly #finder: DocumentFinder;
  #descriptor: number | undefined;
  /** What was read last. A document's header and its fields are wanted one after the other. */
  #block = { start: 0, bytes: Buffer.alloc(0) };
  #section: Section | undefined;

  /** Give `whole` if the file's bytes are at hand, as the scan saw them. */
  constructor(
    readonly entry: Entry,
    readonly facts: FileFacts,
    whole?: Buffer,
  ) {
    this.#whole = whole ?? (facts.converted && converted(readFileSync(entry.file)));
    this.#finder = new DocumentFinder(facts.documents, (start, end) => this.#read(start, end).toString());
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  siteAt(offset: number): Site {
    if (this.facts.plain) return { field: "" };
    const index = documentAt(this.facts.documents, offset);
    if (this.#section?.index !== index) this.#section = this.#load(index);
    const section = this.#section;
    const at = characterAt(section, offset - (this.facts.documents.starts[index] ?? 0));
    const holder = index < 0 ? undefined : this.#holder(index);
    return { field: "", ...unlessUnreadable(() => fieldAt(section, at)), holder };
  }

  /** A ScriptableObject that is its file's main object always has the fileID 11400000. */
  mainObject(): Holder | undefined {
    return this.#holder(this.#finder.find("11400000") ?? 0);
  }

  #holder(index: number): Holder | undefined {
    if (!this.#holders.has(index)) {
      const { document } = this.#section?.index === index ? this.#section : this.#load(index, headBytes);
      const holder = document && { fileId: detached(document.fileId), type: detached(document.typeName) };
      // It is stored before it is filled in, so that objects that point at each other can't cause a loop.
      this.#holders.set(index, holder);
      if (holder) unlessUnreadable(() => this.#describe(document, holder));
    }
    return this.#holders.get(index);
  }

  #describe(document: UnityDocument, holder: Holder): void {
    const script = holder.type === "MonoBehaviour" ? document.reference("m_Script") : undefined;
    if (script?.guid) holder.script = { fileId: detached(script.fileId), guid: detached(script.guid) };
    if (document.classId === prefabInstanceClass) {
      holder.type = "PrefabInstance";
      holder.prefab = kept((document.reference("m_SourcePrefab") ?? document.reference("m_ParentPrefab"))?.guid);
      // Unity always overrides the root's name. If several names are overridden, only the source tells which that is.
      const names = modificationsMatching(document, nameOverride);
      if (names.length === 1) holder.name = kept(names[0]?.value);
    } else if (document.stripped) {
      const instanceId = document.localId("m_PrefabInstance") ?? document.localId("m_PrefabInternal");
      const instance = this.#holderOf(instanceId, prefabInstanceClass);
      if (!instance) return;
      const source = document.reference("m_CorrespondingSourceObject") ?? document.reference("m_PrefabParentObject");
      Object.assign(holder, { name: instance.name, prefab: instance.prefab });
      if (document.classId === gameObjectClass) holder.key = String(nestedKey(instance.fileId, source?.fileId ?? "0"));
    } else if (document.classId === gameObjectClass) {
      holder.key = String(BigInt.asUintN(64, BigInt(holder.fileId)));
      holder.name = kept(document.text("m_Name"));
    } else {
      const owner = this.#holderOf(document.localId("m_GameObject"), gameObjectClass);
      if (owner) Object.assign(holder, { name: owner.name, key: owner.key, prefab: owner.prefab });
      else holder.name = kept(document.text("m_Name"));
    }
  }

  /** The class is checked first, so that a damaged file can't lead from object to object without end. */
  #holderOf(fileId: string | undefined, classId: number): Holder | undefined {
    const index = fileId === undefined ? undefined : this.#finder.find(fileId);
    return index !== undefined && this.#classOf(index) === classId ? this.#holder(index) : undefined;
  }

  #classOf(index: number): number {
    const start = (this.facts.documents.starts[index] ?? 0) + "--- !u!".length;
    return Number.parseInt(this.#read(start, start + 10).toString(), 10);
  }

  /** `limit` spares reading a large mesh or font. GameObjects and instances have their names late, so they ignore it. */
  #load(index: number, limit?: number): Section {
    const { starts } = this.facts.documents;
    const start = starts[index] ?? 0;
    const end = starts[index + 1] ?? this.#whole?.length ?? this.entry.size;
    const isCut =
      limit && start + limit < end && ![gameObjectClass, prefabInstanceClass].includes(this.#classOf(index));
    const bytes = this.#read(start, isCut ? start + limit : end);
    const source = new YamlSource(this.entry.path, withoutConflictMarkers(decodeLines(bytes)));
    const document = index < 0 ? undefined : unlessUnreadable(() => new UnityFile(source).documents[0]);
    return { index, bytes, source, document, last: { byte: 0, character: 0 } };
  }

  #read(start: number, end: number): Buffer {
    if (this.#whole) return this.#whole.subarray(start, end);
    if (start < this.#block.start || end > this.#block.start + this.#block.bytes.length) {
      this.#descriptor ??= openSync(this.entry.file, "r");
      const buffer = Buffer.allocUnsafe(Math.max(headBytes, end - start));
      this.#block = { start, bytes: buffer.subarray(0, readSync(this.#descriptor, buffer, 0, buffer.length, start)) };
    }
    return this.#block.bytes.subarray(start - this.#block.start, end - this.#block.start);
  }
}

/** With its markers blanked, a merge conflict reads as both of its sides, one after the other. */
function withoutConflictMarkers(text: string): string {
  const hasMarkers = ["<<", "==", ">>"].some((start) => text.includes(start));
  return hasMarkers ? text.replace(conflictMarker, (marker) => " ".repeat(marker.length)) : text;
}

/** The index counts bytes and the parser counts characters. Calls in rising order decode each byte once. */
function characterAt(section: Section, byte: number): number {
  if (section.source.text.length === section.bytes.length) return byte;
  const from = section.last.byte <= byte ? section.last : { byte: 0, character: 0 };
  section.last = { byte, character: from.character + decodeLines(section.bytes.subarray(from.byte, byte)).length };
  return section.last.character;
}

function fieldAt(section: Section, at: number): Omit<Site, "holder"> {
  const { document, source } = section;
  // An instance can have thousands of overrides, so its source and each override are parsed on their own.
  if (document?.classId === prefabInstanceClass) {
    const sourceField = document.typeName === "Prefab" ? "m_ParentPrefab" : "m_SourcePrefab";
    const sourceAt = document.field(sourceField)?.offset ?? at;
    if (at > sourceAt && at < source.text.indexOf("}", sourceAt)) return { field: sourceField };
    const item = document.itemBefore(at, 2);
    if (item && at >= (child(item, "value")?.offset ?? Number.POSITIVE_INFINITY)) {
      const { target, propertyPath } = toModification(item);
      return { field: detached(propertyPath), overrides: detached(target) };
    }
  }
  section.fields ??= document?.parse() ?? parsePlainYaml(source);
  return { field: detached(pathAt(section.fields, at)) };
}

function kept(text: string | undefined): string | undefined {
  return text ? detached(text.slice(0, 300)) : undefined;
}
