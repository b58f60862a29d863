import type { YamlEntry, YamlList, YamlMap, YamlNode, YamlScalar } from "./nodes.ts";
import { doubleQuoted, foldLines, singleQuoted } from "./scalars.ts";
import type { YamlSource } from "./source.ts";

/** Unity itself serializes about 10 levels. */
const nestingLimit = 128;

const tab = 9;
const newline = 10;
const space = 32;
const doubleQuote = 34;
const hash = 35;
const singleQuote = 39;
const comma = 44;
const dash = 45;
const colon = 58;
const openList = 91;
const backslash = 92;
const closeList = 93;
const openMap = 123;
const closeMap = 125;

/**
 * Reads the YAML that Unity writes, between two offsets of a file. It differs from the standard where Unity does:
 * keys may repeat or be empty, a closing quote may stand in column 0, and there are no anchors, tags or typed scalars.
 */
export class Parser {
  readonly #text: string;
  #at: number;
  #depth = 0;
  /** After a block value: the column of the next line's content, where `#at` then is; -1 at the end. */
  #column = 0;

  constructor(
    private readonly source: YamlSource,
    start: number,
    private readonly end: number,
  ) {
    this.#text = source.text;
    this.#at = start;
  }

  /** From the start of a line: a map that runs to the end. */
  wholeMap(): YamlMap {
    this.#seekContent();
    if (this.#column < 0) return { kind: "map", offset: this.#at, end: this.#at, flow: false, entries: [] };
    const map = this.#blockMap(this.#column);
    if (this.#column >= 0) throw this.#fault("this line is indented less than the fields before it.");
    return map;
  }

  /** From just after the colon of a key that stands in column `indent`. */
  valueOfKey(indent: number): YamlNode {
    this.#skipSpaces();
    const offset = this.#at;
    if (!this.#atLineEnd()) return this.#inline(indent);
    this.#finishLine();
    if (this.#column === indent && this.#atDash()) return this.#blockList(indent);
    return this.#column > indent ? this.#block(this.#column, indent) : scalar(offset, offset, "", false);
  }

  /** From the dash of a list item that stands in column `indent`. */
  item(indent: number): YamlNode {
    const dashAt = this.#at++;
    this.#skipSpaces();
    const offset = this.#at;
    if (!this.#atLineEnd()) return this.#block(indent + offset - dashAt, indent);
    this.#finishLine();
    return this.#column > indent ? this.#block(this.#column, indent) : scalar(offset, offset, "", false);
  }

  #block(column: number, parentIndent: number): YamlNode {
    if (this.#atDash()) return this.#blockList(column);
    return this.#keyEnd() >= 0 ? this.#blockMap(column) : this.#inline(parentIndent);
  }

  #blockMap(indent: number): YamlMap {
    const map: YamlMap = { kind: "map", offset: this.#enter(), end: 0, flow: false, entries: [] };
    do {
      const keyOffset = this.#at;
      const keyEnd = this.#atDash() ? -1 : this.#keyEnd();
      if (keyEnd < 0) throw this.#fault("expected `key: value` on this line.");
      const key = this.#atQuote() ? this.#quoted().text : this.#text.slice(this.#at, keyEnd).trimEnd();
      this.#at = keyEnd + 1;
      const value = this.valueOfKey(indent);
      map.entries.push({ key, keyOffset, value });
      map.end = value.end;
    } while (this.#column === indent);
    this.#leave(indent);
    return map;
  }

  #blockList(indent: number): YamlList {
    const list: YamlList = { kind: "list", offset: this.#enter(), end: 0, flow: false, items: [] };
    do {
      const item = this.item(indent);
      list.items.push(item);
      list.end = item.end;
    } while (this.#column === indent && this.#atDash());
    this.#leave(indent);
    return list;
  }

  #inline(indent: number): YamlNode {
    const first = this.#code();
    if (first !== openMap && first !== openList && !this.#atQuote()) return this.#plain(indent);
    const node = this.#flow();
    this.#skipSpaces();
    if (!this.#atLineEnd()) throw this.#fault("unexpected text after a closing quote or bracket.");
    this.#finishLine();
    return node;
  }

  #plain(indent: number): YamlScalar {
    const start = this.#at;
    let stop = this.#finishLine();
    while (this.#column > indent) {
      if (this.#keyEnd() >= 0) throw this.#fault("this key is indented under a line that already has a value.");
      stop = this.#finishLine();
    }
    return this.#plainText(start, stop);
  }

  #plainText(start: number, end: number): YamlScalar {
    let stop = end;
    while (stop > start && isBlank(this.#text.charCodeAt(stop - 1))) stop--;
    return scalar(start, stop, foldLines(this.#text.slice(start, stop)), false);
  }

  #flow(isKey = false): YamlNode {
    const first = this.#code();
    if (first === openMap) return this.#flowMap();
    if (first === openList) return this.#flowList();
    if (this.#atQuote()) return this.#quoted();
    const start = this.#at;
    for (; this.#at < this.end; this.#at++) {
      const code = this.#text.charCodeAt(this.#at);
      if (code === comma || code === closeMap || code === closeList) break;
      // A colon that ends a value means that the bracket before it was never closed.
      if (code === colon && (isKey || isBlank(this.#text.charCodeAt(this.#at + 1)))) break;
    }
    return this.#plainText(start, this.#at);
  }

  #flowMap(): YamlMap {
    const offset = this.#enter();
    const entries: YamlEntry[] = [];
    while (this.#nextInFlow(offset, closeMap)) {
      const key = this.#flow(true);
      this.#skipBlanks();
      if (key.kind !== "scalar" || this.#code() !== colon) throw this.#fault("expected `key: value` in {…}.", offset);
      this.#at++;
      this.#skipBlanks();
      entries.push({ key: key.text, keyOffset: key.offset, value: this.#flow() });
    }
    return { kind: "map", offset, end: this.#at, flow: true, entries };
  }

  #flowList(): YamlList {
    const offset = this.#enter();
    const items: YamlNode[] = [];
    while (this.#nextInFlow(offset, closeList)) items.push(this.#flow());
    return { kind: "list", offset, end: this.#at, flow: true, items };
  }

  /** Steps over the opening bracket or a comma, and says whether an element follows. */
  #nextInFlow(opening: number, closer: number): boolean {
    this.#skipBlanks();
    if (this.#at === opening || this.#code() === comma) {
      this.#at++;
      this.#skipBlanks();
      if (this.#code() !== closer && this.#at < this.end) return true;
    }
    if (this.#code() !== closer) throw this.#fault(`this ${this.#text[opening]} is never closed.`, opening);
    this.#at++;
    this.#depth--;
    return false;
  }

  #quoted(): YamlScalar {
    const start = this.#at;
    const closing = this.#closingQuote();
    if (closing < 0) throw this.#fault("this quote is never closed.");
    const raw = this.#text.slice(start + 1, closing);
    const text = this.#code() === singleQuote ? singleQuoted(raw) : doubleQuoted(raw);
    this.#at = closing + 1;
    return scalar(start, this.#at, text, true);
  }

  #closingQuote(): number {
    const quote = this.#code();
    for (let at = this.#at + 1; at < this.end; at++) {
      const code = this.#text.charCodeAt(at);
      if (quote === doubleQuote && code === backslash) at++;
      else if (code === quote) {
        if (quote === doubleQuote || this.#text.charCodeAt(at + 1) !== quote) return at;
        at++;
      }
    }
    return -1;
  }

  /** Where the colon is if a key starts here, else -1. */
  #keyEnd(): number {
    const first = this.#code();
    if (first === openMap || first === openList) return -1;
    if (this.#atQuote()) {
      const after = this.#closingQuote() + 1;
      return after > 0 && this.#isKeyColon(after) ? after : -1;
    }
    for (let at = this.#at; at < this.end; at++) {
      const code = this.#text.charCodeAt(at);
      if (code === newline) break;
      if (code === colon && this.#isKeyColon(at)) return at;
    }
    return -1;
  }

  #isKeyColon(at: number): boolean {
    return this.#text.charCodeAt(at) === colon && (at + 1 >= this.end || isBlank(this.#text.charCodeAt(at + 1)));
  }

  /** Moves to the next content, and returns where the line that it left ends. */
  #finishLine(): number {
    const found = this.#text.indexOf("\n", this.#at);
    const lineEnd = found < 0 || found > this.end ? this.end : found;
    this.#at = lineEnd + 1;
    this.#seekContent();
    return lineEnd;
  }

  #seekContent(): void {
    while (this.#at < this.end) {
      const lineStart = this.#at;
      while (this.#code() === space) this.#at++;
      const indented = this.#at;
      this.#skipSpaces();
      if (!this.#atLineEnd() && this.#code() !== hash) {
        if (this.#at > indented) throw this.#fault("this line is indented with a tab; YAML needs spaces.");
        this.#column = indented - lineStart;
        return;
      }
      while (!this.#atLineEnd()) this.#at++;
      this.#at++;
    }
    this.#at = this.end;
    this.#column = -1;
  }

  #enter(): number {
    if (++this.#depth <= nestingLimit) return this.#at;
    throw this.source.fault(this.#at, `values are nested deeper than the limit of ${nestingLimit} levels.`, "limit");
  }

  #leave(indent: number): void {
    this.#depth--;
    if (this.#column > indent) throw this.#fault("this line's indentation matches no field above it.");
  }

  #code(): number {
    return this.#at < this.end ? this.#text.charCodeAt(this.#at) : newline;
  }

  #atLineEnd(): boolean {
    return this.#code() === newline;
  }

  #atQuote(): boolean {
    const code = this.#code();
    return code === singleQuote || code === doubleQuote;
  }

  #atDash(): boolean {
    return this.#code() === dash && (this.#at + 1 >= this.end || isBlank(this.#text.charCodeAt(this.#at + 1)));
  }

  #skipSpaces(): void {
    for (let code = this.#code(); code === space || code === tab; code = this.#code()) this.#at++;
  }

  #skipBlanks(): void {
    while (this.#at < this.end && isBlank(this.#text.charCodeAt(this.#at))) this.#at++;
  }

  #fault(reason: string, offset = this.#at): Error {
    return this.source.fault(offset, reason);
  }
}

function isBlank(code: number): boolean {
  return code === space || code === newline || code === tab;
}

function scalar(offset: number, end: number, text: string, quoted: boolean): YamlScalar {
  return { kind: "scalar", offset, end, text, quoted };
}
