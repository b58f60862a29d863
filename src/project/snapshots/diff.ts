import { readFileSync } from "node:fs";
import type { Effect, FileDiff } from "../../common/effects.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { moreLine } from "../../common/more-lines.ts";
import { fileSizeLimit } from "../../formats/yaml/index.ts";
import { explained } from "../../scene/diff/findings.ts";
import { fileBody } from "../../scene/diff/text.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { noProject } from "../diff/catalog-at.ts";
import { compareVersions, mayHoldObjects } from "../diff/compare-file.ts";
import { largestDiffed, lineDiff, sizeSummary } from "../diff/line-diff.ts";
import { statOf } from "../files/disk.ts";
import { SnapshotStore } from "./snapshot-store.ts";

/** Bytes, the file that holds them, or null where there are none. */
export type Side = Buffer | { file: string } | null;

const mostChanges = 200;
const mostDetails = 8;

/** With no catalog, scripts and other assets are named by their GUIDs, and prefab instances are not looked into. */
export function diffOf(path: string, before: Side, after: Side, catalog: AssetCatalog = noProject): FileDiff {
  const sizes = [before, after].map((side) =>
    side === null ? 0 : "file" in side ? statOf(side.file)?.size : side.length,
  );
  if (sizes.includes(undefined)) return { path, diff: "Its snapshot is no longer kept." };
  const limit = mayHoldObjects(path) ? fileSizeLimit : largestDiffed;
  if (sizes.some((size = 0) => size > limit)) return { path, diff: sizeSummary("Too large to show", ...sizes) };
  const [old, fresh] = [before, after].map((side) =>
    side && "file" in side ? readFileSync(side.file) : (side ?? undefined),
  );
  const byObject = objectDiff(path, old, fresh, catalog);
  return { path, diff: lineDiff(path, old, fresh), ...(byObject && { byObject }) };
}

function objectDiff(path: string, old: Buffer | undefined, fresh: Buffer | undefined, catalog: AssetCatalog): string {
  if (!mayHoldObjects(path) || (old && fresh?.equals(old))) return "";
  const [before, after] = [old, fresh].map((bytes) => bytes && { path, bytes, catalog });
  // One write is small, and whoever made it is answerable for every field, so none is folded away.
  const comparison = compareVersions(before, after, { unfold: true });
  if (!comparison || "notCompared" in comparison) return "";
  const { findings, folded } = comparison;
  const changes = findings.slice(0, mostChanges).map((finding) => explained(finding, mostDetails));
  return [...fileBody({ changes, folded }), ...moreLine(findings.length - changes.length, { noun: "change" })].join(
    "\n",
  );
}

/** Undefined for an effect that is no write of a file, or whose new bytes were never known. */
export function diffOfEffect(folders: ProjectFolders, effect: Effect, catalog?: AssetCatalog): FileDiff | undefined {
  if (effect.kind !== "file" || effect.after === undefined || effect.after === "any") return undefined;
  const store = new SnapshotStore(folders);
  const side = (hash: string | null): Side => (hash === null ? null : { file: store.fileOf(hash) });
  return diffOf(effect.path, side(effect.before), side(effect.after), catalog);
}
