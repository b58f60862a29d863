import { closeSync, openSync, readSync } from "node:fs";

/** Reads files into one buffer, so that a pass over a project leaves no garbage. A result lasts until the next read. */
export class ByteReader {
  #buffer = Buffer.allocUnsafeSlow(1 << 16);

  /** The first `length` bytes, or fewer if the file is shorter. */
  read(file: string, length: number): Buffer {
    if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafeSlow(Math.ceil(length * 1.25));
    let filled = 0;
    if (length > 0) {
      const descriptor = openSync(file, "r");
      try {
        for (let count = -1; count !== 0 && filled < length; filled += count) {
          count = readSync(descriptor, this.#buffer, filled, length - filled, filled);
        }
      } finally {
        closeSync(descriptor);
      }
    }
    return this.#buffer.subarray(0, filled);
  }
}

/** Windows PowerShell saves text as UTF-16 with a byte-order mark. Anything else is taken as UTF-8. */
export function decodeText(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le", 2);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  return bytes.toString("utf8", bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);
}
