import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "../../common/decode-text.ts";
import { decodeLines, lastAtOrBefore } from "./source.ts";

/** Replaces the text from `start` to just before `end`. Its line ends are "\n". */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The splices must not overlap. Insertions at one place keep their order. */
export function spliceText(text: string, splices: readonly Splice[]): string {
  return piecesOf(splices, text.length, (start, end) => text.slice(start, end), String).join("");
}

/**
 * Maps the text that the parser reads back to the file's bytes. What no splice touches stays as it is: the byte-order
 * mark, each line's own ending, and bytes that are not valid UTF-8.
 */
export class SourceBytes {
  readonly #encoding: string;
  readonly #markLength: number;
  #lineEnd: string | undefined;
  #lines: { units: string; inText: number[]; inUnits: number[] } | undefined;

  /** `bytes` must not change afterwards, so they can't be those of `readBytes`. `text` is `decodeLines(bytes)`. */
  constructor(
    readonly bytes: Buffer,
    readonly text: string = decodeLines(bytes),
  ) {
    const marked = getBOMEncoding(bytes);
    this.#encoding = marked ?? "utf-8";
    this.#markLength = marked === "utf-8" ? 3 : marked ? 2 : 0;
  }

  /** The byte-order mark, which may be empty. */
  get mark(): Buffer {
    return this.bytes.subarray(0, this.#markLength);
  }

  /** That of the first line. New lines get it. */
  get lineEnd(): string {
    if (this.#lineEnd === undefined) {
      const start = this.bytes.subarray(0, 4 * (this.text.indexOf("\n") + 4));
      this.#lineEnd = /\r\n?|\n/.exec(decodeText(start))?.[0] ?? "\n";
    }
    return this.#lineEnd;
  }

  /** New text as this file would hold it. */
  encode(text: string): Buffer {
    const lines = this.lineEnd === "\n" ? text : text.replaceAll("\n", this.lineEnd);
    if (this.#encoding === "utf-8") return Buffer.from(lines);
    const bytes = Buffer.from(lines, "utf16le");
    return this.#encoding === "utf-16be" ? bytes.swap16() : bytes;
  }

  /** The bytes behind a stretch of the text. */
  slice(start: number, end: number): Buffer {
    return this.bytes.subarray(this.byteOffset(start), this.byteOffset(end));
  }

  /** The whole file after the splices, which must not overlap. */
  splice(splices: readonly Splice[]): Buffer {
    const kept = (start: number, end: number): Buffer => this.slice(start, end);
    return Buffer.concat([this.mark, ...piecesOf(splices, this.text.length, kept, (text) => this.encode(text))]);
  }

  byteOffset(offset: number): number {
    const { text } = this;
    const unitSize = this.#encoding === "utf-8" ? 1 : 2;
    if (offset >= text.length) return this.bytes.length;
    // Decoding only ever shortens, so equal lengths mean that each character is one unit.
    if (this.#markLength + text.length * unitSize === this.bytes.length) return this.#markLength + offset * unitSize;
    if (!this.#lines) {
      const units = unitSize === 1 ? this.bytes.toString("latin1", this.#markLength) : decodeText(this.bytes);
      this.#lines = { units, inText: lineStarts(text), inUnits: lineStarts(units) };
    }
    const { units, inText, inUnits } = this.#lines;
    const line = lastAtOrBefore(inText, offset, (start) => start);
    const [from = 0, unit = 0] = [inText[line], inUnits[line]];
    return (
      this.#markLength + (unitSize === 1 ? utf8Offset(text, from, offset, units, unit) : (unit + offset - from) * 2)
    );
  }
}

function piecesOf<Piece>(
  splices: readonly Splice[],
  length: number,
  kept: (start: number, end: number) => Piece,
  added: (text: string) => Piece,
): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < at || end < start) throw new Error(`Two changes of one text overlap at offset ${start}.`);
    pieces.push(kept(at, start), added(text));
    at = end;
  }
  return [...pieces, kept(at, length)];
}

function lineStarts(text: string): number[] {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}

/** Walks along one line. Each ASCII character is one byte, whatever invalid bytes lie between them. */
function utf8Offset(text: string, from: number, to: number, bytes: string, byteFrom: number): number {
  let byte = byteFrom;
  for (let at = from; at < to; ) {
    const start = at;
    while (at < to && text.charCodeAt(at) > 127) at++;
    if (at === start) {
      at++;
      byte++;
    } else if (text.charCodeAt(at) > 127) byte += Buffer.byteLength(text.slice(start, at));
    else while (bytes.charCodeAt(byte) > 127) byte++;
  }
  return byte;
}
