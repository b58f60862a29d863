import { type FaultKind, UnreadableFile } from "./yaml/source.ts";

const nameLengthLimit = 2048;

/** Reads numbers and text from a binary file. Reading past the end is an `UnreadableFile`, never a crash. */
export class ByteReader {
  at = 0;
  littleEndian = true;
  readonly #view: DataView;

  constructor(
    /** The file's name in messages. */
    readonly path: string,
    readonly bytes: Buffer,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Steps over some bytes, and returns where they start. */
  skip(length: number): number {
    if (length < 0 || this.at < 0 || length > this.left) throw this.damaged("it ends too early");
    this.at += length;
    return this.at - length;
  }

  /** Moves on to the next multiple of four. */
  align(): void {
    this.at += -this.at & 3;
  }

  slice(length: number): Buffer {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  text(length: number): string {
    return this.bytes.toString("utf8", this.skip(length), this.at);
  }

  /** A name or a path, which ends with a zero byte. */
  terminatedText(): string {
    const length = this.bytes.subarray(this.at, this.at + nameLengthLimit).indexOf(0);
    if (length < 0) throw this.damaged("a name has no end");
    const text = this.text(length);
    this.skip(1);
    return text;
  }

  /** The number of items that follow, each of at least `itemSize` bytes. */
  count(itemSize: number): number {
    const count = this.uint32();
    if (count * itemSize > this.left) throw this.damaged("a list is longer than the file");
    return count;
  }

  uint8(): number {
    return this.#view.getUint8(this.skip(1));
  }

  int8(): number {
    return this.#view.getInt8(this.skip(1));
  }

  uint16(): number {
    return this.#view.getUint16(this.skip(2), this.littleEndian);
  }

  int16(): number {
    return this.#view.getInt16(this.skip(2), this.littleEndian);
  }

  uint32(): number {
    return this.#view.getUint32(this.skip(4), this.littleEndian);
  }

  int32(): number {
    return this.#view.getInt32(this.skip(4), this.littleEndian);
  }

  uint64(): bigint {
    return this.#view.getBigUint64(this.skip(8), this.littleEndian);
  }

  int64(): bigint {
    return this.#view.getBigInt64(this.skip(8), this.littleEndian);
  }

  float32(): number {
    return this.#view.getFloat32(this.skip(4), this.littleEndian);
  }

  float64(): number {
    return this.#view.getFloat64(this.skip(8), this.littleEndian);
  }

  damaged(reason: string): UnreadableFile {
    return this.fault("damaged", `the file is damaged near byte ${this.at}: ${reason}.`);
  }

  fault(kind: FaultKind, reason: string): UnreadableFile {
    return new UnreadableFile(this.path, 1, kind, reason);
  }
}
