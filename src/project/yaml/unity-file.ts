import type { YamlMap } from "./nodes.ts";
import { Parser } from "./parser.ts";
import { lastAtOrBefore, YamlSource } from "./source.ts";
import { UnityDocument } from "./unity-document.ts";

const header = /--- +!u!(\d+) +&(-?\d{1,20})( +stripped)?\s*\n([^\s:]+):[ \t]*(?:\{\}[ \t]*)?(?=\n|$)(?:\s*\n( +))?/y;

/** A scene, prefab or asset, split into its documents. Every fault is an `UnreadableFile`. */
export class UnityFile {
  readonly documents: readonly UnityDocument[];
  #byFileId: Map<string, UnityDocument> | undefined;

  constructor(readonly source: YamlSource) {
    this.documents = split(source);
  }

  /** `path` is the name for messages, `file` the place on disk. */
  static read(path: string, file: string): UnityFile {
    return new UnityFile(YamlSource.read(path, file));
  }

  /** The first, should two documents have one fileID. */
  document(fileId: string): UnityDocument | undefined {
    this.#byFileId ??= new Map(this.documents.toReversed().map((document) => [document.fileId, document]));
    return this.#byFileId.get(fileId);
  }

  /** The document that holds this offset of `source.text`. */
  documentAt(offset: number): UnityDocument | undefined {
    return this.documents[lastAtOrBefore(this.documents, offset, (document) => document.offset)];
  }
}

/** A `.meta` file, or any other that is one map with no `--- !u!` line. */
export function parsePlainYaml(source: YamlSource): YamlMap {
  return new Parser(source, 0, source.text.length).wholeMap();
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
    header.lastIndex = start;
    const match = header.exec(text);
    if (!match) throw source.fault(start, "expected `--- !u!<class> &<fileID>` and a type's name on the next line.");
    const classId = Number(match[1]);
    // One string for each type, not for each document.
    if (typeNames.get(classId) !== match[4]) typeNames.set(classId, match[4] ?? "");
    const typeName = typeNames.get(classId) ?? "";
    const indent = match[5]?.length ?? 0;
    const bodyOffset = header.lastIndex - (indent ? indent + 1 : 0);
    const end = nextHeader(text, bodyOffset);
    if (!indent && /\S/.test(text.slice(bodyOffset, end)))
      throw source.fault(bodyOffset + 1, "an object's fields must be indented by spaces.");
    documents.push(
      new UnityDocument(source, start, classId, match[2] ?? "", !!match[3], typeName, bodyOffset, end, indent),
    );
    start = end;
  }
  return documents;
}

function nextHeader(text: string, from: number): number {
  // V8 finds a short text by its first character, and dashes are far rarer than line breaks.
  for (let at = text.indexOf("---", from); at >= 0; at = text.indexOf("---", at + 3)) {
    if (at === 0 || text[at - 1] === "\n") return at;
  }
  return text.length;
}
