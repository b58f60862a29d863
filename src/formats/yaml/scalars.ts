const escapes: Record<string, string> = {
  "0": "\0",
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
  e: "\x1b",
  N: "\x85",
  _: "\xa0",
  L: "\u2028",
  P: "\u2029",
};

/** One line break reads as a space; each further one as a line break. */
function fold(breaks: string): string {
  const count = breaks.split("\n").length - 1;
  if (count === 0) return breaks;
  return count === 1 ? " " : "\n".repeat(count - 1);
}

export function foldLines(raw: string): string {
  return raw.includes("\n") ? raw.replace(/[ \t\n]+/g, fold) : raw;
}

/** `raw` is what stands between the quotes. */
export function singleQuoted(raw: string): string {
  return foldLines(raw).replaceAll("''", "'");
}

export function doubleQuoted(raw: string): string {
  return raw.replace(/[ \t\n]+|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\n[ \t\n]*|.)/gs, (piece) => {
    if (piece[0] !== "\\") return fold(piece);
    const letter = piece.charAt(1);
    if (letter === "\n") return "\n".repeat(piece.split("\n").length - 2);
    if (piece.length === 2) return escapes[letter] ?? letter;
    const code = Number.parseInt(piece.slice(2), 16);
    return code > 0x10ffff ? "\ufffd" : String.fromCodePoint(code);
  });
}
