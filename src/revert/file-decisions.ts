import { posix } from "node:path";
import { isMeta, isWithin, withoutMeta } from "../common/asset-path.ts";
import { isTemporaryName } from "../common/atomic-write.ts";
import type { EffectOf } from "../common/effects.ts";
import { realPathOf } from "../project/files/confine.ts";
import { inGroups } from "../project/files/in-groups.ts";
import { guidInMeta } from "../project/files/meta.ts";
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
  /** The permissions to give it. Without them, a file that is replaced keeps its own. */
  mode?: number;
  /** The effects that count as reverted once the action is done. */
  undone: DiskEffect[];
  /** Somebody else has undone them. They may come back, so they are not journaled as reverted. */
  byOthers?: boolean;
  kept: DiskEffect[];
  /** Why some effects are kept. A .meta that stays with its asset needs no reason of its own. */
  why?: string;
}

export const leadsOutside = "it now leads through a link to a place outside the project";
export const fileInTheWay = (path: string): string => `${path} is a file now, and a folder would have to be there`;
const folderInTheWay = "there is a folder in its place now";
const goneSince = "it has been moved or deleted since";
const personsWork = "it holds a person's work, which was unsaved until this operation saved it";
const unattendedWork = "it holds changes that no agent made, which were unsaved until this operation saved them";
const unknownContent =
  "the Editor ended while writing it, so nobody knows whose its content is; discard: true restores it all the same";

/** Decides what to do to each path, and changes nothing. `whyNot` gives any other reason to leave a file alone. */
export async function decideFiles(
  effects: readonly DiskEffect[],
  run: ProjectRun,
  whyNot: (path: string) => string | undefined,
): Promise<FileDecision[]> {
  const all = byPath(run.job.effects.filter((effect) => effect.kind === "file" || effect.kind === "folder"));
  const files = byPath(effects.filter((effect) => effect.kind === "file"));
  const folders = byPath(effects.filter((effect) => effect.kind === "folder"));
  const decisions = new Map<string, FileDecision>();
  async function decide(path: string): Promise<void> {
    const writes = files.get(path);
    if (writes === undefined) return;
    const ofPath = all.get(path)?.filter((effect) => effect.kind === "file") ?? [];
    const decision = followAsset(await decideFile(path, writes, ofPath, run), decisions, run);
    const why = decision.action === "none" ? undefined : (whyNot(path) ?? (await laterInTheWay(decision, run)));
    decisions.set(path, why === undefined ? decision : keeping(decision, why));
  }
  const obstacles = new Map<string, string | undefined>();
  /** The file that stays where this folder, or one above it, has to be. */
  function obstacleAt(folder: string): string | undefined {
    if (!obstacles.has(folder)) {
      const file = run.disk.fileAtOrAbove(folder);
      obstacles.set(folder, file === undefined || decisions.get(file)?.action === "remove" ? undefined : file);
    }
    return obstacles.get(folder);
  }
  function checkPlace(decision: FileDecision | undefined): void {
    if (decision?.action !== "restore") return;
    const obstacle = obstacleAt(posix.dirname(decision.path));
    if (obstacle !== undefined) decisions.set(decision.path, keeping(decision, fileInTheWay(obstacle)));
    else if (!folders.has(decision.path) && run.disk.isFolder(decision.path))
      decisions.set(decision.path, keeping(decision, folderInTheWay));
  }

  // A .meta is decided after its asset, and a folder after all that is in it.
  const paths = [...files.keys()];
  const assets = paths.filter((path) => !isMeta(path));
  const metas = paths.filter((path) => isMeta(path) && !folders.has(withoutMeta(path)));
  for (const round of [assets, metas]) {
    await inGroups(round, decide);
    for (const path of round) checkPlace(decisions.get(path));
  }
  const filesAtFolderPaths: FileDecision[] = [];
  for (const [path, changes] of [...folders].sort(([a], [b]) => b.length - a.length)) {
    const last = all.get(path)?.findLast((effect) => effect.kind === "folder");
    const [file, wanted] = [decisions.get(path), decideFolder(path, changes, last, decisions, run)];
    const why = await laterInTheWay(wanted, run);
    const folder = why === undefined ? wanted : keeping(wanted, why);
    const obstacle = folder.action === "makeFolder" ? obstacleAt(path) : undefined;
    decisions.set(path, obstacle === undefined ? folder : keeping(folder, fileInTheWay(obstacle)));
    const isBlocked = file?.action === "restore" && folder.action !== "removeFolder" && run.disk.isFolder(path);
    if (file) filesAtFolderPaths.push(isBlocked ? keeping(file, folderInTheWay) : file);
    await decide(`${path}.meta`);
    if (files.has(`${path}.meta`)) checkPlace(decisions.get(`${path}.meta`));
  }
  return [...filesAtFolderPaths, ...decisions.values()];
}

