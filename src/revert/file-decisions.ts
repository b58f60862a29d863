import { isMeta, isWithin, withoutMeta } from "../common/asset-path.ts";
import { isTemporaryName } from "../common/atomic-write.ts";
import type { EffectOf } from "../common/effects.ts";
import { realPathOf } from "../project/files/confine.ts";
import type { ProjectRun } from "./project-run.ts";

export type DiskEffect = EffectOf<"file" | "folder">;
type Write = EffectOf<"file">;
type Decisions = ReadonlyMap<string, FileDecision>;

/** What a revert does to one path. */
export interface FileDecision {
  path: string;
  action: "restore" | "remove" | "makeFolder" | "removeFolder" | "none";
  /** The hash that is there now, and the one to put there. */
  current: string | null;
  target: string | null;
  /** The effects that count as reverted once the action is done. */
  undone: DiskEffect[];
  kept: DiskEffect[];
  /** Why some effects are kept. A .meta that stays with its asset needs no reason of its own. */
  why?: string;
}

export const leadsOutside = "it now leads through a link to a place outside the project";
const personsWork = "it holds a person's work, which was unsaved until this operation saved it";
const unknownContent =
  "the Editor ended while writing it, so nobody knows whose its content is; discard: true restores it all the same";

/** Decides what to do to each path, and changes nothing. `whyNot` gives any other reason to leave a file alone. */
export async function decideFiles(
  effects: readonly DiskEffect[],
  run: ProjectRun,
  whyNot: (path: string) => string | undefined,
): Promise<FileDecision[]> {
  const histories = byPath(run.pending().filter((effect) => effect.kind === "file"));
  const files = byPath(effects.filter((effect) => effect.kind === "file"));
  const folders = byPath(effects.filter((effect) => effect.kind === "folder"));
  const decisions = new Map<string, FileDecision>();
  async function decide(path: string): Promise<void> {
    const writes = files.get(path);
    if (writes === undefined) return;
    const decision = followAsset(await decideFile(path, writes, histories.get(path) ?? [], run), decisions, run);
    const why = decision.action === "none" ? undefined : whyNot(path);
    decisions.set(path, why === undefined ? decision : keeping(decision, why));
  }

  // A .meta is decided after its asset, and a folder after all that is in it.
  for (const path of files.keys()) if (!isMeta(path)) await decide(path);
  for (const path of files.keys()) if (isMeta(path) && !folders.has(withoutMeta(path))) await decide(path);
  const filesAtFolderPaths = [...folders.keys()].flatMap((path) => decisions.get(path) ?? []);
  for (const [path, changes] of [...folders].sort(([a], [b]) => b.length - a.length)) {
    decisions.set(path, decideFolder(path, changes, decisions, run));
    await decide(`${path}.meta`);
  }
  return [...filesAtFolderPaths, ...decisions.values()];
}

/** `writes` are the batch's writes to the file, and `history` also has those of older batches. */
async function decideFile(path: string, writes: Write[], history: Write[], run: ProjectRun): Promise<FileDecision> {
  const nothing: FileDecision = { path, action: "none", current: null, target: null, undone: writes, kept: [] };
  if (realPathOf(run.root, path) === undefined) return keeping(nothing, leadsOutside);
  const current = await run.disk.hashOf(path);
  // The original bytes don't prove a revert if our last write put them over somebody else's version, which is then due.
  const isUndone = (all: Write[]): boolean =>
    current === all[0]?.before && (current !== all.at(-1)?.after || undoable(all).length === all.length);
  const isAsItWas = isUndone(writes) || (isUndone(history) && writes.some((write) => history.includes(write)));
  // The .meta of a new file is removed even if it is missing now, since Unity may write it at any moment.
  if (isAsItWas && writes[0]?.after !== "any") return { ...nothing, current, target: current };

  const undone = undoable(writes);
  const [oldest, newest] = [undone[0], undone.at(-1)];
  if (oldest === undefined || newest === undefined) return keeping(nothing, personsWork);
  // The file is in one of its earlier states if a write, or an attempt at this revert, was interrupted.
  const isOurs = newest.after === "any" || newest.after === current || undone.some(({ before }) => before === current);
  if (!isOurs && newest.after !== undefined)
    return keeping(nothing, current === null ? "it has been deleted since" : "it has been changed since");
  if (!isOurs && !run.job.discard) return keeping(nothing, unknownContent);
  const target = oldest.before;
  if (target !== null && target !== current && !run.snapshots.has(target))
    return keeping(nothing, "its snapshot is no longer kept");
  const action = target === null ? "remove" : target === current ? "none" : "restore";
  const kept = writes.slice(0, -undone.length);
  const why = kept.at(-1)?.unsaved?.person
    ? personsWork
    : "somebody else changed it between two writes of this operation; their version is back";
  return { path, action, current, target, undone, kept, why: kept.length > 0 ? why : undefined };
}

