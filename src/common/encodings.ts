import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import type { Encoding } from "./decode-text.ts";

function unicode(name: string, encode: Encoding["encode"]): Encoding {
  return { name, decode: (bytes, fatal) => new TextDecoder(name, { fatal }).decode(bytes), encode };
}

export const utf8 = unicode("utf-8", (text) => Buffer.from(text));
const unicodeEncodings = [
  utf8,
  unicode("utf-16le", (text) => Buffer.from(text, "utf16le")),
  unicode("utf-16be", (text) => Buffer.from(text, "utf16le").swap16()),
];

/** Undefined if the bytes start with no byte-order mark. */
export function encodingOfMark(bytes: Uint8Array): Encoding | undefined {
  return unicodeEncodings.find(({ name }) => name === getBOMEncoding(bytes));
}

/** The encoding with this WHATWG label, such as shift_jis. Throws INVALID_ARGUMENT if there is none. */
export async function loadEncoding(label: string | undefined): Promise<Encoding | undefined> {
  if (label === undefined) return undefined;
  const known = unicodeEncodings.find(({ name }) => name === normalizeEncoding(label));
  return known ?? (await import("./legacy-encodings.ts")).legacyEncoding(label);
}
