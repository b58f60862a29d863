import { sha256 } from "../../common/hashes.ts";
import type { ByteReader } from "../byte-reader.ts";
import { stringText } from "../string-text.ts";
import { formatDouble, formatFloat } from "../yaml/floats.ts";
import { guidText, managedTypeKey, type SerializedFile, type SerializedObject } from "./serialized-file.ts";
import type { TypeNode } from "./type-tree.ts";

/** Text that follows its key on the same line, or the lines that stand below the key. */
type Value = string | { lines: string[]; isList: boolean };

interface Primitive {
  size: number;
  read(reader: ByteReader): number | bigint | string;
  /** A text file writes a list of these as one run of hex digits. */
  isPacked: boolean;
}

const primitives = new Map<string, Primitive>();
for (const [types, size, read] of [
  ["bool,UInt8,char", 1, (reader) => reader.uint8()],
  ["SInt8", 1, (reader) => reader.int8()],
  ["SInt16,short", 2, (reader) => reader.int16()],
  ["UInt16,unsigned short", 2, (reader) => reader.uint16()],
  ["SInt32,int,Type*", 4, (reader) => reader.int32()],
  ["UInt32,unsigned int", 4, (reader) => reader.uint32()],
  ["SInt64,long long", 8, (reader) => reader.int64()],
  ["UInt64,unsigned long long,FileSize", 8, (reader) => reader.uint64()],
  ["float", 4, (reader) => formatFloat(reader.float32())],
  ["double", 8, (reader) => formatDouble(reader.float64())],
] satisfies [string, number, Primitive["read"]][]) {
  for (const type of types.split(",")) primitives.set(type, { size, read, isPacked: !/float|double/.test(type) });
}

/** Longer lists of plain numbers, such as a terrain's heights, are given as their size and a hash. */
const packedBytesLimit = 8192;
const plainItemLimit = 2000;
/** A damaged description can make a few bytes expand without end. Real files stay under one field a byte. */
const fieldsPerByte = 4;
const fieldLimit = 10_000_000;

/** Writes the objects of one binary file as a text file would hold them. */
export class ObjectWriter {
  #fieldsLeft: number;
  /** The class of the managed reference that is being read. */
  #managedType: string | undefined;

  constructor(
    private readonly reader: ByteReader,
    private readonly file: SerializedFile,
  ) {
    this.#fieldsLeft = Math.min(fieldLimit, 10_000 + fieldsPerByte * reader.bytes.length);
  }

  /** Its fields, not indented. */
  lines({ fileId, start, size, tree }: SerializedObject): string[] {
    const { reader } = this;
    reader.at = start;
    const lines = this.#fields(tree, tree.children);
    const unread = start + size - reader.at;
    if (Math.abs(unread) > 3) throw reader.damaged(`the object ${fileId} doesn't match its class's description`);
    return lines;
  }

  #fields({ version }: TypeNode, fields: readonly TypeNode[]): string[] {
    const lines = version > 1 ? [`serializedVersion: ${version}`] : [];
    for (const field of fields) addEntry(lines, stringText(field.name), this.#value(field));
    return lines;
  }

