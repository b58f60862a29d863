import { Transform, type TransformCallback } from "node:stream";
import { isRecord, parseJson } from "../common/json.ts";

const [lineFeed, quote, backslash, openBrace, closeBrace, openBracket, closeBracket] = Buffer.from('\n"\\{}[]');
const longestOutline = 4096;

/** Keeps the top level of a JSON object that streams by, with `{}` or `[]` for each value that is nested in it. */
class Outline {
  readonly #kept: number[] = [];
  #depth = 0;
  #inString = false;
  #escaped = false;

  add(bytes: Buffer): void {
    for (const byte of bytes) {
      const before = this.#depth;
      if (this.#escaped) this.#escaped = false;
      else if (byte === quote) this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = byte === backslash;
      else if (byte === openBrace || byte === openBracket) this.#depth++;
      else if (byte === closeBrace || byte === closeBracket) this.#depth--;
      if (Math.min(before, this.#depth) <= 1 && this.#kept.length < longestOutline) this.#kept.push(byte);
    }
  }

  get fields(): Record<string, unknown> {
    const parsed = parseJson(Buffer.from(this.#kept).toString());
    return isRecord(parsed) ? parsed : {};
  }
}

/**
 * Passes on each line of at most `limit` bytes. A longer one is never held whole: `onOversized` gets its top-level
 * fields, since a request's id may come after its arguments.
 */
export class MessageLimit extends Transform {
  readonly #parts: Buffer[] = [];
  #length = 0;
  #outline: Outline | undefined;

  constructor(
    private readonly limit: number,
    private readonly onOversized: (fields: Record<string, unknown>) => void,
  ) {
    super();
  }

  override _transform(chunk: Buffer, _encoding: string, done: TransformCallback): void {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf("\n", start) + 1 || chunk.length;
      this.#add(chunk.subarray(start, end));
      if (chunk[end - 1] === lineFeed) this.#endLine();
      start = end;
    }
    done();
  }

  #add(part: Buffer): void {
    this.#parts.push(part);
    this.#length += part.length;
    if (this.#length <= this.limit) return;
    this.#outline ??= new Outline();
    for (const held of this.#parts.splice(0)) this.#outline.add(held);
  }

  #endLine(): void {
    const [parts, outline] = [this.#parts.splice(0), this.#outline];
    this.#length = 0;
    this.#outline = undefined;
    if (outline === undefined) this.push(Buffer.concat(parts));
    else this.onOversized(outline.fields);
  }
}
