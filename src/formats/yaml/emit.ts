import type { MapValue, YamlValue } from "./values.ts";

/** The ways in which Unity's versions and settings write the same value. */
export interface WriteStyle {
  /** A long `{…}` continues on the next line. `m_SerializeInlineMappingsOnOneLine` turns that off. */
  wrapsFlowMaps: boolean;
  /** A text that ends in `]` is quoted, as from Unity 6. */
  quotesBrackets: boolean;
}

const width = 80;

const escapes = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029'].map((char, at) => [char, '0abtnvfre"\\N_LP'[at]]),
);

/** Writes values as Unity does. `column` is where on its line the text will start. */
export class Emitter {
  text = "";

  constructor(
    private readonly style: WriteStyle,
    private column = 0,
  ) {}

  /** `key: value`, for a key that stands in column `indent`. The line is left open. */
  entry(key: string, value: YamlValue, indent: number): this {
    this.#scalar(key, indent, "key");
    this.#write(":");
    return this.afterKey(value, indent);
  }

  afterKey(value: YamlValue, indent: number): this {
    if (isInline(value)) this.#write(" ");
    else this.#newLine(value.kind === "list" ? indent : indent + 2);
    return this.value(value, value.kind === "list" ? indent : indent + 2);
  }

  /** `- value`, for a dash that stands in column `indent`. */
  item(value: YamlValue, indent: number): this {
    this.#write("- ");
    return this.value(value, indent + 2);
  }

  /** `indent` is that of the value's further lines. */
  value(value: YamlValue, indent: number, inFlow = false): this {
    if (value.kind === "scalar") this.#scalar(value.text, indent, inFlow ? "flow" : "block");
    else if (inFlow || isInline(value)) this.#flow(value, indent);
    else if (value.kind === "list") {
      for (const [at, item] of value.items.entries()) {
        if (at > 0) this.#newLine(indent);
        this.item(item, indent);
      }
    } else {
      for (const [at, entry] of value.entries.entries()) {
        if (at > 0) this.#newLine(indent);
        this.entry(entry.key, entry.value, indent);
      }
    }
    return this;
  }

  #flow(value: Exclude<YamlValue, { kind: "scalar" }>, indent: number): void {
    const entries = value.kind === "map" ? value.entries : value.items.map((item) => ({ key: undefined, value: item }));
    this.#write(value.kind === "map" ? "{" : "[");
    for (const [at, entry] of entries.entries()) {
      if (at > 0) this.#write(",");
      if (this.column > width && this.style.wrapsFlowMaps) this.#newLine(indent);
      else if (at > 0) this.#write(" ");
      if (entry.key !== undefined) {
        this.#scalar(entry.key, indent, "flow");
        this.#write(": ");
      }
      this.value(entry.value, indent + 2, true);
    }
    this.#write(value.kind === "map" ? "}" : "]");
  }

  #scalar(text: string, indent: number, place: "block" | "flow" | "key"): void {
    const wraps = place === "block" || (place === "flow" && text.includes(" ") && this.style.wrapsFlowMaps);
    if (/[^\n -~]| \n|\n /.test(text) || (place === "key" && text.includes("\n"))) {
      this.#doubleQuoted(text, indent, wraps);
    } else if (this.#needsQuotes(text, place)) {
      this.#write("'");
      this.#words(text.replaceAll("'", "''"), indent, wraps);
      this.#write("'");
    } else this.#words(text, indent, wraps);
  }

  #needsQuotes(text: string, place: "block" | "flow" | "key"): boolean {
    if (/^[ #,[\]{}&*!|>'"%@`]|^[-?:]( |$)|:( |$)| #| $|\n/.test(text)) return true;
    if (place === "flow") return /[,:?[\]{}]/.test(text);
    return place === "block" && text.endsWith("]") && this.style.quotesBrackets;
  }

  /**
   * A single space may become a line break. The text's own line break is written twice, since a lone one reads as a
   * space, and Unity goes on counting columns across it.
   */
  #words(text: string, indent: number, wraps: boolean): void {
    const pieces = text.split(/( +|\n+)/).filter(Boolean);
    for (const [at, piece] of pieces.entries()) {
      const isInner = at > 0 && at < pieces.length - 1;
      if (piece === " " && wraps && isInner && this.column >= width) this.#newLine(indent);
      else if (piece.startsWith("\n")) this.#write(`\n${piece}${at < pieces.length - 1 ? " ".repeat(indent) : ""}`);
      else this.#write(piece);
    }
  }

  #doubleQuoted(text: string, indent: number, wraps: boolean): void {
    const chars = [...text];
    this.#write('"');
    for (const [at, char] of chars.entries()) {
      const mayBreak = wraps && char === " " && at > 0 && at < chars.length - 1 && chars[at - 1] !== " ";
      if (mayBreak && this.column >= width) {
        this.#newLine(indent);
        if (chars[at + 1] === " ") this.#write("\\");
      } else this.#write(/[^ -~]|["\\]/.test(char) ? escaped(char) : char);
    }
    this.#write('"');
  }

  #newLine(indent: number): void {
    this.text += `\n${" ".repeat(indent)}`;
    this.column = indent;
  }

  #write(text: string): void {
    this.text += text;
    this.column += text.length;
  }
}

/** Whether it starts on the line of its key. */
export function isInline(value: YamlValue): boolean {
  if (value.kind === "scalar") return true;
  return value.kind === "list" ? value.items.length === 0 : value.flow || value.entries.length === 0;
}

export interface NewDocument {
  classId: number;
  fileId: string;
  typeName: string;
  stripped?: boolean;
  fields: MapValue;
}

export function emitDocument({ classId, fileId, typeName, stripped, fields }: NewDocument, style: WriteStyle): string {
  const body = new Emitter(style).entry(typeName, { ...fields, flow: false }, 0).text;
  return `--- !u!${classId} &${fileId}${stripped ? " stripped" : ""}\n${body}\n`;
}

/** A file's own text shows how it was last saved, and no file mixes two styles. Where it shows nothing, `usual` holds. */
export function styleOf(text: string, usual: WriteStyle): WriteStyle {
  // Each question searches the whole text, so it is asked only when a value depends on it.
  const shown = (yes: RegExp, no: RegExp): boolean | undefined => yes.test(text) || (no.test(text) ? false : undefined);
  let wraps: boolean | undefined;
  let quotes: boolean | undefined;
  return {
    get wrapsFlowMaps() {
      wraps ??= shown(/guid: \w{32},\n +type: \d\}/, /, type: \d\}(?<=.{90})/) ?? usual.wrapsFlowMaps;
      return wraps;
    },
    get quotesBrackets() {
      quotes ??= shown(/propertyPath: '.*\]'\n/, /propertyPath: \w.*\]\n/) ?? usual.quotesBrackets;
      return quotes;
    },
  };
}

/** What stands before a file's first document. */
export const fileHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

function escaped(char: string): string {
  const code = char.codePointAt(0) ?? 0;
  const [letter, digits] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${escapes.get(char) ?? letter + code.toString(16).toUpperCase().padStart(digits, "0")}`;
}
