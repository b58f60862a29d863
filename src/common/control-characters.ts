import type { ErrorCode, ErrorReport } from "./errors.ts";
import { isRecord } from "./json.ts";

/** Stands for a name's own line break until the text is escaped. Unicode keeps this code point for such inner use. */
export const lineBreakInName = "\ufdd0";

/** What can steer a terminal, start a line, or reorder what a person reads. */
const controls = /(?![\n\t])[\p{Cc}\u2028-\u202e\u2066-\u2069\ufdd0]/gu;

/** The fields of a result that hold a name or a path. */
const nameField =
  /(?:name|path|file|folder|asset|scene|prefab|script|client|target|owner)$|^(?:from|to|what|why|summary|recovery|next|unchecked|notRevertible)$/i;
/** The strings of any other list are shown one to a line. */
const listOfTexts = /^(?:logs|output|entries)$/;
const deepest = 100;

/** The errors whose message quotes the lines of a compiler, a program or a plan. */
const quotesLines: readonly ErrorCode[] = [
  "CANCELLED",
  "CODE_FAILED",
  "COMPILE_FAILED",
  "EDITOR_DIED",
  "EDITOR_ERROR",
  "GIT_FAILED",
  "SAFE_MODE",
  "STEP_FAILED",
];

/** An error's message, to be shown. Most are one line, so a line break in one is part of a name, and is written out. */
export function messageText({ code, message }: Pick<ErrorReport, "code" | "message">): string {
  return quotesLines.includes(code) ? message : escapeLineBreaks(message);
}

export function escapeLineBreaks(text: string): string {
  return text.replace(/\r?\n/g, "\\n");
}

/** Writes control characters out, as in \u001b. Line ends and tabs stay. */
export function escapeControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(controls, (character) =>
      character === lineBreakInName ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/**
 * A result whose names hold no line break, so that none can forge a line of the text that is made from it. Pass that
 * text through `escapeControls`. Parts that hold no such name are not copied.
 */
export function markLineBreaks<T>(result: T): T;
export function markLineBreaks(result: unknown): unknown {
  function mark(value: unknown, field: string, isName: boolean, depth: number): unknown {
    if (typeof value === "string") return isName ? value.replaceAll("\n", lineBreakInName) : value;
    if (depth > deepest) return value;
    if (Array.isArray(value)) {
      const items = value.map((item) => mark(item, field, !listOfTexts.test(field), depth + 1));
      return items.some((item, index) => !Object.is(item, value[index])) ? items : value;
    }
    if (!isRecord(value)) return value;
    let copy = value;
    for (const [key, inner] of Object.entries(value)) {
      const marked = mark(
        inner,
        key,
        typeof inner === "string" && inner.includes("\n") && nameField.test(key),
        depth + 1,
      );
      if (!Object.is(marked, inner)) copy = { ...copy, [key]: marked };
    }
    return copy;
  }
  return mark(result, "", false, 0);
}
