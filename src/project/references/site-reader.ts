import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { detached } from "../../formats/yaml/nodes.ts";
import type { Entry } from "../index/file-tree.ts";
import { unquote } from "../index/meta-file.ts";
import { DocumentFinder, documentAt, fileIdOf } from "./document-table.ts";
import { FieldWalker } from "./field-path.ts";
import type { FileFacts } from "./file-facts.ts";
import { converted } from "./scan-file.ts";

/** The object in a file that holds a field. */
export interface Holder {
  fileId: string;
  /** Unity's class, such as MeshRenderer, MonoBehaviour or PrefabInstance. */
  type: string;
  /** The GUID of a MonoBehaviour's script. */
  script?: string;
  /** Its GameObject's name, or its own where it has none. Inside a prefab instance, the instance's. */
  name?: string;
  /** What its GameObject's id is computed from, where this file alone tells: see `objectId`. */
  key?: string;
  /** The GUID of the source, if it is a prefab instance or lies in one. */
  prefab?: string;
}

export interface Site {
  /** A property path. Empty in files that are not YAML. */
  field: string;
  holder?: Holder;
  /** For a prefab override: the fileID, in the instance's source, of the object that it changes. */
  overrides?: string;
}

/** Enough for the fields that Unity writes first in every object. */
const headBytes = 1024;
/** The least that is read at once, since a document's header, head and first fields are wanted one after another. */
const blockBytes = 2048;
const overrideLines = /- target: \{fileID: (-?\d{1,20})[^}]*\}\s+propertyPath: (.*(?:\r?\n {8}.*)*)\s+value:/;

/** The fileID that an object of an instance's source has in the file that holds the instance. */
export function nestedFileId(instance: string, inSource: string): string {
  return ((BigInt(instance) ^ BigInt(inSource)) & 0x7fffffffffffffffn).toString();
}

/** Before Unity 2018.3 the class was called Prefab. */
export function isInstance(type: string): boolean {
  return type === "PrefabInstance" || type === "Prefab";
}

function fileIdIn(text: string, field: RegExp): string {
  return field.exec(text)?.[1] ?? "0";
}

function guidIn(text: string, field: RegExp): string | undefined {
  const guid = field.exec(text)?.[1];
  return guid && detached(guid.toLowerCase());
}

function nameIn(raw: string | undefined): string | undefined {
  return raw ? detached(unquote(raw.replace(/\r/g, "")).replace(/\n +/g, " ").slice(0, 300)) || undefined : undefined;
}

/** Describes places in one file from the few documents around them, without reading the rest. */
export class SiteReader {
  readonly #holders = new Map<number, Holder>();
  #descriptor: number | undefined;
  readonly #whole: Buffer | undefined;
  #block: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };
  readonly #finder: DocumentFinder;
  #walker: { document: number; walker: FieldWalker } | undefined;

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
    const document = documentAt(this.facts.documents, offset);
    const start = this.facts.documents.starts[document] ?? 0;
    const holder = document < 0 ? undefined : this.holder(document);
    if (holder && isInstance(holder.type)) {
      // Spares a walk through all the overrides before it.
      const before = this.#read(Math.max(start, offset - 2000), offset).toString();
      const topLevel = /\n {2}(\w+): \{[^}]*$/.exec(before.slice(-150))?.[1];
      if (topLevel) return { field: detached(topLevel), holder };
      const item = before.slice(before.lastIndexOf("\n    - "));
      const [, overrides, path] = overrideLines.exec(item) ?? [];
      if (overrides && path) return { field: nameIn(path) ?? "", holder, overrides: detached(overrides) };
    }
    if (this.#walker?.document !== document || this.#walker.walker.bytes.length < offset - start) {
      const bytes = this.#read(start, this.#whole ? this.#endOf(document) : offset + 1);
      const firstField = holder ? bytes.indexOf(10, bytes.indexOf(10) + 1) + 1 : 0;
      this.#walker = { document, walker: new FieldWalker(bytes, firstField) };
    }
    return { field: this.#walker.walker.pathAt(offset - start), holder };
  }

  documentOf(fileId: string): number | undefined {
    return this.#finder.find(fileId)?.document;
  }

