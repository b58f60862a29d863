import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isMeta, isWithin, withoutMeta } from "../common/asset-path.ts";
import { isTemporaryName } from "../common/atomic-write.ts";
import type { EffectOf } from "../common/effects.ts";
import { isThere, realPathOf } from "../project/files/confine.ts";
import { hashOfFile, statOf } from "../project/files/disk.ts";
import type { Reversal } from "./reversal.ts";

export type DiskEffect = EffectOf<"file" | "folder">;

export interface Verdict {
  path: string;
  action: "restore" | "remove" | "makeFolder" | "removeFolder" | "none";
  /** The hash that is there now, and the one to put there. */
  current: string | null;
  target: string | null;
  /** The effects that are taken back once the action is done. */
  undone: DiskEffect[];
  left: DiskEffect[];
  /** Why some are left. A .meta that stays with its asset has none. */
  why?: string;
}

/** What to do to each path, from what is on disk now. It changes nothing. `hold` says why a file must not change. */
export async function judgeFiles(
  effects: readonly DiskEffect[],
  reversal: Reversal,
  hold: (path: string) => string | undefined,
): Promise<Verdict[]> {
  const { root } = reversal.context.folders;
  const histories = byPath(reversal.pending().filter((effect) => effect.kind === "file"));
  const verdicts = new Map<string, Verdict>();
  const files = [...byPath(effects.filter((effect) => effect.kind === "file"))];
  const metasOfFolders: typeof files = [];
  const folders = [...byPath(effects.filter((effect) => effect.kind === "folder"))].sort(
    ([a], [b]) => b.length - a.length,
  );
  const folderPaths = new Set(folders.map(([path]) => path));
  async function judge([path, writes]: (typeof files)[number]): Promise<void> {
    const verdict = withItsAsset(root, await judgeFile(path, writes, histories.get(path) ?? [], reversal), verdicts);
    const why = verdict.action === "none" ? undefined : hold(path);
    verdicts.set(path, why === undefined ? verdict : staying(verdict, why));
  }

  for (const file of files) if (!isMeta(file[0])) await judge(file);
  for (const file of files.filter(([path]) => isMeta(path))) {
    if (folderPaths.has(withoutMeta(file[0]))) metasOfFolders.push(file);
    else await judge(file);
  }
  const replaced: Verdict[] = [];
  const metas = new Map(metasOfFolders);
  // The deepest first: a folder can go only if all in it does.
  for (const [path, changes] of folders) {
    const file = verdicts.get(path);
    if (file) replaced.push(file);
    verdicts.set(path, judgeFolder(root, path, changes, verdicts));
    const meta = metas.get(`${path}.meta`);
    if (meta) await judge([`${path}.meta`, meta]);
  }
  return [...replaced, ...verdicts.values()];
}

async function judgeFile(
  path: string,
  writes: EffectOf<"file">[],
  history: EffectOf<"file">[],
  { context, store, job }: Reversal,
): Promise<Verdict> {
  const { root } = context.folders;
  const nothing: Verdict = { path, action: "none", current: null, target: null, undone: writes, left: [] };
  if (realPathOf(root, path) === undefined)
    return staying(nothing, "it now leads through a link to a place outside the project");
  const current = await hashOfFile(join(root, path));
  // Not if it is our own last write that makes it look so, and that replaced somebody else's version.
  const isBackFrom = (all: EffectOf<"file">[]): boolean =>
    current === all[0]?.before && (current !== all.at(-1)?.after || undoable(all).length === all.length);
  const isAsItWas = isBackFrom(writes) || (isBackFrom(history) && writes.some((write) => history.includes(write)));
  // Unity may yet write the .meta of a new file.
  if (isAsItWas && writes[0]?.after !== "any") return { ...nothing, current, target: current };

  const chain = undoable(writes);
  const [oldest, newest] = [chain[0], chain.at(-1)];
  const personsWork = "it holds a person's work, which was unsaved until this operation saved it";
  if (oldest === undefined || newest === undefined) return staying(nothing, personsWork);
  // One of the earlier states means that a write, or an attempt at this revert, was cut short.
  const isOurs = newest.after === "any" || newest.after === current || chain.some(({ before }) => before === current);
  if (!isOurs && newest.after !== undefined)
    return staying(nothing, current === null ? "it has been deleted since" : "it has been changed since");
  if (!isOurs && !job.discard) {
    return staying(
      nothing,
      "the Editor ended while writing it, so nobody knows whose its content is; discard: true restores it all the same",
    );
  }
  const target = oldest.before;
  if (target !== null && target !== current && !store.has(target))
    return staying(nothing, "its snapshot is no longer kept");
  const left = writes.slice(0, -chain.length);
  const why =
    left.length === 0
      ? undefined
      : left.at(-1)?.unsaved?.person
        ? personsWork
        : "somebody else changed it between two writes of this operation; their version is back";
  return {
    path,
    action: target === null ? "remove" : target === current ? "none" : "restore",
    current,
    target,
    undone: chain,
    left,
    why,
  };
}

