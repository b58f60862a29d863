import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export type Jsonc = { value: unknown; lineOf(path: (string | number)[]): number } | { broken: string };

/** JSON with comments and trailing commas. `broken` gives the line and the cause. */
export function parseJsonc(text: string): Jsonc {
  const lineAt = (offset = 0): number => text.slice(0, offset).split("\n").length;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error !== undefined || tree === undefined) {
    return { broken: `line ${lineAt(error?.offset)}: ${error ? printParseErrorCode(error.error) : "it is empty"}.` };
  }
  const lineOf = (path: (string | number)[]): number =>
    lineAt((findNodeAtLocation(tree, [...path]) ?? findNodeAtLocation(tree, path.slice(0, -1)))?.offset);
  return { value: getNodeValue(tree), lineOf };
}