  #value(node: TypeNode): Value {
    if (--this.#fieldsLeft < 0) {
      throw this.reader.fault("limit", "the file holds more values than can be read from a binary file of its size.");
    }
    const value = this.#unaligned(node);
    if (node.isAligned) this.reader.align();
    return value;
  }

  #unaligned(node: TypeNode): Value {
    const { reader } = this;
    const { type, children } = node;
    const [first, second] = children;
    if (node.isArray) return this.#array(node);
    if (type === "ReferencedObjectData") return this.#managedObject();
    if (!first) return String(primitives.get(type)?.read(reader) ?? "");
    if (type === "string" && first.isArray) {
      const text = reader.text(reader.count(1));
      if (first.isAligned) reader.align();
      return stringText(text);
    }
    if (first.isArray && !second) return this.#value(first);
    if (type.startsWith("PPtr<") && second) return this.#reference(first, second);
    if (type === "GUID") return guidText(reader.slice(16));
    if (type === "Hash128") return map(["serializedVersion: 2", `Hash: ${reader.slice(16).toString("hex")}`]);
    if (type === "ReferencedManagedType") return this.#managedTypeName(children);
    if (type === "ManagedReferencesRegistry" && second?.type === "ReferencedObject")
      return this.#oldRegistry(first, second);
    if (type === "pair" && second && (first.type === "string" || first.type === "GUID" || primitives.has(first.type))) {
      return map(addEntry([], String(this.#value(first)), this.#value(second)));
    }
    const lines = this.#fields(node, children);
    const isInline = node.isInline && children.every((field) => primitives.has(field.type));
    return isInline ? `{${lines.join(", ")}}` : map(lines);
  }

  #array({ children: [, element] }: TypeNode): Value {
    const { reader } = this;
    if (!element) throw reader.damaged("a list has no type of element");
    const primitive = primitives.get(element.type);
    const count = reader.count(primitive?.size ?? 0);
    const start = reader.at;
    if (primitive?.isPacked) {
      const bytes = reader.slice(count * primitive.size);
      return bytes.length > packedBytesLimit ? summary(count, bytes) : bytes.toString("hex");
    }
    const size = count > plainItemLimit ? plainSize(element) : undefined;
    if (size) return summary(count, reader.bytes.subarray(start, reader.skip(count * size) + count * size));
    const lines: string[] = [];
    for (let index = 0; index < count; index++) {
      const item = this.#value(element);
      if (typeof item === "string") lines.push(`- ${item}`);
      else for (const [at, line] of item.lines.entries()) lines.push(`${at === 0 ? "-" : " "} ${line}`);
    }
    return count === 0 ? "[]" : { lines, isList: true };
  }

  #reference(file: TypeNode, object: TypeNode): string {
    const fileIndex = Number(this.#value(file));
    const fileId = this.#value(object);
    if (fileIndex === 0 || fileId === "0") return `{fileID: ${fileId}}`;
    const external = this.file.externals[fileIndex - 1];
    if (!external) throw this.reader.damaged("a reference names a file that is not listed");
    return `{fileID: ${fileId}, guid: ${external.guid}, type: ${external.type}}`;
  }

  #managedTypeName(fields: readonly TypeNode[]): Value {
    const names = fields.map(() => {
      const name = this.reader.text(this.reader.count(1));
      this.reader.align();
      return name;
    });
    const [className = "", namespace = "", assembly = ""] = names;
    const isLast = className === "Terminus" && assembly === "FAKE_ASM";
    this.#managedType = className === "" || isLast ? undefined : managedTypeKey(className, namespace, assembly);
    return map(fields.map(({ name }, index) => `${stringText(name)}: ${stringText(names[index] ?? "")}`));
  }

  #managedObject(): Value {
    const key = this.#managedType;
    if (key === undefined) return "";
    this.#managedType = undefined;
    const tree = this.file.managedTypes.get(key);
    if (!tree)
      throw this.reader.fault("binary", "the file is binary, and doesn't describe a managed reference's class.");
    // Only the outermost object holds the registry, although every class's description lists one.
    const fields = tree.children.filter(({ type }) => type !== "ManagedReferencesRegistry");
    return map(this.#fields(tree, fields));
  }

  /** Before Unity 2021.2 the registry has no count. Its entries are numbered, and one of a made-up class ends them. */
  #oldRegistry(version: TypeNode, entry: TypeNode): Value {
    const lines = addEntry([], "version", this.#value(version));
    for (let id = 0; ; id++) {
      const value = this.#value(entry);
      if (typeof value === "string" || value.lines.includes("  asm: FAKE_ASM")) return map(lines);
      addEntry(lines, id.toString(16).toUpperCase().padStart(8, "0"), value);
    }
  }
}

function map(lines: string[]): Value {
  return lines.length > 0 ? { lines, isList: false } : "";
}

function addEntry(lines: string[], keyText: string, value: Value): string[] {
  const key = keyText || '""';
  if (typeof value === "string") lines.push(`${key}: ${value}`);
  else {
    lines.push(`${key}:`);
    for (const line of value.lines) lines.push(value.isList ? line : `  ${line}`);
  }
  return lines;
}

/** The size of a value that holds only numbers. Undefined if it may hold text or a reference. */
function plainSize({ type, isArray, isAligned, children }: TypeNode): number | undefined {
  if (isArray || isAligned || type === "GUID" || type.startsWith("PPtr<")) return undefined;
  let size = children.length === 0 ? primitives.get(type)?.size : 0;
  for (const field of children) {
    const inner = plainSize(field);
    if (inner === undefined) return undefined;
    size = (size ?? 0) + inner;
  }
  return size;
}

/** The hash lets a comparison of two versions see that the data has changed. */
function summary(count: number, bytes: Buffer): string {
  return `${count} values in ${bytes.length} bytes (hash ${sha256(bytes).slice(0, 12)})`;
}
