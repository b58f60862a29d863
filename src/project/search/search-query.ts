import { foldCase } from "../../common/asset-path.ts";

export interface Term {
  filter: "word" | "t" | "l" | "dir" | "ext" | "name" | "a";
  /** In folded case. */
  value: string;
  /** Written with "=" or "!", so that a part is not enough. */
  exact: boolean;
  negated: boolean;
}

export interface ParsedQuery {
  /** An asset must meet all terms of one alternative. */
  alternatives: Term[][];
  /** What only Unity Search can answer. */
  ignored: string[];
  /** The query starts with the prefix of a provider of other things than assets. */
  otherProvider?: string;
}

const filters = new Map<string, Term["filter"]>([
  ["t", "t"],
  ["l", "l"],
  ["dir", "dir"],
  ["ext", "ext"],
  ["name", "name"],
  ["a", "a"],
]);

/** The part of Unity Search's syntax that names and `.meta` files can answer. */
export function parseQuery(query: string): ParsedQuery {
  const otherProvider = /^\s*(h|m|set|store|pkg|log):/i.exec(query)?.[0].trim();
  const parsed: ParsedQuery = { alternatives: [[]], ignored: [], otherProvider };
  const text = query.replace(/^\s*(?:p|adb|find):/i, "");
  for (const [token] of text.matchAll(/(?:"[^"]*"?|[^\s"])+/g)) {
    if (/^(?:and|&&)$/i.test(token)) continue;
    if (/^(?:or|\|\|?)$/i.test(token)) {
      parsed.alternatives.push([]);
      continue;
    }
    const [, minus, bang, key, operator, rest = ""] =
      /^(-(?=.))?(!(?=.))?(?:([#@\w.]+)(!=|[<>]=?|[:=]))?(.*)$/s.exec(token) ?? [];
    const filter = key === undefined ? "word" : filters.get(key.toLowerCase());
    // Brackets group in a query and are common in names: "Cube (1)". Only around a filter are they surely a group.
    const isGroup = /^-?\(+[#@\w.]+[:=]/.test(token) || (key !== undefined && /^[^"(]*\)$/.test(rest));
    if (!filter || isGroup || /[<>]/.test(operator ?? "") || /^\+[a-z]/.test(token)) {
      parsed.ignored.push(token);
      continue;
    }
    const value = foldCase(rest.replaceAll('"', "").replaceAll("\\", "/"));
    const exact = bang !== undefined || operator?.endsWith("=") === true;
    const negated = (minus !== undefined) !== (operator === "!=");
    if (value !== "") parsed.alternatives.at(-1)?.push({ filter, value, exact, negated });
  }
  const filled = parsed.alternatives.filter((terms) => terms.length > 0);
  return { ...parsed, alternatives: filled.length > 0 ? filled : [[]] };
}

/** Whether the pieces between stars occur in this order. No regex, so no pattern can take long. */
export function matchesWildcards(text: string, pattern: string): boolean {
  const pieces = pattern.split("*");
  const last = pieces.pop() ?? "";
  let at = 0;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  // "*.mat" is an extension, and so must end the name.
  return last.startsWith(".") && pieces.length > 0 ? text.slice(at).endsWith(last) : text.includes(last, at);
}