/** The newest writes, back to one that saved a person's work or after which somebody else changed the file. */
function undoable(writes: Write[]): Write[] {
  const last = writes.findLastIndex((write, index) => {
    const next = writes[index + 1];
    return (
      (write.unsaved?.person && write.before !== write.after) ||
      (next !== undefined && write.after !== "any" && write.after !== next.before)
    );
  });
  return writes.slice(last + 1);
}

/** Makes a .meta follow its asset, so that an asset that stays neither loses its GUID nor gets another's. */
function followAsset(meta: FileDecision, decisions: Decisions, { disk }: ProjectRun): FileDecision {
  if (!isMeta(meta.path) || meta.action === "none") return meta;
  const path = withoutMeta(meta.path);
  const asset = decisions.get(path);
  if (asset?.kept.length && (meta.target === null || meta.current === null)) return keeping(meta, undefined);
  const isUnitys = meta.undone.some((effect) => effect.kind === "file" && effect.after === "any");
  const assetStays =
    asset?.action === "restore" || asset?.action === "makeFolder" || (!isRemoved(asset) && disk.exists(path));
  return meta.target === null && isUnitys && assetStays ? { ...meta, action: "none" } : meta;
}

function decideFolder(
  path: string,
  changes: EffectOf<"folder">[],
  decisions: Decisions,
  run: ProjectRun,
): FileDecision {
  const nothing: FileDecision = { path, action: "none", current: null, target: null, undone: changes, kept: [] };
  if (realPathOf(run.root, path) === undefined) return keeping(nothing, leadsOutside);
  const exists = run.disk.isFolder(path);
  if (!changes[0]?.created) return exists ? nothing : { ...nothing, action: "makeFolder" };
  if (!exists) {
    const back = [...decisions.values()].find((inner) => inner.action === "restore" && isWithin(inner.path, path));
    return back === undefined || back.path === path ? nothing : keeping(nothing, `it holds ${back.path} again`);
  }
  const rest = run.disk
    .namesIn(path)
    .filter((name) => !isTemporaryName(name) && !isRemoved(decisions.get(`${path}/${name}`)));
  return rest.length === 0
    ? { ...nothing, action: "removeFolder" }
    : keeping(nothing, `it still holds ${rest.slice(0, 3).join(", ")}${rest.length > 3 ? " and more" : ""}`);
}

function isRemoved(decision: FileDecision | undefined): boolean {
  return decision?.action === "remove" || decision?.action === "removeFolder";
}

function keeping(decision: FileDecision, why: string | undefined): FileDecision {
  return { ...decision, action: "none", undone: [], kept: [...decision.kept, ...decision.undone], why };
}

function byPath<One extends { path: string }>(effects: readonly One[]): Map<string, One[]> {
  const groups = new Map<string, One[]>();
  for (const effect of effects) groups.set(effect.path, [...(groups.get(effect.path) ?? []), effect]);
  return groups;
}
