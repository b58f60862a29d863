/*
 * The outline of an FBX file: its sections and the records directly in them. Vertices and animation keys lie deeper and
 * are nearly all of a file, so they are stepped over, never decoded or inflated.
 */
import { ByteReader } from "../byte-reader.ts";
import { decodeLines, UnreadableFile, YamlSource } from "../yaml/source.ts";

export interface FbxRecord {
  section: string;
  name: string;
  /** Ids and names, as a text file writes them: `Model::Door`. */
  values: string[];
}

const signature = "Kaydara FBX Binary  \0";
const sections = new Set(["Objects", "Connections", "Takes"]);
const recordLimit = 2_000_000;
/** An object has its id, name and kind; a connection has its kind and two ids. */
const valuesKept = 3;
const lineLengthKept = 4096;

/** Every fault is an `UnreadableFile`. */
export function readFbxRecords(path: string, bytes: Buffer): FbxRecord[] {
  const records: FbxRecord[] = [];
  const isBinary = bytes.toString("latin1", 0, signature.length) === signature;
  for (const record of isBinary ? binaryRecords(new ByteReader(path, bytes)) : textRecords(path, bytes)) {
    if (records.push(record) > recordLimit) {
      throw new UnreadableFile(path, 1, "limit", `the model has more than the limit of ${recordLimit} records.`);
    }
  }
  return records;
}

function* binaryRecords(reader: ByteReader): Generator<FbxRecord> {
  reader.at = signature.length + 2;
  const hasLongOffsets = reader.uint32() >= 7500;
  const offset = (): number => (hasLongOffsets ? Number(reader.uint64()) : reader.uint32());

  /** Stops at each record's values, and moves to its end afterwards. A record that ends at 0 closes the list. */
  function* list(limit: number): Generator<{ name: string; valueCount: number; children: number; end: number }> {
    while (reader.at !== limit) {
      const end = offset();
      if (end === 0) return;
      const valueCount = offset();
      const valuesSize = offset();
      const name = reader.text(reader.uint8());
      const children = reader.at + valuesSize;
      if (end < children || end > limit) throw reader.damaged("a record lies outside the one that holds it");
      yield { name, valueCount, children, end };
      reader.at = end;
    }
  }

  for (const section of list(reader.bytes.length + 1)) {
    if (!sections.has(section.name)) continue;
    reader.at = section.children;
    for (const { name, valueCount } of list(section.end)) {
      yield { section: section.name, name, values: binaryValues(reader, Math.min(valueCount, valuesKept)) };
    }
  }
}

function binaryValues(reader: ByteReader, count: number): string[] {
  const values: string[] = [];
  while (values.length < count) {
    const type = reader.text(1);
    if (type === "L") values.push(reader.int64().toString());
    else if (type === "I") values.push(reader.int32().toString());
    // A binary file writes `Model::Door` as "Door", two control characters and "Model".
    else if (type === "S") values.push(reader.text(reader.uint32()).split("\0\x01", 2).reverse().join("::"));
    else break;
  }
  return values;
}

function* textRecords(path: string, bytes: Buffer): Generator<FbxRecord> {
  if (!bytes.subarray(0, 65_536).includes("FBXHeaderExtension:")) {
    // This names an empty file and a Git LFS pointer as such.
    if (bytes.length < 1024 && !bytes.includes(0)) YamlSource.decode(path, bytes);
    throw new UnreadableFile(path, 1, "damaged", "the file is not an FBX model.");
  }
  const source = new YamlSource(path, decodeLines(bytes));
  const { text } = source;
  let section = "";
  let depth = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const line = text.slice(start, end).trim();
    if (line === "" || line.startsWith(";")) continue;
    if (line === "}") {
      if (--depth < 0) throw source.fault(start, "this } closes nothing.", "damaged");
      continue;
    }
    const [, name, rest = ""] = depth < 2 ? (/^(\w+):(.*)/.exec(line.slice(0, lineLengthKept)) ?? []) : [];
    if (name && depth === 0) section = name;
    else if (name && sections.has(section)) {
      const values = [...rest.matchAll(/"([^"]*)"|[^\s,{"]+/g)].slice(0, valuesKept);
      yield { section, name, values: values.map(([bare, quoted]) => quoted?.replaceAll("&quot;", '"') ?? bare) };
    }
    if (line.endsWith("{")) depth++;
  }
  if (depth > 0) throw source.fault(text.length, "the model ends too early.", "damaged");
}