/** The newest writes, as far back as each began where the one before had ended, and none saved a person's work. */
function undoable(writes: EffectOf<"file">[]): EffectOf<"file">[] {
  const last = writes.findLastIndex((write, index) => {
    const next = writes[index + 1];
    return (
      (write.unsaved?.person && write.before !== write.after) ||
      (next !== undefined && write.after !== "any" && write.after !== next.before)
    );
  });
  return writes.slice(last + 1);
}

/** An asset never loses its GUID, nor gets another's. */
function withItsAsset(root: string, meta: Verdict, verdicts: ReadonlyMap<string, Verdict>): Verdict {
  if (!isMeta(meta.path) || meta.action === "none") return meta;
  const path = withoutMeta(meta.path);
  const asset = verdicts.get(path);
  if (asset?.left.length && (meta.target === null || meta.current === null)) return staying(meta, undefined);
  const isUnitys = meta.undone.some((effect) => effect.kind === "file" && effect.after === "any");
  const assetStays =
    asset?.action === "restore" || asset?.action === "makeFolder" || (!goes(asset) && isThere(join(root, path)));
  return meta.target === null && isUnitys && assetStays ? { ...meta, action: "none" } : meta;
}

function judgeFolder(
  root: string,
  path: string,
  changes: EffectOf<"folder">[],
  verdicts: ReadonlyMap<string, Verdict>,
): Verdict {
  const nothing: Verdict = { path, action: "none", current: null, target: null, undone: changes, left: [] };
  if (realPathOf(root, path) === undefined)
    return staying(nothing, "it now leads through a link to a place outside the project");
  const exists = statOf(join(root, path))?.isDirectory() === true;
  if (!changes[0]?.created) return exists ? nothing : { ...nothing, action: "makeFolder" };
  if (!exists) {
    const back = [...verdicts.values()].find((inner) => inner.action === "restore" && isWithin(inner.path, path));
    return back === undefined || back.path === path ? nothing : staying(nothing, `it holds ${back.path} again`);
  }
  const rest = readdirSync(join(root, path)).filter(
    (name) => !isTemporaryName(name) && !goes(verdicts.get(`${path}/${name}`)),
  );
  return rest.length === 0
    ? { ...nothing, action: "removeFolder" }
    : staying(nothing, `it still holds ${rest.slice(0, 3).join(", ")}${rest.length > 3 ? " and more" : ""}`);
}

function goes(verdict: Verdict | undefined): boolean {
  return verdict?.action === "remove" || verdict?.action === "removeFolder";
}

function staying(verdict: Verdict, why: string | undefined): Verdict {
  return { ...verdict, action: "none", undone: [], left: [...verdict.left, ...verdict.undone], why };
}

function byPath<One extends { path: string }>(effects: readonly One[]): Map<string, One[]> {
  const groups = new Map<string, One[]>();
  for (const effect of effects) groups.set(effect.path, [...(groups.get(effect.path) ?? []), effect]);
  return groups;
}
