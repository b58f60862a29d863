import { itemsOf, type Reference, referenceOf, textOf, type YamlMap, type YamlNode } from "./nodes.ts";
import { Parser } from "./parser.ts";
import type { YamlSource } from "./source.ts";

const simpleText = / (\w(?:[^\n]*\S)?)\n( *)[^\s#]/y;
const simpleReference = / \{fileID: (-?\d{1,20})(?:, guid: ((?!0{32})[\da-f]{32}), type: \d)?\}\n/y;
const simpleItem = /\n {2}- (?:\w+: )?\{fileID: (-?\d{1,20})\}/y;
const simpleListEnd = /(?: \[\])?\n {2}\w/y;
const restOfLine = /[^\n]*/y;

/** One object of a scene, prefab or asset. Nothing below its type's name is read until it is asked for. */
export class UnityDocument {
  constructor(
    readonly source: YamlSource,
    /** Where its `---` line starts. */
    readonly offset: number,
    readonly classId: number,
    /** A signed 64-bit number, so text. */
    readonly fileId: string,
    /** It is only a handle on an object inside a prefab instance. */
    readonly stripped: boolean,
    readonly typeName: string,
    /** From the line break before its first field to its end. */
    private readonly body: string,
    private readonly bodyOffset: number,
    private readonly indent: number,
  ) {}

  get line(): number {
    return this.source.lineAt(this.offset);
  }

  /** All its fields. */
  parse(): YamlMap {
    return this.#parserAt(0).wholeMap();
  }

  /** One field, without reading the others. At `level` 2 it is the first such field of any top-level map. */
  field(name: string, level = 1): YamlNode | undefined {
    const at = this.#valueStart(name, level);
    return at < 0 ? undefined : this.#parserAt(at).valueOfKey(this.indent * level);
  }

  /** `textOf(field(name))`. Like the two below, it spares the parser for the form that Unity nearly always writes. */
  text(name: string): string | undefined {
    const at = this.#valueStart(name, 1);
    if (at < 0) return undefined;
    const simple = this.#match(simpleText, at);
    if (simple && simple[2]?.length === this.indent) return simple[1];
    return textOf(this.#parserAt(at).valueOfKey(this.indent));
  }

  /** `referenceOf(field(name))`. */
  reference(name: string): Reference | undefined {
    const at = this.#valueStart(name, 1);
    if (at < 0) return undefined;
    const [, fileId, guid] = this.#match(simpleReference, at) ?? [];
    if (fileId) return guid ? { fileId, guid } : { fileId };
    return referenceOf(this.#parserAt(at).valueOfKey(this.indent));
  }

  /** The fileIDs in a list of references, each bare or under one key, as in m_Children and m_Component. */
  localIds(name: string): string[] {
    const at = this.#valueStart(name, 1);
    if (at < 0) return [];
    const fileIds: string[] = [];
    let end = at;
    for (let item = this.#match(simpleItem, end); item?.[1]; item = this.#match(simpleItem, end)) {
      fileIds.push(item[1]);
      end = simpleItem.lastIndex;
    }
    if (this.#match(simpleListEnd, end)) return fileIds;
    return itemsOf(this.#parserAt(at).valueOfKey(this.indent)).flatMap((item) => {
      const reference = referenceOf(item) ?? (item.kind === "map" ? referenceOf(item.entries[0]?.value) : undefined);
      return reference?.fileId ?? [];
    });
  }

  /** The fileID in a field that points into this file, unless it is null. */
  localId(name: string): string | undefined {
    const fileId = this.reference(name)?.fileId;
    return fileId === "0" ? undefined : fileId;
  }

  /** What follows a field's key on its line, unparsed, so it never throws. */
  lineOf(name: string): string | undefined {
    const at = this.#valueStart(name, 1);
    return at < 0 ? undefined : this.#match(restOfLine, at)?.[0].trim();
  }

  /** Only those list items that start with `opening` and hold a match of the global regex. */
  itemsMatching(opening: string, pattern: RegExp): YamlNode[] {
    const items: YamlNode[] = [];
    for (const match of this.body.matchAll(pattern)) {
      const dash = this.body.lastIndexOf(opening, match.index);
      if (dash < 0) break;
      items.push(this.#parserAt(dash).item(dash - this.body.lastIndexOf("\n", dash) - 1));
    }
    return items;
  }

  #valueStart(name: string, level: number): number {
    const { body } = this;
    const column = this.indent * level;
    for (let at = body.indexOf(name); at >= 0; at = body.indexOf(name, at + 1)) {
      const end = at + name.length;
      if (body[end] !== ":" || body[at - column - 1] !== "\n") continue;
      let before = at - 1;
      while (body[before] === " ") before--;
      if (before === at - column - 1) return end + 1;
    }
    return -1;
  }

  #match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.body);
  }

  #parserAt(at: number): Parser {
    return new Parser(this.source, this.bodyOffset + at, this.bodyOffset + this.body.length);
  }
}
