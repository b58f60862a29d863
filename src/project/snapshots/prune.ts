import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Effect } from "../../common/effects.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { statOf } from "../files/disk.ts";
import { readEditorEffects } from "./editor-effects.ts";
import { SnapshotStore } from "./snapshot-store.ts";

export interface Journaled {
  /** Newest first. */
  kept: { operation: string; unfinished: boolean; startedAt: number; effects: Effect[] }[];
  isUnfinished(operation: string): boolean;
}

export const bounds = {
  ageMs: 14 * 24 * 3600_000,
  snapshotBytes: 2 * 2 ** 30,
  recoveryBytes: 2 ** 30,
  /** However large they are, the newest operations keep their snapshots, and so do all that are this young. */
  newestOperations: 10,
  youngMs: 24 * 3600_000,
  /** The most that one call may snapshot. */
  bytesAtOnce: 2 ** 30,
};

/** A snapshot is written before the effect that names it is journaled, so a new one is not pruned for this long. */
const graceMs = 10 * 60_000;

/** True at most once in each grace period, across all servers. */
export function pruningIsDue({ state }: ProjectFolders): boolean {
  const marker = join(state, "pruned");
  if (Date.now() - (statOf(marker)?.mtimeMs ?? 0) < graceMs) return false;
  writeFileSync(marker, "");
  return true;
}

/**
 * Drops what is too old, then the oldest of what is too much. An operation's snapshots stay or go together. Those of an
 * unfinished operation always stay.
 */
export function prune(folders: ProjectFolders, journaled: Journaled, limits = bounds): void {
  const store = new SnapshotStore(folders);
  const oldest = Date.now() - limits.ageMs;
  const wanted = new Set<string>();
  let room = limits.snapshotBytes;
  const hashesOf = (effects: Effect[]): string[] =>
    [...new Set(effects.flatMap((effect) => namedBy(effect, store)))].filter((hash) => !wanted.has(hash));
  const sizeOf = (hashes: string[]): number =>
    hashes.reduce((sum, hash) => sum + (statOf(store.fileOf(hash))?.size ?? 0), 0);
  function want(effects: Effect[], always: boolean): void {
    const hashes = hashesOf(effects);
    const size = sizeOf(hashes);
    const fits = size <= room;
    // One that is too large takes no room, or it would cost all the older ones their snapshots.
    if (fits) room -= size;
    if (always || fits) for (const hash of hashes) wanted.add(hash);
  }

  for (const { file, name, time } of entriesOf(join(folders.state, "effects"))) {
    if (journaled.isUnfinished(name.split(".")[0] ?? "")) {
      // Its server may have died before it journaled these.
      if (name.endsWith(".jsonl")) want(readEditorEffects(folders.state, name.slice(0, -".jsonl".length)), true);
    } else if (time < oldest) rmSync(file, { force: true });
  }
  for (const { unfinished, effects } of journaled.kept) if (unfinished) want(effects, true);
  for (const [index, { startedAt, effects }] of byOperation(journaled.kept).entries()) {
    const isNew = index < limits.newestOperations || startedAt > Date.now() - limits.youngMs;
    if (startedAt >= oldest) want(effects, isNew);
  }
  for (const { file, name, time } of entriesOf(store.folder)) {
    if (!wanted.has(name) && time < Date.now() - graceMs) rmSync(file, { force: true });
  }

  let recoveryRoom = limits.recoveryBytes;
  const copies = entriesOf(join(folders.state, "recovery")).sort((a, b) => b.time - a.time);
  for (const [index, { file, time }] of copies.entries()) {
    recoveryRoom -= bytesUnder(file);
    if (time < oldest || (recoveryRoom < 0 && index > 0)) rmSync(file, { recursive: true, force: true });
  }
}

/** The journal gives a plan's effects step by step. */
function byOperation(steps: Journaled["kept"]): Journaled["kept"] {
  const operations = new Map<string, Journaled["kept"][number]>();
  for (const step of steps) {
    const operation = operations.get(step.operation) ?? { ...step, effects: [] };
    for (const effect of step.effects) operation.effects.push(effect);
    operations.set(step.operation, operation);
  }
  return [...operations.values()];
}

function namedBy(effect: Effect, store: SnapshotStore): string[] {
  if (effect.kind === "snapshot") return [effect.file, ...Object.values(store.listing(effect.file)?.files ?? {})];
  return effect.kind === "file" ? [effect.before ?? [], effect.after ?? []].flat() : [];
}

function entriesOf(folder: string): { file: string; name: string; time: number }[] {
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
    const file = join(folder, name);
    return { file, name, time: statOf(file)?.mtimeMs ?? 0 };
  });
}

function bytesUnder(file: string): number {
  const stats = statOf(file);
  return stats?.isDirectory()
    ? entriesOf(file).reduce((sum, entry) => sum + bytesUnder(entry.file), 0)
    : (stats?.size ?? 0);
}
