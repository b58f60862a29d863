import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import type { Encoding } from "./decode-text.ts";
import { orUndefined, ScenewardError } from "./errors.ts";
import { quote } from "./show-name.ts";

/* The tables of the legacy encodings are large, so `loadEncoding` imports this file only when a caller names one. */

export function legacyEncoding(label: string): Encoding {
  const name = normalizeEncoding(label);
  if (name === null || name === "replacement") {
    throw new ScenewardError("INVALID_ARGUMENT", `encoding: there is no encoding ${quote(label)}.`, {
      next: "Use a WHATWG label, such as utf-8, shift_jis, gbk, euc-kr or windows-1252.",
    });
  }
  return {
    name,
    decode: (bytes, fatal) => new TextDecoder(name, { fatal }).decode(bytes),
    encode: orUndefined(() => createSinglebyteEncoder(name)) ?? createMultibyteEncoder(name),
  };
}
