/*
 * The tables at the start of a binary scene, prefab or asset: its classes, its objects, and the files that it refers to.
 * `format` is the version of the container. It is 9 in Unity 4, 14 in 5.0, 17 from 5.5, and 22 from 2020.1.
 */
import type { ByteReader } from "../byte-reader.ts";
import { readNestedTypeTree, readTypeTree, type TypeNode } from "./type-tree.ts";

export interface SerializedType {
  classId: number;
  stripped: boolean;
  tree: TypeNode;
}

export interface SerializedObject extends SerializedType {
  fileId: string;
  start: number;
  size: number;
}

export interface SerializedFile {
  objects: SerializedObject[];
  /** A reference names another file by its place in this list, counted from 1. */
  externals: { guid: string; type: number }[];
  /** The classes behind [SerializeReference] fields, by `managedTypeKey`. */
  managedTypes: Map<string, TypeNode>;
}

const monoBehaviourClass = 114;
const hashSize = 16;

export function managedTypeKey(className: string, namespace: string, assembly: string): string {
  return `${assembly} ${namespace} ${className}`;
}

/** The format has no signature. It is told by a small version number, a flag for the byte order, and Unity's version. */
export function isSerializedFile(start: Buffer): boolean {
  if (start.length < 52) return false;
  const format = start.readUInt32BE(8);
  const version = format >= 22 ? 48 : 20;
  return (
    format >= 9 &&
    format < 100 &&
    start.readUInt32LE(16) <= 1 &&
    /^\d[\d.]/.test(start.toString("latin1", version, version + 2))
  );
}

export function readSerializedFile(reader: ByteReader): SerializedFile {
  const { format, dataStart } = readHeader(reader);
  const types: SerializedType[] = [];
  for (let left = reader.count(4); left > 0; left--) types.push(readType(reader, format, false));
  const objects = readObjects(reader, format, dataStart, types);
  if (format >= 14) {
    for (let scripts = reader.count(12); scripts > 0; scripts--) {
      reader.skip(4);
      reader.align();
      reader.skip(8);
    }
  }
  const externals: SerializedFile["externals"] = [];
  for (let left = reader.count(22); left > 0; left--) {
    reader.terminatedText();
    externals.push({ guid: guidText(reader.slice(16)), type: reader.int32() });
    reader.terminatedText();
  }
  const managedTypes = new Map<string, TypeNode>();
  for (let left = format >= 21 ? reader.count(4) : 0; left > 0; left--) {
    const { tree } = readType(reader, format, true);
    managedTypes.set(managedTypeKey(reader.terminatedText(), reader.terminatedText(), reader.terminatedText()), tree);
  }
  return { objects, externals, managedTypes };
}

/** As a `.meta` file writes it, with the low half of each byte first. */
export function guidText(bytes: Buffer): string {
  return bytes.toString("hex").replace(/(.)(.)/g, "$2$1");
}

function readHeader(reader: ByteReader): { format: number; dataStart: number } {
  reader.littleEndian = false;
  reader.at = 4;
  let size = reader.uint32();
  const format = reader.uint32();
  let dataStart = reader.uint32();
  const isBigEndian = reader.uint32() !== 0;
  if (format !== 9 && (format < 14 || format > 22)) {
    throw reader.fault("binary", `the file is binary, in format ${format}; formats 9 and 14 to 22 can be read.`);
  }
  if (format >= 22) {
    reader.skip(4);
    size = Number(reader.uint64());
    dataStart = Number(reader.uint64());
    reader.skip(8);
  }
  if (size > reader.bytes.length) {
    throw reader.fault("damaged", `the file is damaged: it has ${reader.bytes.length} of its ${size} bytes.`);
  }
  reader.littleEndian = !isBigEndian;
  // Unity's version and the target platform.
  reader.terminatedText();
  reader.skip(4);
  if (format >= 14 && reader.uint8() === 0) {
    throw reader.fault("binary", "the file is binary, and doesn't describe its classes, as in a built player.");
  }
  return { format, dataStart };
}

function readType(reader: ByteReader, format: number, isManaged: boolean): SerializedType {
  const classId = reader.int32();
  if (format < 14) return { classId, stripped: false, tree: readNestedTypeTree(reader) };
  const stripped = format >= 16 && reader.uint8() !== 0;
  const scriptIndex = format >= 17 ? reader.int16() : -1;
  const isScript = format >= 16 ? classId === monoBehaviourClass || (isManaged && scriptIndex >= 0) : classId < 0;
  reader.skip(isScript ? 2 * hashSize : hashSize);
  const tree = readTypeTree(reader, format);
  // The managed types that it depends on.
  if (format >= 21 && !isManaged) reader.skip(4 * reader.count(4));
  return { classId, stripped, tree };
}

function readObjects(
  reader: ByteReader,
  format: number,
  dataStart: number,
  types: SerializedType[],
): SerializedObject[] {
  const hasLongIds = format >= 14 || reader.int32() !== 0;
  const byClassId = new Map(types.map((type) => [type.classId, type]));
  const objects: SerializedObject[] = [];
  for (let left = reader.count(20); left > 0; left--) {
    if (format >= 14) reader.align();
    const fileId = String(hasLongIds ? reader.int64() : reader.int32());
    const start = dataStart + (format >= 22 ? Number(reader.uint64()) : reader.uint32());
    const size = reader.uint32();
    const type = format >= 16 ? types[reader.int32()] : byClassId.get(reader.int32());
    if (!type) throw reader.damaged(`the object ${fileId} has no class`);
    if (start + size > reader.bytes.length) throw reader.damaged(`the object ${fileId} lies outside the file`);
    // Older formats give each script's type a negative number, and the real class here.
    const classId = format < 16 ? reader.uint16() : type.classId;
    if (format < 17) reader.skip(2);
    const stripped = format === 15 || format === 16 ? reader.uint8() !== 0 : type.stripped;
    objects.push({ fileId, start, size, classId, stripped, tree: type.tree });
  }
  const total = objects.reduce((sum, { size }) => sum + size, 0);
  if (total > reader.bytes.length) throw reader.damaged("its objects overlap");
  return objects;
}
