import { hostname, userInfo } from "node:os";
import { basename } from "node:path";
import { orUndefined } from "../../common/errors.ts";
import { clip } from "../../common/text-budget.ts";
import { readEndpoint } from "../../link/endpoint.ts";
import { scratchFolder } from "./open-scenes.ts";

const longestText = 400;
const ownFolder = new RegExp(String.raw`(?<![\\/])${scratchFolder}/`, "g");
/** A path may hold spaces, so nobody can tell where it ends. The rest of its line goes with it. */
const fromFirstPath = /\S*[\\/].*/g;
const longNumbers = /[0-9a-f]{16,}/gi;

/** The words that tell whose project this is, or that open its Editor to somebody else. */
export function privateWordsOf(root: string): string[] {
  const user = orUndefined(() => userInfo().username);
  return [readEndpoint(root)?.token, basename(root), hostname(), user].filter((word) => word !== undefined);
}

/** An error's text as one line that can go into a public bug report. Files of the scratch folder keep their names. */
export function redact(text: string, privateWords: readonly string[]): string {
  const withoutPaths = text
    .slice(0, 10 * longestText)
    .replace(ownFolder, "")
    .replace(fromFirstPath, "<path>");
  const withoutWords = privateWords
    .filter((word) => word !== "")
    .reduce((rest, word) => rest.replace(wholeWord(word), "<private>"), withoutPaths);
  return clip(withoutWords.replace(longNumbers, "<hex>").replace(/\s+/g, " ").trim(), longestText);
}

function wholeWord(word: string): RegExp {
  return new RegExp(`(?<![a-z0-9])${word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?![a-z0-9])`, "gi");
}
