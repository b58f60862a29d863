/** A type as it is written, taken apart. */
export type TypeName =
  | { kind: "named"; segments: Segment[]; isGlobal: boolean }
  | { kind: "array"; element: TypeName }
  /** A tuple, a pointer, a nullable type or an array of several dimensions. Unity saves none of them. */
  | { kind: "other"; text: string };

export interface Segment {
  name: string;
  typeArguments: TypeName[];
}

const lengthLimit = 1000;

/** `text` has no spaces. */
export function parseTypeName(text: string): TypeName {
  if (text.length > lengthLimit) return { kind: "other", text };
  if (text.endsWith("[]")) return { kind: "array", element: parseTypeName(text.slice(0, -2)) };
  if (text.startsWith("(") || /[\]*?]$/.test(text)) return { kind: "other", text };
  const isGlobal = text.startsWith("global::");
  const segments = splitOutsideBrackets(text.replace(/^\w+::/, ""), ".").map((segment) => {
    const open = segment.indexOf("<");
    if (open < 0) return { name: segment, typeArguments: [] };
    const typeArguments = splitOutsideBrackets(segment.slice(open + 1, -1), ",").map(parseTypeName);
    return { name: segment.slice(0, open), typeArguments };
  });
  return { kind: "named", segments, isGlobal };
}

function splitOutsideBrackets(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("<([".includes(character)) depth++;
    else if (">)]".includes(character)) depth--;
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts;
}
