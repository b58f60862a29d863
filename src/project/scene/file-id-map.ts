/** A Map by fileID. Those of a scene are small numbers, which V8 looks up several times faster than text. */
export class FileIdMap<Value> {
  readonly #values = new Map<number | string, Value>();

  get size(): number {
    return this.#values.size;
  }

  get(fileId: string): Value | undefined {
    return this.#values.get(keyOf(fileId));
  }

  has(fileId: string): boolean {
    return this.#values.has(keyOf(fileId));
  }

  set(fileId: string, value: Value): void {
    this.#values.set(keyOf(fileId), value);
  }

  delete(fileId: string): void {
    this.#values.delete(keyOf(fileId));
  }
}

function keyOf(fileId: string): number | string {
  if (fileId.length > 10) return fileId;
  let value = 0;
  for (let index = 0; index < fileId.length; index++) {
    const digit = fileId.charCodeAt(index) - 48;
    if (digit < 0 || digit > 9) return fileId;
    value = value * 10 + digit;
    // A leading zero would make two texts one key.
    if (value === 0) return fileId;
  }
  return value;
}
