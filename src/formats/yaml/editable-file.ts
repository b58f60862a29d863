/*
 * The writer of Unity's YAML. Bytes that a change doesn't concern stay, and new ones are what Unity would write.
 *
 *   const file = new EditableFile("Assets/Door.prefab", bytes, style);
 *   file.set(fileId, ["m_LocalPosition", "x"], formatFloat(1.5));
 *   file.insert(fileId, ["m_Children"], referenceValue({ fileId: childId }));
 *   writeFileSync(path, file.toBytes());
 */
import { ScenewardError } from "../../common/errors.ts";
import { emitDocument, type NewDocument, styleOf, type WriteStyle } from "./emit.ts";
import { parseMeta } from "./meta.ts";
import { itemsOf, type YamlMap } from "./nodes.ts";
import { inUnityOrder } from "./order.ts";
import { splicesFor } from "./patch.ts";
import { unlessUnreadable, YamlSource } from "./source.ts";
import { SourceBytes, spliceText } from "./source-bytes.ts";
import type { UnityDocument } from "./unity-document.ts";
import { UnityFile } from "./unity-file.ts";
import {
  isSameValue,
  listValue,
  type MapValue,
  type ValuePath,
  valueAt,
  type Writable,
  withValueAt,
} from "./values.ts";

/** A document that has been written, with a text of its own. */
interface Written {
  document: UnityDocument;
  source: SourceBytes;
}

/** A scene, prefab or asset in memory. A change costs only as much as its document is long. */
export class EditableFile {
  readonly original: UnityFile;
  readonly style: WriteStyle;
  readonly #source: SourceBytes;
  /** By fileID. Null is a removed document. */
  #changes = new Map<string, Written | null>();
  #snapshot: UnityFile | undefined;
  #ordered: readonly UnityDocument[] | undefined;

  /** `usual` is the project's style, which holds where the file shows none. */
  constructor(
    readonly path: string,
    bytes: Buffer,
    usual: WriteStyle,
    /** Called just before each change. */
    private readonly willChange?: () => void,
  ) {
    this.original = new UnityFile(YamlSource.decode(path, bytes));
    this.#source = new SourceBytes(bytes, this.original.source.text);
    this.style = styleOf(this.original.source.text, usual);
  }

