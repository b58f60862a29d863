import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText, isBinary } from "../../common/decode-text.ts";

/** Undefined for a binary file. */
export function textOf(bytes: Buffer): string | undefined {
  return isBinary(bytes) ? undefined : decodeText(bytes);
}

/** Encodes text with the encoding, the byte-order mark and the most common line end of the file that it replaces. */
export function encodeLike(old: Buffer | undefined, text: string): Buffer {
  const oldText = old && textOf(old);
  if (old === undefined || oldText === undefined) return Buffer.from(text);
  const ends = oldText.split("\n").length - 1;
  const windowsEnds = oldText.split("\r\n").length - 1;
  const lines = ends === 0 ? text : text.replace(/\r?\n/g, windowsEnds * 2 > ends ? "\r\n" : "\n");
  const encoding = getBOMEncoding(old);
  if (encoding === null) return Buffer.from(lines);
  const bytes = Buffer.from(lines.replace(/^\ufeff?/, "\ufeff"), encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
