import { readFileSync } from "node:fs";
import { structuredPatch } from "diff";
import type { Effect, FileDiff } from "../../common/effects.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { statOf } from "../files/disk.ts";
import { textOf } from "../files/text-form.ts";
import { SnapshotStore } from "./snapshot-store.ts";

/** Bytes, the file that holds them, or null where there are none. */
export type Side = Buffer | { file: string } | null;

const largestDiffed = 8 * 2 ** 20;
const mostEdits = 3000;

export function diffOf(path: string, before: Side, after: Side): FileDiff {
  const sizes = [before, after].map((side) =>
    side === null ? 0 : "file" in side ? statOf(side.file)?.size : side.length,
  );
  if (sizes.includes(undefined)) return { path, diff: "Its snapshot is no longer kept." };
  const summary = (why: string): FileDiff => ({ path, diff: `${why}: ${sizes[0]} → ${sizes[1]} bytes.` });
  if (sizes.some((size = 0) => size > largestDiffed)) return summary("Too large to show");
  const [old, fresh] = [before, after].map((side) =>
    side === null ? "" : textOf("file" in side ? readFileSync(side.file) : side)?.replaceAll("\r\n", "\n"),
  );
  if (old === undefined || fresh === undefined) return summary("Not text");
  const hunks = before === null || after === null ? whole(old, fresh) : changed(old, fresh);
  if (hunks === undefined) return summary("Too many changes to show");
  if (hunks.length === 0) return summary(before === null || after === null ? "Empty" : "The same lines");
  const header = [
    `--- ${before === null ? "/dev/null" : `a/${path}`}`,
    `+++ ${after === null ? "/dev/null" : `b/${path}`}`,
  ];
  return { path, diff: header.concat(hunks).join("\n") };
}

/** Undefined for an effect that is no write of a file, or whose new bytes were never known. */
export function diffOfEffect(folders: ProjectFolders, effect: Effect): FileDiff | undefined {
  if (effect.kind !== "file" || effect.after === undefined || effect.after === "any") return undefined;
  const store = new SnapshotStore(folders);
  const side = (hash: string | null): Side => (hash === null ? null : { file: store.fileOf(hash) });
  return diffOf(effect.path, side(effect.before), side(effect.after));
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
