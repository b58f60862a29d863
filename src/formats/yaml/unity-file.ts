import type { YamlMap } from "./nodes.ts";
import { Parser } from "./parser.ts";
import { YamlSource } from "./source.ts";
import { UnityDocument } from "./unity-document.ts";

const header = /--- +!u!(\d+) +&(-?\d{1,20})( +stripped)?\s*\n([^\s:]+):[ \t]*(?:\{\}[ \t]*)?(?=\n|$)(?:\s*\n( +))?/y;
const usualHeader = /--- !u!\d{1,9} &-?\d{1,20}\n\w+:(?=\n {2}\w)/y;

/** A scene, prefab or asset, split into its documents. Every fault is an `UnreadableFile`. */
export class UnityFile {
  readonly documents: readonly UnityDocument[];
  #byFileId: Map<string, UnityDocument> | undefined;
  #searchesLeft = 24;

  constructor(readonly source: YamlSource) {
    this.documents = split(source);
  }

  /** `path` is the name for messages, `file` the place on disk. */
  static read(path: string, file: string): UnityFile {
    return new UnityFile(YamlSource.read(path, file));
  }

  /** The first, should two documents have one fileID. */
  document(fileId: string): UnityDocument | undefined {
    // An edit asks for a few documents, and a search for each costs less than an index of all.
    if (this.#searchesLeft-- > 0) return this.documents.find((document) => document.fileId === fileId);
    this.#byFileId ??= new Map(this.documents.toReversed().map((document) => [document.fileId, document]));
    return this.#byFileId.get(fileId);
  }
}

/** A `.meta` file, or any other that is one map with no `--- !u!` line. */
export function parsePlainYaml(source: YamlSource): YamlMap {
  // Other YAML tools add these marks. They are replaced by spaces, so that offsets stay the same.
  const text = source.text.replace(/^(?:---|\.\.\.|%YAML .*)$/gm, (mark) => " ".repeat(mark.length));
  return new Parser(new YamlSource(source.path, text), 0, text.length).wholeMap();
}

function split(source: YamlSource): UnityDocument[] {
  const { text } = source;
  const documents: UnityDocument[] = [];
  let start = nextHeader(text, 0);
  const stray = /^(?![ \t]*(?:[%#]|$))/m.exec(text.slice(0, start));
  if (stray || start === text.length) {
    throw source.fault(stray?.index ?? 0, "expected an object's header, `--- !u!<class> &<fileID>`.");
  }
  const typeNames = new Map<number, string>();
  while (start < text.length) {
    const document = usualDocument(source, start, typeNames) ?? anyDocument(source, start);
    documents.push(document);
    start = document.end;
  }
  return documents;
}

/** A fast path for the header as Unity writes it. It allocates no match object, and shares the strings of type names. */
function usualDocument(source: YamlSource, start: number, typeNames: Map<number, string>): UnityDocument | undefined {
  const { text } = source;
  usualHeader.lastIndex = start;
  if (!usualHeader.test(text)) return undefined;
  const bodyOffset = usualHeader.lastIndex;
  let classId = 0;
  let at = start + "--- !u!".length;
  for (; text.charCodeAt(at) !== 32; at++) classId = classId * 10 + text.charCodeAt(at) - 48;
  const lineEnd = text.indexOf("\n", at);
  const written = text.slice(lineEnd + 1, bodyOffset - 1);
  let typeName = typeNames.get(classId);
  if (typeName !== written) {
    typeName = written;
    typeNames.set(classId, typeName);
  }
  const fileId = text.slice(at + " &".length, lineEnd);
  return new UnityDocument(
    source,
    start,
    classId,
    fileId,
    false,
    typeName,
    bodyOffset,
    nextHeader(text, bodyOffset),
    2,
  );
}

function anyDocument(source: YamlSource, start: number): UnityDocument {
  const { text } = source;
  header.lastIndex = start;
  const match = header.exec(text);
  if (!match) throw source.fault(start, "expected `--- !u!<class> &<fileID>` and a type's name on the next line.");
  const [, classId, fileId = "", stripped, typeName = "", spaces = ""] = match;
  const indent = spaces.length;
  const bodyOffset = header.lastIndex - (indent ? indent + 1 : 0);
  const end = nextHeader(text, bodyOffset);
  if (!indent && /\S/.test(text.slice(bodyOffset, end)))
    throw source.fault(bodyOffset + 1, "an object's fields must be indented by spaces.");
  return new UnityDocument(source, start, Number(classId), fileId, !!stripped, typeName, bodyOffset, end, indent);
}

function nextHeader(text: string, from: number): number {
  // V8 finds a short text by its first character, and dashes are far rarer than line breaks.
  for (let at = text.indexOf("---", from); at >= 0; at = text.indexOf("---", at + 3)) {
    if (at === 0 || text[at - 1] === "\n") return at;
  }
  return text.length;
}