  holder(document: number): Holder {
    const known = this.#holders.get(document);
    if (known) return known;
    const start = this.facts.documents.starts[document] ?? 0;
    const head = this.#read(start, Math.min(start + headBytes, this.#endOf(document))).toString();
    const [, stripped, type = ""] = /^.*?( stripped)?\s*\n(\w+):/.exec(head) ?? [];
    const holder: Holder = { fileId: detached(fileIdOf(head)), type: detached(type) };
    // Known before it is filled in, so that objects that point at each other can't loop.
    this.#holders.set(document, holder);
    if (type === "MonoBehaviour") holder.script = guidIn(head, /\n {2}m_Script: \{[^}]*guid: (\w{32})/);
    if (isInstance(type)) this.#describeInstance(document, holder);
    else if (stripped) this.#describeStripped(head, holder);
    else if (type === "GameObject") {
      const whole = head.includes("\n  m_TagString:") ? head : this.#read(start, this.#endOf(document)).toString();
      holder.name = nameIn(/\n {2}m_Name: (.*(?:\r?\n {4}.*)*)/.exec(whole)?.[1]);
      if (/^-?\d+$/.test(holder.fileId)) holder.key = BigInt.asUintN(64, BigInt(holder.fileId)).toString();
    } else {
      const owner = this.#holderOf(fileIdIn(head, /\n {2}m_GameObject: \{fileID: (-?\d+)/), /^--- !u!1 /);
      if (owner) Object.assign(holder, { name: owner.name, key: owner.key, prefab: owner.prefab });
      else holder.name = nameIn(/\n {2}m_Name: (.*)/.exec(head)?.[1]);
    }
    return holder;
  }

  #describeStripped(head: string, holder: Holder): void {
    const instanceId = fileIdIn(head, /\n {2}m_Prefab(?:Instance|Internal): \{fileID: (-?\d{1,20})\b/);
    const instance = this.#holderOf(instanceId, /^--- !u!1001 /);
    if (!instance) return;
    holder.name = instance.name;
    holder.prefab = instance.prefab;
    const source = fileIdIn(head, /\n {2}m_(?:CorrespondingSource|PrefabParent)Object: \{fileID: (-?\d{1,20})\b/);
    if (holder.type === "GameObject") holder.key = nestedFileId(instanceId, source);
  }

  #describeInstance(document: number, holder: Holder): void {
    const bytes = this.#read(this.facts.documents.starts[document] ?? 0, this.#endOf(document));
    const tail = bytes.toString("latin1", Math.max(0, bytes.length - 400));
    holder.prefab = guidIn(tail, /\n {2}m_(?:Source|Parent)Prefab: \{[^}]*guid: (\w{32})/);
    // Unity always overrides the root's name. Among several names, only the source could tell which that is.
    const key = "propertyPath: m_Name";
    const names: (string | undefined)[] = [];
    for (let at = bytes.indexOf(key); at >= 0 && names.length < 2; at = bytes.indexOf(key, at + 1)) {
      const found = /^\s+value: (.*(?:\r?\n {8}.*)*)/.exec(bytes.toString("utf8", at + key.length, at + 500));
      if (found) names.push(nameIn(found[1]));
    }
    if (names.length === 1) holder.name = names[0];
  }

  /** Only of the class that `header` matches, so that a damaged file can't lead on from object to object. */
  #holderOf(fileId: string, header: RegExp): Holder | undefined {
    if (fileId === "0") return undefined;
    const found = this.#finder.find(fileId);
    return found && header.test(found.header) ? this.holder(found.document) : undefined;
  }

  #endOf(document: number): number {
    return this.facts.documents.starts[document + 1] ?? this.#whole?.length ?? this.entry.size;
  }

  #read(start: number, end: number): Buffer {
    if (this.#whole) return this.#whole.subarray(start, end);
    if (start < this.#block.start || end > this.#block.start + this.#block.bytes.length) {
      this.#descriptor ??= openSync(this.entry.file, "r");
      const buffer = Buffer.allocUnsafe(Math.max(blockBytes, end - start));
      this.#block = { start, bytes: buffer.subarray(0, readSync(this.#descriptor, buffer, 0, buffer.length, start)) };
    }
    return this.#block.bytes.subarray(start - this.#block.start, Math.max(start, end) - this.#block.start);
  }
}