/** `writes` are the batch's writes to the file, and `ofPath` are all of the operation's. */
async function decideFile(path: string, writes: Write[], ofPath: Write[], run: ProjectRun): Promise<FileDecision> {
  const nothing: FileDecision = { path, action: "none", current: null, target: null, undone: writes, kept: [] };
  if (realPathOf(run.root, path) === undefined) return keeping(nothing, leadsOutside);
  const current = await run.disk.hashOf(path);
  const history = ofPath.filter((write) => run.isPending(write));
  // The original bytes don't prove a revert if our last write put them over somebody else's version, which is then due.
  const isUndone = (all: Write[]): boolean =>
    current === all[0]?.before && (current !== all.at(-1)?.after || undoable(all).length === all.length);
  const isAsItWas = isUndone(writes) || (isUndone(history) && writes.some((write) => history.includes(write)));
  // The .meta of a new file is removed even if it is missing now, since Unity may write it at any moment.
  if (isAsItWas && writes[0]?.after !== "any")
    return decideUndone({ ...nothing, current, target: current }, writes, ofPath, run);

  const undone = undoable(writes);
  const [oldest, newest] = [undone[0], undone.at(-1)];
  if (oldest === undefined || newest === undefined) return keeping(nothing, othersWorkIn(writes.at(-1)) ?? personsWork);
  // The file is in one of its earlier states if a write, or an attempt at this revert, was interrupted.
  const isOurs =
    newest.after === "any" ||
    newest.after === current ||
    undone.some(({ before }) => before === current) ||
    isRemadeMeta(newest, run);
  if (!isOurs && newest.after !== undefined)
    return keeping(nothing, current === null ? goneSince : "it has been changed since");
  if (!isOurs && !run.job.discard) return keeping(nothing, unknownContent);
  const target = oldest.before;
  if (target !== null && target !== current && !run.snapshots.has(target))
    return keeping(nothing, "its snapshot is no longer kept");
  const action = target === null ? "remove" : target === current ? "none" : "restore";
  const kept = writes.slice(0, -undone.length);
  const why =
    othersWorkIn(kept.at(-1)) ?? "somebody else changed it between two writes of this operation; their version is back";
  return {
    path,
    action,
    current,
    target,
    mode: modeBefore(undone),
    undone,
    kept,
    why: kept.length > 0 ? why : undefined,
  };
}

/**
 * A deletion or a revert that stops half way can leave an asset without its .meta, and Unity then writes one with a new
 * GUID. Keeping that would break every reference to the asset.
 */
function isRemadeMeta(write: Write, run: ProjectRun): boolean {
  if (!isMeta(write.path) || write.before === null || write.after !== null || run.shouldBeThere(write)) return false;
  const guid = run.disk.guidOf(withoutMeta(write.path));
  return guid !== undefined && guid !== guidInMeta(run.snapshots.fileOf(write.before));
}

/** For a file that has the bytes from before the operation, or is missing as it was then. */
function decideUndone(nothing: FileDecision, writes: Write[], ofPath: Write[], run: ProjectRun): FileDecision {
  const { path, current } = nothing;
  // The operation itself may have left it so, by deleting the file and writing it again with other permissions.
  if (current === ofPath.at(-1)?.after) {
    const mode = current === writes[0]?.before ? modeBefore(writes) : undefined;
    const differs = mode !== undefined && mode !== (run.disk.modeOf(path) ?? mode) && run.snapshots.has(current ?? "");
    return differs ? { ...nothing, action: "restore", mode } : nothing;
  }
  if (!writes.every((write) => run.shouldBeThere(write))) return nothing;
  // A new file that is missing may be anywhere, so nobody can say that nothing remains of it.
  return current === null ? keeping(nothing, goneSince) : { ...nothing, byOthers: true };
}