  /** The fileIDs of the documents that were changed, added or removed. */
  get changedIds(): string[] {
    return [...this.#changes.keys()];
  }

  /** As it is now. The offsets of a changed document are not those of the file. */
  document(fileId: string): UnityDocument | undefined {
    const change = this.#changes.get(fileId);
    return change === undefined ? this.original.document(fileId) : change?.document;
  }

  /** All that there are now, in the order in which they will be saved. */
  get documents(): readonly UnityDocument[] {
    this.#ordered ??= this.#inOrder();
    return this.#ordered;
  }

  /** Gives a document other fields. Nodes of `old` that are kept in the result keep their bytes. */
  update(fileId: string, change: (old: YamlMap) => MapValue): void {
    const document = this.document(fileId);
    if (!document) throw new Error(`${this.path} has no document ${fileId}.`);
    const old = document.parse();
    const fields = change(old);
    if (isSameValue(old, fields)) return;
    if (old.entries.length === 0 || fields.entries.length === 0) {
      this.#write(fileId, this.#encoded(emitDocument({ ...document, fields }, this.style)), fields);
      return;
    }
    const { source, offset, end } = document;
    const splices = splicesFor(source.text, old, fields, this.style).map((splice) => ({
      ...splice,
      start: splice.start - offset,
      end: splice.end - offset,
    }));
    const before = new SourceBytes(this.#marked(this.#bytesOf(document)), source.text.slice(offset, end));
    this.#write(fileId, new SourceBytes(before.splice(splices), spliceText(before.text, splices)), fields);
  }

  /** Sets a field or an item, or removes it if the value is undefined. A new one comes last. */
  set(fileId: string, path: ValuePath, value: Writable | undefined): void {
    this.update(fileId, (old) => withValueAt(old, path, value));
  }

  /** Adds an item to a list, by default at its end. */
  insert(fileId: string, list: ValuePath, item: Writable, index = Number.POSITIVE_INFINITY): void {
    this.update(fileId, (old) => {
      const items: readonly Writable[] = itemsOf(valueAt(old, list));
      return withValueAt(old, list, listValue(items.toSpliced(index, 0, item)));
    });
  }

  /** It gets its place in Unity's order when the file is next read as a whole. */
  addDocument(added: NewDocument): void {
    if (this.document(added.fileId)) throw new Error(`${this.path} has a document ${added.fileId} already.`);
    this.#write(added.fileId, this.#encoded(emitDocument(added, this.style)), added.fields);
  }

  removeDocument(fileId: string): void {
    this.#note(fileId, null);
  }

  /** Returns a function that takes back all later changes. */
  checkpoint(): () => void {
    const changes = new Map(this.#changes);
    return () => {
      this.#changes = new Map(changes);
      this.#snapshot = this.#ordered = undefined;
    };
  }

  /** The file as it is now, split again from its whole text. */
  read(): UnityFile {
    if (this.#changes.size === 0) return this.original;
    if (!this.#snapshot) {
      const { text } = this.original.source;
      const pieces = this.#pieces().map((piece) => (piece instanceof SourceBytes ? piece.text : text.slice(...piece)));
      this.#snapshot = new UnityFile(new YamlSource(this.path, pieces.join("")));
    }
    return this.#snapshot;
  }

  toBytes(): Buffer {
    if (this.#changes.size === 0) return this.#source.bytes;
    const pieces = this.#pieces().map((piece) =>
      piece instanceof SourceBytes ? piece.bytes.subarray(piece.mark.length) : this.#source.slice(...piece),
    );
    return this.#marked(...pieces);
  }

  /** Stretches of the original text, and new texts between them. */
  #pieces(): (SourceBytes | [start: number, end: number])[] {
    const pieces: (SourceBytes | [number, number])[] = [[0, this.original.documents[0]?.offset ?? 0]];
    let isLineOpen = false;
    for (const document of this.documents) {
      if (isLineOpen) pieces.push(this.#encoded("\n"));
      const last = pieces.at(-1);
      const written = this.#writtenOf(document);
      if (written) pieces.push(written.source);
      else if (Array.isArray(last) && last[1] === document.offset) last[1] = document.end;
      else pieces.push([document.offset, document.end]);
      isLineOpen = document.source.text[document.end - 1] !== "\n";
    }
    return pieces;
  }

  #writtenOf(document: UnityDocument): Written | undefined {
    return document.source === this.original.source ? undefined : (this.#changes.get(document.fileId) ?? undefined);
  }

  /** The file's own documents keep their order. A new one follows the document that Unity would save before it. */
  #inOrder(): UnityDocument[] {
    const kept: UnityDocument[] = [];
    for (const document of this.original.documents) {
      const change = this.#changes.get(document.fileId);
      // Should two documents have one fileID, only the first is ever changed.
      if (change === undefined || this.original.document(document.fileId) !== document) kept.push(document);
      else if (change) kept.push(change.document);
    }
    const added = new Set(
      [...this.#changes].flatMap(([fileId, change]) =>
        change && !this.original.document(fileId) ? change.document : [],
      ),
    );
    if (added.size === 0) return kept;
    const following = new Map<UnityDocument | undefined, UnityDocument[]>([[undefined, []]]);
    let previous: UnityDocument | undefined;
    for (const document of inUnityOrder([...kept, ...added], /\.prefab$/i.test(this.path))) {
      if (!added.has(document)) previous = document;
      else if (!following.get(previous)?.push(document)) following.set(previous, [document]);
    }
    return [...(following.get(undefined) ?? []), ...kept.flatMap((one) => [one, ...(following.get(one) ?? [])])];
  }

  #write(fileId: string, source: SourceBytes, fields: MapValue): void {
    const document = unlessUnreadable(() => {
      const [only, other] = new UnityFile(new YamlSource(this.path, source.text)).documents;
      return only && !other && isSameValue(fields, only.parse()) ? only : undefined;
    });
    if (!document) throw readsOtherwise(this.path);
    this.#note(fileId, { document, source });
  }

  #note(fileId: string, change: Written | null): void {
    this.willChange?.();
    this.#changes.set(fileId, change);
    this.#snapshot = this.#ordered = undefined;
  }

  #bytesOf(document: UnityDocument): Buffer {
    const { source } = this.#writtenOf(document) ?? { source: this.#source };
    return source.slice(document.offset, document.end);
  }

  #encoded(text: string): SourceBytes {
    return new SourceBytes(this.#marked(this.#source.encode(text)), text);
  }

  #marked(...pieces: Buffer[]): Buffer {
    return Buffer.concat([this.#source.mark, ...pieces]);
  }
}

/** The same for a `.meta` file, or any other that is one map. */
export function updatePlainYaml(
  path: string,
  bytes: Buffer,
  usual: WriteStyle,
  change: (old: YamlMap) => MapValue,
): Buffer {
  const source = YamlSource.decode(path, bytes);
  const old = parseMeta(source);
  const fields = change(old);
  const splices = splicesFor(source.text, old, fields, styleOf(source.text, usual));
  const written = new SourceBytes(bytes, source.text).splice(splices);
  const readBack = unlessUnreadable(() => parseMeta(YamlSource.decode(path, written)));
  if (!isSameValue(fields, readBack)) throw readsOtherwise(path);
  return written;
}

function readsOtherwise(path: string): ScenewardError {
  return new ScenewardError("WRITE_FAILED", `The changed text of ${path} would not read back as it should.`, {
    next: "Nothing was written. Call again with the Editor connected, or ask the user to make this change in Unity.",
  });
}
