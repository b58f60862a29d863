import { itemsOf, referenceOf, textOf, type YamlMap, type YamlNode } from "./nodes.ts";
import { Parser } from "./parser.ts";
import type { YamlSource } from "./source.ts";
import type { Reference } from "./values.ts";

export const gameObjectClass = 1;
export const prefabInstanceClass = 1001;

const usualReference = / \{fileID: (-?\d{1,20})(?:, guid: (?!0{32})([\da-f]{32}),\s+type: \d)?\}\n/y;

/** One object of a scene, prefab or asset. Nothing below its type's name is read until it is asked for. */
export class UnityDocument {
  /** In a prefab instance: where in `body` its first and last override start. */
  #overrides: { first: number; last: number } | undefined;

  constructor(
    readonly source: YamlSource,
    /** Where its `---` line starts. */
    readonly offset: number,
    readonly classId: number,
    /** It is text, since it is a signed 64-bit number. */
    readonly fileId: string,
    /** A stripped document is only a placeholder for an object inside a prefab instance. */
    readonly stripped: boolean,
    readonly typeName: string,
    /** Where the line with its type's name ends. */
    readonly bodyOffset: number,
    readonly end: number,
    readonly indent: number,
  ) {}

  /** From the line break before its first field to its end. */
  get body(): string {
    return this.source.text.slice(this.bodyOffset, this.end);
  }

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

  text(name: string): string | undefined {
    return textOf(this.field(name));
  }

  reference(name: string, level = 1): Reference | undefined {
    const at = this.#valueStart(name, level);
    if (at < 0) return undefined;
    usualReference.lastIndex = at;
    const usual = usualReference.exec(this.body);
    if (usual?.[1]) return usual[2] ? { fileId: usual[1], guid: usual[2] } : { fileId: usual[1] };
    return referenceOf(this.#parserAt(at).valueOfKey(this.indent * level));
  }

  /** The fileIDs in a list of references, each bare or under one key, as in m_Children and m_Component. */
  localIds(name: string): string[] {
    return itemsOf(this.field(name)).flatMap((item) => {
      const reference = referenceOf(item) ?? (item.kind === "map" ? referenceOf(item.entries[0]?.value) : undefined);
      return reference?.fileId ?? [];
    });
  }

  /** The fileID in a field that points into this file, unless it is null. */
  localId(name: string, level = 1): string | undefined {
    const fileId = this.reference(name, level)?.fileId;
    return fileId === "0" ? undefined : fileId;
  }

  /** What follows a field's key on its line, unparsed, so it never throws. */
  lineOf(name: string): string | undefined {
    const at = this.#valueStart(name, 1);
    return at < 0 ? undefined : /^[^\n]*/.exec(this.body.slice(at))?.[0].trim();
  }

  /** The list item whose dash is at this index of `body`. */
  itemAt(dash: number): YamlNode {
    return this.#parserAt(dash).item(dash - this.body.lastIndexOf("\n", dash) - 1);
  }

  /** The last item, of any list at this level, that starts before an offset of the file's text. */
  itemBefore(offset: number, level: number): YamlNode | undefined {
    const lead = `\n${" ".repeat(this.indent * level)}`;
    const line = this.body.lastIndexOf(`${lead}- `, offset - this.bodyOffset);
    return line < 0 ? undefined : this.itemAt(line + lead.length);
  }

  #valueStart(name: string, level: number): number {
    const { body } = this;
    if (this.classId !== prefabInstanceClass) return this.#search(body, 0, name, level);
    this.#overrides ??= { first: body.indexOf("- target:"), last: body.lastIndexOf("- target:") };
    const { first, last } = this.#overrides;
    if (first < 0) return this.#search(body, 0, name, level);
    // Nearly all of a prefab instance is its list of overrides, which is skipped.
    const early = this.#search(body.slice(0, first), 0, name, level);
    return early >= 0 ? early : this.#search(body, last, name, level);
  }

  #search(body: string, from: number, name: string, level: number): number {
    const column = this.indent * level;
    for (let at = body.indexOf(name, from); at >= 0; at = body.indexOf(name, at + 1)) {
      const end = at + name.length;
      if (body[end] !== ":" || body[at - column - 1] !== "\n") continue;
      let before = at - 1;
      while (body[before] === " ") before--;
      if (before === at - column - 1) return end + 1;
    }
    return -1;
  }

  #parserAt(at: number): Parser {
    return new Parser(this.source, this.bodyOffset + at, this.end);
  }
}
