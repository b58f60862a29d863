import { sha256 } from "../../common/hashes.ts";
import { decodeLines, isLfsPointer, startsAsBinary } from "../../formats/yaml/index.ts";
import { formatOf } from "../../project/asset-types.ts";
import type { Changeset, FilePair } from "../../project/diff/changeset.ts";
import { compareVersions, mayHoldObjects } from "../../project/diff/compare-file.ts";
import { lineDiff } from "../../project/diff/line-diff.ts";
import { Pacer } from "../../project/index/pacer.ts";
import type { Finding } from "../../scene/diff/findings.ts";
import type { DiffReport } from "../../scene/diff/report.ts";
import { type FileFacts, type PageWish, ReportPage } from "./report-page.ts";

export interface ReportWish extends PageWish {
  /** Give a unified diff for each file that is not compared by object. */
  text?: boolean;
  unfold?: boolean;
  /** Give each file's whole hierarchy. */
  trees?: boolean;
}

const filesPerBatch = 200;

export async function buildReport(changeset: Changeset, wish: ReportWish, signal?: AbortSignal): Promise<DiffReport> {
  const { from, to, pairs, notes } = changeset;
  const page = new ReportPage(wish);
  const pacer = new Pacer(signal);
  const onlyFolded: FileFacts[] = [];
  for (let start = 0; start < pairs.length; start += filesPerBatch) {
    const batch = pairs.slice(start, start + filesPerBatch);
    await changeset.preload?.(batch.filter((pair) => needsReading(pair, wish)));
    for (const pair of batch) {
      if (pacer.due) await pacer.rest();
      const compared = comparePair(pair, changeset, wish);
      if (!compared) continue;
      const { facts, findings } = compared;
      // After an upgrade of Unity these are most files, and they would bury the real changes.
      if (facts.status === "modified" && facts.folded && findings.length === 0) onlyFolded.push(facts);
      else page.add(facts, findings);
    }
  }
  for (const facts of onlyFolded) page.add(facts, []);
  return { from, to, ...page.finish(), notes };
}

function needsReading({ path, from }: FilePair, { text }: ReportWish): boolean {
  return mayHoldObjects(path) || from !== undefined || (text === true && formatOf(path) !== "media");
}

/** Undefined if the two versions prove to be the same. */
function comparePair(
  pair: FilePair,
  { catalogs }: Changeset,
  wish: ReportWish,
): { facts: FileFacts; findings: readonly Finding[] } | undefined {
  const { path, from } = pair;
  const status = from ? "moved" : !pair.before ? "added" : pair.after ? "modified" : "deleted";
  const facts: FileFacts = { path, status, from };
  const listed = { facts, findings: [] };
  if (!needsReading(pair, wish)) return listed;
  const [old, fresh] = [pair.before?.(), pair.after?.()];
  if ((pair.before && !old) || (pair.after && !fresh)) {
    facts.notCompared = `the ${pair.before && !old ? "old" : "new"} version is no longer kept.`;
    return listed;
  }
  if (old && fresh && (from ? isSameContent(old, fresh) : old.equals(fresh))) return from ? listed : undefined;
  if (from) facts.edited = true;

  const before = old && { path: from ?? path, bytes: old, catalog: catalogs.before };
  const after = fresh && { path, bytes: fresh, catalog: catalogs.after };
  const comparison = compareVersions(before, after, wish);
  if (!comparison || "notCompared" in comparison) {
    facts.notCompared = comparison?.notCompared;
    if (wish.text) facts.diff = lineDiff(path, old, fresh);
    return listed;
  }
  const { findings, folded, versionFields } = comparison;
  if (Object.values(folded).some(Boolean)) facts.folded = folded;
  if (versionFields.length > 0) facts.versionFields = versionFields.slice(0, 100);
  if (wish.trees && findings.length > 0) facts.tree = comparison.tree();
  return { facts, findings };
}

/** Git may keep a file with other line ends than the disk has, or only as a pointer into LFS. */
function isSameContent(stored: Buffer, other: Buffer): boolean {
  if (stored.equals(other)) return true;
  if (startsAsBinary(stored)) return false;
  const text = decodeLines(stored);
  return isLfsPointer(text) ? text.includes(sha256(other)) : text === decodeLines(other);
}
