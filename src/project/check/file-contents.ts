import { isMeta } from "../../common/asset-path.ts";
import { systemCode } from "../../common/errors.ts";
import { decodeTextOrBinary, isSerializedFile } from "../../formats/binary/index.ts";
import {
  decodeLines,
  detached,
  fileSizeLimit,
  isLfsPointer,
  mergeConflictLine,
  readBytes,
  startsAsBinary,
  startsAsYaml,
  UnityFile,
  UnreadableFile,
  unlessUnreadable,
  YamlSource,
} from "../../formats/yaml/index.ts";
import { parseMeta } from "../../formats/yaml/meta.ts";
import { formatOf } from "../asset-types.ts";
import type { Entry } from "../index/file-tree.ts";
import { guidInMetaText, mayHoldReferences } from "../index/meta-file.ts";
import type { Fault } from "./fault.ts";
import { type AssetLink, LinkCollector } from "./link-collector.ts";
import { type AnimationEvent, animationEventsIn, type FileObjects, ObjectCollector } from "./object-collector.ts";

/** What the check needs of one file. It does not depend on any other file. */
export interface FileContents {
  fault?: Fault;
  unread?: string;
  /** Its lines are then those of a text that is nowhere on disk. */
  isBinary?: boolean;
  links: readonly AssetLink[];
  /** Set only for a Unity file that could be read. */
  objects?: FileObjects;
  animationEvents?: readonly AnimationEvent[];
}

/** The largest size that Git LFS allows a pointer. */
const pointerLimit = 1024;
const sourceSizeLimit = 16 * 2 ** 20;
const nothing: FileContents = { links: [] };

const known = new WeakMap<Entry, FileContents>();

export function contentsOf(entry: Entry): FileContents {
  if (entry.isFolder) return nothing;
  let contents = known.get(entry);
  try {
    contents ??= read(entry);
  } catch (error) {
    if (!(error instanceof UnreadableFile)) {
      const code = systemCode(error);
      if (code === undefined) throw error;
      return { links: [], fault: { kind: "unreadable", path: entry.path, text: `can't be opened (${code}).` } };
    }
    contents = contentsOfFault(error);
  }
  known.set(entry, contents);
  return contents;
}

function contentsOfFault({ path, line, kind, reason }: UnreadableFile): FileContents {
  if (kind === "json" && !isMeta(path)) return nothing;
  if ((kind === "binary" || kind === "empty") && !isMeta(path)) return { links: [], unread: kind };
  const findingKind =
    kind === "merge-conflict" ? "mergeConflict" : kind === "lfs-pointer" ? "lfsPointer" : "unreadable";
  return { links: [], fault: { kind: findingKind, path, line, text: reason } };
}

function read(entry: Entry): FileContents {
  const { path, file, size } = entry;
  const format = formatOf(path);
  if (!isMeta(path) && format !== "serialized" && (format || !startsAsYaml(file))) {
    const isText =
      format !== "media" && size <= sourceSizeLimit && !startsAsBinary(readBytes(file, Math.min(size, 8000)));
    const text = isText || size < pointerLimit ? decodeLines(readBytes(file, size)) : "";
    // A lone marker in a text may be a heading's underline or a quotation.
    const conflicted = /^(?:={7}|==== YOURS.*)$/m.test(text) && mergeConflictLine(text) !== undefined;
    // This throws the same faults as for a scene.
    if (isLfsPointer(text) || conflicted) YamlSource.decode(path, Buffer.from(text));
    return nothing;
  }
  if (size > fileSizeLimit) return { links: [], unread: `over ${fileSizeLimit / 2 ** 20} MiB` };
  const bytes = readBytes(file, size);
  if (isMeta(path)) return readImportSettings(YamlSource.decode(path, bytes));
  if (isSerializedFile(bytes)) return readBinary(path, bytes);
  const source = YamlSource.decode(path, bytes);
  // Packages keep settings of their own formats under this extension.
  if (path.startsWith("ProjectSettings/") && !source.text.includes("--- !u!")) return nothing;
  return readDocuments(new UnityFile(source));
}

/** Unity's binary form has many versions, so a file that can't be decoded is unread, and not called damaged. */
function readBinary(path: string, bytes: Buffer): FileContents {
  const contents = unlessUnreadable(() => readDocuments(new UnityFile(decodeTextOrBinary(path, bytes))));
  return contents ? { ...contents, isBinary: true } : { links: [], unread: "binary" };
}

function readImportSettings(source: YamlSource): FileContents {
  if (!mayHoldReferences(source.text) && !source.text.includes("functionName:")) return checkSyntax(source);
  const settings = parseMeta(source);
  const links = new LinkCollector(source);
  links.addAll(settings);
  return { links: links.links(), animationEvents: animationEventsIn(source, settings) };
}

/** Unity may still take the GUID from a `.meta` whose settings are damaged, so that is only a warning. */
function checkSyntax(source: YamlSource): FileContents {
  try {
    if (guidInMetaText(source.text)) parseMeta(source);
    return nothing;
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const { path, line, reason } = error;
    return { links: [], fault: { kind: "unreadable", severity: "warning", path, line, text: reason } };
  }
}

function readDocuments(file: UnityFile): FileContents {
  const links = new LinkCollector(file.source);
  links.fileIds = new Set(file.documents.map(({ fileId }) => detached(fileId)));
  const collector = new ObjectCollector(file, links.fileIds);
  const animationEvents: AnimationEvent[] = [];
  for (const document of file.documents) {
    // A stripped document repeats what its source says, and the source is checked itself.
    if (document.stripped) continue;
    const fields = document.parse();
    links.addDocument(document, fields);
    collector.addDocument(document, fields);
    if (document.typeName !== "AnimationClip") continue;
    for (const event of animationEventsIn(file.source, document.field("m_Events"))) animationEvents.push(event);
  }
  return { links: links.links(), objects: collector.objects, animationEvents };
}
