/* The names of the classes in a .NET assembly, from its TypeDef table (ECMA-335, partition II, sections 22 to 25). */
import { ByteReader } from "../byte-reader.ts";

export interface ClassName {
  namespace: string;
  name: string;
}

const table = { module: 0, typeRef: 1, typeDef: 2, field: 4, method: 6, moduleRef: 26, typeSpec: 27, assemblyRef: 35 };
const nameLengthLimit = 1024;

/** Nested classes are left out, since Unity can't attach them. A native DLL is an `UnreadableFile`. */
export function readClassNames(path: string, bytes: Buffer): ClassName[] {
  const reader = new ByteReader(path, bytes);
  const streams = readStreams(reader, findMetadata(reader));
  const strings = streams.get("#Strings");
  const tables = streams.get("#~") ?? streams.get("#-");
  if (strings === undefined || tables === undefined) throw reader.damaged("it has no table of classes");

  reader.at = tables + 6;
  const heapSizes = reader.uint8();
  reader.skip(1);
  const present = reader.uint64();
  reader.skip(8);
  const counts = Array.from({ length: 64 }, (_, index) => ((present >> BigInt(index)) & 1n ? reader.uint32() : 0));
  const rows = (index: number): number => counts[index] ?? 0;
  /** An index takes two bytes while all of the tables that it can point into are short enough. */
  const indexSize = (tagBits: number, ...targets: number[]): number =>
    Math.max(...targets.map(rows)) < 2 ** (16 - tagBits) ? 2 : 4;
  const stringSize = heapSizes & 1 ? 4 : 2;
  const guidSize = heapSizes & 2 ? 4 : 2;
  const scopeSize = indexSize(2, table.module, table.moduleRef, table.assemblyRef, table.typeRef);
  reader.skip(rows(table.module) * (2 + stringSize + 3 * guidSize));
  reader.skip(rows(table.typeRef) * (scopeSize + 2 * stringSize));
  const restOfRow =
    indexSize(2, table.typeDef, table.typeRef, table.typeSpec) + indexSize(0, table.field) + indexSize(0, table.method);

  const readName = (): string => {
    const start = strings + (stringSize === 4 ? reader.uint32() : reader.uint16());
    const rest = bytes.subarray(start, start + nameLengthLimit);
    return rest.toString("utf8", 0, Math.max(0, rest.indexOf(0)));
  };
  const classes: ClassName[] = [];
  for (let left = rows(table.typeDef); left > 0; left--) {
    const isNested = (reader.uint32() & 7) > 1;
    const name = readName();
    const namespace = readName();
    reader.skip(restOfRow);
    if (!isNested && name !== "<Module>") classes.push({ namespace, name });
  }
  return classes;
}

/** Follows the headers of a Windows executable to the offset of its .NET metadata. */
function findMetadata(reader: ByteReader): number {
  const notManaged = (): Error => reader.fault("binary", "the file is not a .NET assembly.");
  if (reader.text(2) !== "MZ") throw notManaged();
  reader.at = 0x3c;
  const header = reader.uint32();
  reader.at = header + 6;
  const sectionCount = reader.uint16();
  reader.at = header + 20;
  const sections = header + 24 + reader.uint16();
  reader.skip(2);
  const is64Bit = reader.uint16() === 0x20b;

  function offsetOf(address: number): number {
    for (let index = 0; index < sectionCount; index++) {
      reader.at = sections + 40 * index + 12;
      const inSection = address - reader.uint32();
      const size = reader.uint32();
      if (inSection >= 0 && inSection < size) return reader.uint32() + inSection;
    }
    throw notManaged();
  }

  reader.at = header + 24 + (is64Bit ? 224 : 208);
  reader.at = offsetOf(reader.uint32()) + 8;
  return offsetOf(reader.uint32());
}

/** The offset of each stream, by its name. */
function readStreams(reader: ByteReader, metadata: number): Map<string, number> {
  reader.at = metadata + 12;
  reader.skip(reader.uint32() + 2);
  const streams = new Map<string, number>();
  for (let left = reader.uint16(); left > 0; left--) {
    const offset = reader.uint32();
    reader.skip(4);
    streams.set(reader.terminatedText(), metadata + offset);
    reader.align();
  }
  return streams;
}
