import { lastAtOrBefore } from "../../formats/yaml/source.ts";

/** A file's `--- !u!` documents, in order. */
export interface DocumentTable {
  starts: number[];
  /** Hashes of their fileIDs. The fileIDs themselves, as strings, would take most of the index's memory. */
  idHashes: number[];
}

const newline = 10;
const space = 32;
const headerMark = Buffer.from("--- !u!");
const headerBytes = 48;
/** This many linear searches cost about as much as building a Map. */
const searchesBeforeMap = 100;

/** The hash has 30 bits, so that V8 stores it as a small integer. */
function mix(hash: number, code: number): number {
  return (Math.imul(hash, 131) + code) & 0x3fffffff;
}

export function findDocuments(bytes: Buffer): DocumentTable {
  const table: DocumentTable = { starts: [], idHashes: [] };
  for (let at = bytes.indexOf(headerMark); at >= 0; at = bytes.indexOf(headerMark, at + 7)) {
    if (at > 3 && bytes[at - 1] !== newline) continue;
    const limit = Math.min(at + headerBytes, bytes.length);
    let digit = at + 7;
    while (digit < limit && (bytes[digit] ?? 0) > space) digit++;
    let hash = 0;
    for (digit += 2; digit < limit && (bytes[digit] ?? 0) > space; digit++) hash = mix(hash, bytes[digit] ?? 0);
    table.starts.push(at);
    table.idHashes.push(hash);
  }
  return table;
}

/** The index of the document that holds a byte; -1 before the first, which in a `.meta` file is everywhere. */
export function documentAt({ starts }: DocumentTable, offset: number): number {
  return lastAtOrBefore(starts, offset, (start) => start);
}

/** From text that starts with a document's header. */
function fileIdOf(header: string): string {
  return /^\S+ \S+ &(\S{1,22})/.exec(header)?.[1] ?? "";
}

/** Finds documents by fileID. `textAt` gives a part of the file, to confirm a hash by its header. */
export class DocumentFinder {
  #searches = 0;
  #firstByHash: Map<number, number> | undefined;

  constructor(
    private readonly table: DocumentTable,
    private readonly textAt: (start: number, end: number) => string,
  ) {}

  /** The document's index in the table. If two have the same fileID, it is the first. */
  find(fileId: string): number | undefined {
    const { starts, idHashes } = this.table;
    let hash = 0;
    for (let index = 0; index < fileId.length; index++) hash = mix(hash, fileId.charCodeAt(index));
    for (let document = this.#first(hash); document >= 0; document = idHashes.indexOf(hash, document + 1)) {
      const start = starts[document] ?? 0;
      if (fileIdOf(this.textAt(start, start + headerBytes)) === fileId) return document;
    }
    return undefined;
  }

  #first(hash: number): number {
    const { idHashes } = this.table;
    if (++this.#searches <= searchesBeforeMap) return idHashes.indexOf(hash);
    this.#firstByHash ??= new Map(idHashes.map((known, index) => [known, index] as const).reverse());
    return this.#firstByHash.get(hash) ?? -1;
  }
}
