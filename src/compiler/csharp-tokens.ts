export interface Token {
  /** A whole literal, a word, a number, "=>" or "==", or one other character. */
  text: string;
  start: number;
  end: number;
}

/** What C# takes for the end of a line. */
export const lineBreak = /\r\n|[\n\r\u0085\u2028\u2029]/g;

const skipped = /\s+|(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$)/y;
const stringOpening = /(?:\$@?|@\$?)?"/y;
const other = /'(?:\\.|[^\\'\n])*'|@?[\p{L}\p{N}\p{M}_]+|=[=>]|[\s\S]/uy;
const deepestInterpolation = 64;

function matchAt(pattern: RegExp, code: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(code)?.[0];
}

/** Enough of C# to tell code from comments, directives and literals. What is malformed is left to the compiler. */
export function tokenize(code: string): Token[] {
  const tokens: Token[] = [];
  for (let token = tokenAt(code, 0, 0); token !== undefined; token = tokenAt(code, token.end, 0)) tokens.push(token);
  return tokens;
}

function tokenAt(code: string, from: number, depth: number): Token | undefined {
  let start = from;
  for (let gap = matchAt(skipped, code, start); gap; gap = matchAt(skipped, code, start)) start += gap.length;
  if (start >= code.length) return undefined;
  const opening = matchAt(stringOpening, code, start);
  const end = opening
    ? endOfString(code, start + opening.length, opening, depth)
    : start + (matchAt(other, code, start)?.length ?? 1);
  return { text: code.slice(start, end), start, end };
}

function endOfString(code: string, from: number, opening: string, depth: number): number {
  const verbatim = opening.includes("@");
  const interpolated = opening.includes("$") && depth < deepestInterpolation;
  let at = from;
  while (at < code.length) {
    const [character, next] = [code[at], code[at + 1]];
    const escapes = verbatim ? character === '"' && next === '"' : character === "\\";
    if (escapes || (interpolated && character === "{" && next === "{")) at += 2;
    else if (character === '"' || (character === "\n" && !verbatim)) return at + 1;
    else at = interpolated && character === "{" ? endOfHole(code, at + 1, depth + 1) : at + 1;
  }
  return code.length;
}

function endOfHole(code: string, from: number, depth: number): number {
  let open = 0;
  for (let token = tokenAt(code, from, depth); token !== undefined; token = tokenAt(code, token.end, depth)) {
    // A format follows, such as "#.0", which is no code.
    if (open === 0 && token.text === ":") return code.indexOf("}", token.end) + 1 || code.length;
    open += nesting(token);
    if (open < 0) return token.end;
  }
  return code.length;
}

/** 1 for an opening bracket, -1 for a closing one. */
export function nesting({ text }: Token): number {
  return text === "(" || text === "[" || text === "{" ? 1 : text === ")" || text === "]" || text === "}" ? -1 : 0;
}
