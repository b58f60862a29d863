import { isMeta } from "../../common/asset-path.ts";
import { binaryAsText, isSerializedFile } from "../../formats/binary/index.ts";
import { decodeLines, isLfsPointer, startsAsBinary, unlessUnreadable } from "../../formats/yaml/source.ts";
import { formatOf } from "../asset-types.ts";
import { findAnimationEvents } from "./animation-events.ts";
import { findDocuments } from "./document-table.ts";
import { findEventCalls } from "./event-calls.ts";
import { emptyFacts, type FileFacts, type Mentions } from "./file-facts.ts";
import { guidOffsets } from "./guid-tokens.ts";

const nullGuid = "0".repeat(32);
const newline = 10;
const space = 32;
const comma = 44;
const openBrace = 123;

const guidKey = Buffer.from("guid: ");
const instanceHeader = Buffer.from("--- !u!1001 ");
const overrideTarget = Buffer.from("\n    - target: ");
const sourceKey = Buffer.from("orrespondingSourceObject: ");
const oldSourceKey = Buffer.from("m_PrefabParentObject: ");
const removal = Buffer.from("\n    - ");

/**
 * Finds every GUID in a file, and keeps the offsets of the first `offsetsEach` uses of each. It accepts any bytes.
 * This is a fast path beside the parser, since the first index reads every asset. bench/fast-paths.bench.ts shows the
 * gain, and test/assets/fast-paths.test.ts holds it to the parser.
 */
export function scanFile(path: string, raw: Buffer, offsetsEach: number): FileFacts {
  const facts = emptyFacts();
  const head = raw.toString("latin1", 0, 100);
  const isBinary = !head.startsWith("%YAML") && startsAsBinary(raw);
  if (isBinary && !isSerializedFile(raw)) return { ...facts, unread: "binary" };
  if (isLfsPointer(head)) return { ...facts, unread: "a Git LFS pointer" };
  if (isBinary || /^(?:\xff\xfe|\xfe\xff)|\r[^\n]/.test(head)) facts.converted = true;
  const bytes = facts.converted ? converted(raw) : raw;
  if (isBinary && bytes.length === 0) return { ...emptyFacts(), unread: "binary" };
  if (formatOf(path) === "guidText" || /^\s*\{/.test(head)) {
    facts.plain = true;
    for (const offset of guidOffsets(bytes)) {
      const before = bytes.toString("latin1", Math.max(0, offset - 12), offset);
      if (/guid\W{1,8}$/i.test(before)) add(facts.strings, guidAt(bytes, offset), offset, offsetsEach);
    }
    return facts;
  }
  facts.documents = findDocuments(bytes);
  findGuids(bytes, facts, isMeta(path), offsetsEach);
  facts.calls = [
    ...findEventCalls(bytes, facts.documents),
    ...findAnimationEvents(bytes, facts.documents, isMeta(path)),
  ];
  return facts;
}

/** The file as UTF-8 with "\n" line ends. A binary file becomes the text that Unity would save, or nothing if it is damaged. */
export function converted(raw: Buffer): Buffer {
  if (isSerializedFile(raw)) return Buffer.from(unlessUnreadable(() => binaryAsText("", raw)) ?? "");
  return Buffer.from(decodeLines(raw));
}

function findGuids(bytes: Buffer, facts: FileFacts, inMeta: boolean, offsetsEach: number): void {
  const bookkeeping = new Map<string, number>();
  const { starts } = facts.documents;
  let lastBookkeeping = -1;
  let nextDocument = 0;
  let inInstance = false;
  for (const offset of guidOffsets(bytes)) {
    for (; nextDocument < starts.length && (starts[nextDocument] ?? 0) <= offset; nextDocument++) {
      inInstance = endsAt(bytes, (starts[nextDocument] ?? 0) + instanceHeader.length, instanceHeader);
    }
    const before = bytes[offset - guidKey.length - 1] ?? newline;
    const isReference = endsAt(bytes, offset, guidKey) && (before <= space || before === comma || before === openBrace);
    // A .meta file's own GUID starts a line, and its strings are ids of sprites.
    if (inMeta && (!isReference || before === newline)) continue;
    if (!isReference || !isBookkeeping(bytes, offset, inInstance)) {
      add(isReference ? facts.references : facts.strings, guidAt(bytes, offset), offset, offsetsEach);
    } else if (lastBookkeeping < 0 || !isSameGuid(bytes, offset, lastBookkeeping)) {
      lastBookkeeping = offset;
      bookkeeping.set(guidAt(bytes, offset), offset);
    }
  }
  for (const [guid, offset] of bookkeeping) if (!facts.references[guid]) add(facts.references, guid, offset, 1);
}

/** An instance names its source again in each override, removal and stripped document. Together they are one use. */
function isBookkeeping(bytes: Buffer, offset: number, inInstance: boolean): boolean {
  let brace = offset - 16;
  while (bytes[brace] !== openBrace) if (--brace < offset - 60) return false;
  if (endsAt(bytes, brace, overrideTarget) || endsAt(bytes, brace, removal)) return inInstance;
  return endsAt(bytes, brace, sourceKey) || endsAt(bytes, brace, oldSourceKey);
}

function add(mentions: Mentions, guid: string, offset: number, offsetsEach: number): void {
  const known = mentions[guid];
  if (!known) {
    if (guid !== nullGuid) mentions[guid] = [1, offset];
  } else if (++known[0] <= offsetsEach) known.push(offset);
}

function guidAt(bytes: Buffer, offset: number): string {
  return bytes.toString("latin1", offset, offset + 32).toLowerCase();
}

// These two stay in JavaScript: a call of Buffer.compare costs more than the comparison.
function endsAt(bytes: Buffer, end: number, ending: Buffer): boolean {
  const start = end - ending.length;
  for (let index = ending.length - 1; index >= 0; index--) if (bytes[start + index] !== ending[index]) return false;
  return true;
}

function isSameGuid(bytes: Buffer, first: number, second: number): boolean {
  for (let index = 0; index < 32; index++) if (bytes[first + index] !== bytes[second + index]) return false;
  return true;
}
