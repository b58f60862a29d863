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
