import { structuredPatch } from "diff";
import { textOf } from "../files/text-form.ts";

export const largestDiffed = 8 * 2 ** 20;
const mostEdits = 3000;

/** A unified diff, or a sentence that says why there is none. Undefined stands for a file that is not there. */
export function lineDiff(path: string, before: Buffer | undefined, after: Buffer | undefined): string {
  const summary = (why: string): string => sizeSummary(why, before?.length, after?.length);
  if ([before, after].some((bytes) => (bytes?.length ?? 0) > largestDiffed)) return summary("Too large to show");
  const [old, fresh] = [before, after].map((bytes) => (bytes ? textOf(bytes)?.replaceAll("\r\n", "\n") : ""));
  if (old === undefined || fresh === undefined) return summary("Not text");
  const hunks = before && after ? changed(old, fresh) : whole(old, fresh);
  if (hunks === undefined) return summary("Too many changes to show");
  if (hunks.length === 0) return summary(before && after ? "The same lines" : "Empty");
  const header = [`--- ${before ? `a/${path}` : "/dev/null"}`, `+++ ${after ? `b/${path}` : "/dev/null"}`];
  return header.concat(hunks).join("\n");
}

export function sizeSummary(why: string, before = 0, after = 0): string {
  return `${why}: ${before} → ${after} bytes.`;
}

function changed(old: string, fresh: string): string[] | undefined {
  return structuredPatch("", "", old, fresh, "", "", { context: 2, maxEditLength: mostEdits })?.hunks.flatMap(
    (hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines],
  );
}

/** A file that is made or deleted needs no search for edits, however long it is. */
function whole(old: string, fresh: string): string[] {
  if (old + fresh === "") return [];
  const lines = (old + fresh).replace(/\n$/, "").split("\n");
  const range = old === "" ? `-0,0 +1,${lines.length}` : `-1,${lines.length} +0,0`;
  return [`@@ ${range} @@`, ...lines.map((line) => (old === "" ? "+" : "-") + line)];
}
