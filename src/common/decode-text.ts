import { readFileSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export interface Encoding {
  /** Its WHATWG name, in lower case. */
  name: string;
  /** Drops a byte-order mark. Bytes that mean nothing throw if `fatal`, and otherwise become U+FFFD. */
  decode(bytes: Uint8Array, fatal: boolean): string;
  encode(text: string): Uint8Array;
}

/** A byte-order mark decides the encoding and is dropped. Without one the bytes are UTF-8; nothing is guessed. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function readText(file: string): string {
  return decodeText(readFileSync(file));
}

/** As in Git, a zero byte makes a file binary. UTF-16 text is full of them, so its byte-order mark comes first. */
export function isBinary(bytes: Uint8Array, named?: Encoding): boolean {
  return !(getBOMEncoding(bytes) ?? named?.name)?.startsWith("utf-16") && bytes.includes(0);
}