/** Why a write must stay, if it saved what may be a person's work. */
function othersWorkIn(write: Write | undefined): string | undefined {
  if (write?.unsaved?.person) return personsWork;
  return write?.unsaved?.unattended ? unattendedWork : undefined;
}

function modeBefore(writes: readonly Write[]): number | undefined {
  return writes.find(({ mode }) => mode !== undefined)?.mode;
}

/** The newest writes, back to one that saved a person's work or after which somebody else changed the file. */
function undoable(writes: Write[]): Write[] {
  const last = writes.findLastIndex((write, index) => {
    const next = writes[index + 1];
    return (
      (othersWorkIn(write) !== undefined && write.before !== write.after) ||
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
  const newest = meta.undone.at(-1);
  const comesOrGoes =
    meta.target === null || meta.current === null || (newest?.kind === "file" && newest.after === null);
  if (asset?.kept.length && comesOrGoes) return keeping(meta, undefined);
  const isUnitys = meta.undone.some((effect) => effect.kind === "file" && effect.after === "any");
  const assetStays =
    asset?.action === "restore" || asset?.action === "makeFolder" || (!isRemoved(asset) && disk.exists(path));
  return meta.target === null && isUnitys && assetStays ? { ...meta, action: "none" } : meta;
}

/** `last` is the operation's last change to the folder, which may be in a newer batch. */
function decideFolder(
  path: string,
  changes: EffectOf<"folder">[],
  last: EffectOf<"folder"> | undefined,
  decisions: Decisions,
  run: ProjectRun,
): FileDecision {
  const nothing: FileDecision = { path, action: "none", current: null, target: null, undone: changes, kept: [] };
  if (realPathOf(run.root, path) === undefined) return keeping(nothing, leadsOutside);
  const exists = run.disk.isFolder(path);
  const byOthers = last?.created !== exists && changes.every((change) => run.shouldBeThere(change));
  if (!changes[0]?.created) {
    const { mode, reverting } = changes[0] ?? {};
    // An earlier attempt may have made the folder, and not got as far as its permissions.
    const lacksMode = reverting && mode !== undefined && run.disk.modeOf(path) !== (mode | 0o700);
    return exists && !lacksMode ? { ...nothing, byOthers } : { ...nothing, action: "makeFolder", mode };
  }
  if (!exists) {
    const back = [...decisions.values()].find((inner) => inner.action === "restore" && isWithin(inner.path, path));
    if (back !== undefined && back.path !== path) return keeping(nothing, `it holds ${back.path} again`);
    return byOthers ? keeping(nothing, goneSince) : nothing;
  }
  const rest = run.disk
    .namesIn(path)
    .filter((name) => !isTemporaryName(name) && !isRemoved(decisions.get(`${path}/${name}`)));
  return rest.length === 0
    ? { ...nothing, action: "removeFolder" }
    : keeping(nothing, `it still holds ${rest.slice(0, 3).join(", ")}${rest.length > 3 ? " and more" : ""}`);
}

/** Says why the action has to wait for the revert of a later operation, which it would otherwise make impossible. */
async function laterInTheWay({ path, action, current }: FileDecision, run: ProjectRun): Promise<string | undefined> {
  const later = await run.laterOperations();
  if (action === "makeFolder" || (action === "restore" && current === null))
    return later.whyFolderIsGone(path, run.disk);
  const isNeeded = action === "removeFolder" && (await later.changedWithin(path, run.disk));
  return isNeeded ? "something has been deleted from it or moved out of it since" : undefined;
}

function isRemoved(decision: FileDecision | undefined): boolean {
  return decision?.action === "remove" || decision?.action === "removeFolder";
}

function keeping(decision: FileDecision, why: string | undefined): FileDecision {
  return { ...decision, action: "none", undone: [], kept: [...decision.kept, ...decision.undone], why };
}

function byPath<One extends { path: string }>(effects: readonly One[]): Map<string, One[]> {
  const groups = new Map<string, One[]>();
  for (const effect of effects) {
    const group = groups.get(effect.path) ?? [];
    group.push(effect);
    groups.set(effect.path, group);
  }
  return groups;
}
