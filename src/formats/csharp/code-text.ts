import type { CSharpSource } from "./source.ts";

/** A call of `Resources.Load`, `LoadAll` or `LoadAsync`. */
export interface ResourceLoad {
  line: number;
  /** The path below a Resources folder, or as much of its start as is written in the call. */
  path: string;
  /** The code computes the rest of the path. */
  isComputed: boolean;
  /** It loads everything at or below the path. */
  isAll: boolean;
}

export const identifiers = /[\p{L}_][\p{L}\p{N}_]*/gu;

/** Each identifier once. The holes of interpolated strings count as code, and comments don't. */
export function identifiersIn(source: CSharpSource): Set<string> {
  const holes = source.strings
    .filter((span) => source.isInterpolated(span))
    .map((span) => holesOf(source.valueOf(span)));
  return new Set(`${withoutImports(source.code)} ${holes.join(" ")}`.match(identifiers));
}

/** The names in `using A.B;` are namespaces, however like a class's they look. Offsets stay as they are. */
export function withoutImports(code: string): string {
  return code.replace(/\busing [\w.]{1,300};/g, (directive) => " ".repeat(directive.length));
}

export function holesOf(interpolated: string): string {
  return interpolated.match(/\{[^{}]*/g)?.join(" ") ?? "";
}

export function resourceLoadsIn(source: CSharpSource): ResourceLoad[] {
  const calls = source.code.matchAll(/\bResources\s*\.\s*Load(All|Async)?\s*(?:<[^();]{0,200}>\s*)?\(\s*/g);
  return Array.from(calls, ({ 0: opening, 1: variant, index }) => {
    const call = { line: source.lineAt(index), isAll: variant === "All" };
    const span = source.stringAt(index + opening.length);
    if (!span) return { ...call, path: "", isComputed: true };
    const value = source.valueOf(span);
    const path = source.isInterpolated(span) ? (value.split("{", 1)[0] ?? "") : value;
    const endsArgument = /\s*[,)]/y;
    endsArgument.lastIndex = span.end;
    return { ...call, path, isComputed: path !== value || !endsArgument.test(source.code) };
  });
}
