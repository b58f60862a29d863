import { lastAtOrBefore } from "../yaml/source.ts";

export interface Span {
  start: number;
  end: number;
}

/** Its message finishes the sentence "The script is …". */
export class UnreadableScript extends Error {}

/** A string that nests deeper than this inside other strings is taken as text. */
const nestingLimit = 16;

/** A C# file, split into code, strings and directives. Line ends must be "\n". */
export class CSharpSource {
  /** The text at the same offsets, with spaces in place of comments, directives and the insides of literals. */
  readonly code: string;
  readonly strings: Span[] = [];
  readonly directives: Span[] = [];
  #lineStarts: number[] | undefined;

  constructor(readonly text: string) {
    const parts: string[] = [];
    const starts = /\/[/*]|[$@]{0,3}"|'(?:[^'\\\n]|\\.\w{0,8})'|#/g;
    let done = 0;
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const { 0: opening, index: start } = match;
      const end = this.#endOf(opening, start);
      if (opening.endsWith('"')) this.strings.push({ start, end });
      if (opening === "#") this.directives.push({ start, end });
      parts.push(text.slice(done, start), standInFor(opening, end - start));
      done = end;
      starts.lastIndex = end;
    }
    this.code = parts.join("") + text.slice(done);
  }

  /** Counted from 1. */
  lineAt(offset: number): number {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    return lastAtOrBefore(this.#lineStarts, offset, (start) => start) + 1;
  }

  /** The string literal that starts at this offset. */
  stringAt(offset: number): Span | undefined {
    const span = this.strings[lastAtOrBefore(this.strings, offset, ({ start }) => start)];
    return span?.start === offset ? span : undefined;
  }

  /** What a string literal says. The holes of an interpolated one stay as they are written. */
  valueOf({ start, end }: Span): string {
    const written = this.text.slice(start, end);
    const quote = written.indexOf('"');
    const inside = written.slice(quote + 1, -1);
    if (written.slice(0, quote).includes("@")) return inside.replaceAll('""', '"');
    return inside.includes("\\") ? unescapeText(inside) : inside;
  }

  isInterpolated({ start }: Span): boolean {
    return /^@?\$/.test(this.text.slice(start, start + 2));
  }

  #endOf(opening: string, start: number): number {
    const { text } = this;
    if (opening === "/*") return endAfter(text, "*/", start + 2);
    if (opening === "//" || opening === "#") return endAfter(text, "\n", start);
    if (opening.startsWith("'")) return start + opening.length;
    return endOfString(text, start + opening.length, opening, 0);
  }
}

/** Every literal becomes an ordinary string of spaces. */
function standInFor(opening: string, length: number): string {
  return /["']$/.test(opening) ? `${'"'.padEnd(length - 1)}"`.slice(0, length) : " ".repeat(length);
}

function endAfter(text: string, closing: string, from: number): number {
  const at = text.indexOf(closing, from);
  return at < 0 ? text.length : at + closing.length;
}

/** `from` is just past the opening quote. A string that is never closed ends with its line, or else with the file. */
function endOfString(text: string, from: number, opening: string, depth: number): number {
  const isVerbatim = opening.includes("@");
  if (!isVerbatim && text.startsWith('""', from)) return endAfter(text, '"""', from + 2);
  const hasHoles = opening.includes("$") && depth < nestingLimit;
  let braces = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === "\n" && !isVerbatim) return at;
    if (braces > 0) {
      if (character === "{") braces++;
      else if (character === "}") braces--;
      else if (character === "'" && text[at + 2] === "'") at += 2;
      else if (character === '"') at = endOfString(text, at + 1, text.slice(at - 1, at), depth + 1) - 1;
    } else if (character === "\\" && !isVerbatim) at++;
    else if (character === '"') {
      if (!isVerbatim || text[at + 1] !== '"') return at + 1;
      at++;
    } else if (character === "{" && hasHoles) {
      if (text[at + 1] === "{") at++;
      else braces = 1;
    }
  }
  return text.length;
}

const escapes: Record<string, string> = { 0: "\0", a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

export function unescapeText(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|x[\da-fA-F]{1,4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
  );
}

/** The code with spaces in place of these spans, which must be in order and must not overlap. */
export function blanked(code: string, spans: readonly Span[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of spans) {
    parts.push(code.slice(done, start), " ".repeat(end - start));
    done = end;
  }
  return parts.join("") + code.slice(done);
}
