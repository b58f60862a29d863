import { readFileSync } from "node:fs";
import { mkdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import { retryIfLocked, writeAtomically } from "../../common/atomic-write.ts";
import type { Effect, Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { CannotPreview, type PreparedChange } from "../../engine/command.ts";
import { mayHoldObjects } from "../../project/diff/compare-file.ts";
import { confine, isThere } from "../../project/files/confine.ts";
import { hashOfFile, permissionsOf, statOf } from "../../project/files/disk.ts";
import { inGroups } from "../../project/files/in-groups.ts";
import { needsMeta, newMeta } from "../../project/files/new-meta.ts";
import { isCode, missingParents } from "../../project/files/tree.ts";
import { diffOf } from "../../project/snapshots/diff.ts";
import { SnapshotStore } from "../../project/snapshots/snapshot-store.ts";
import type { ProjectContext } from "../context.ts";
import { folderLines, PlannedChanges } from "../planned-changes.ts";
import { guardWrites, isEditorThere, type WriteGuard, type Writes } from "./editor-guard.ts";
import { admitPaths, newFolders, newMetaEffect, pruneIfDue, refuseIfTooLarge } from "./recording.ts";

export interface FileWrite {
  /** From the project's root. */
  path: string;
  /** The bytes that the caller based the write on, or null if there was no file. Other bytes give FILE_CHANGED. */
  before: Buffer | null;
  /** Null deletes the file, and only the file: its .meta is a write of its own. */
  after: Buffer | null;
}

export interface FileWrites {
  files: readonly FileWrite[];
  /** Folders to make. Those above a new file are made without being named here. */
  folders?: readonly string[];
  /** What is new is a new asset, and so gets a `.meta` if no Editor is there to write one. */
  addsMetas?: boolean;
  /** The files' paths have just come from `confine`, which lists the whole folder for each new name. */
  areConfined?: boolean;
}

export interface WrittenFiles {
  /** The real paths of the files that were made, replaced or deleted. A write of the same bytes is left out. */
  changed: string[];
  /** Code has changed, and may not be loaded yet. */
  needsCompile: boolean;
  /** Why an Editor that is there has not yet taken the change in. */
  notImported?: string;
}

export interface CheckedWrites {
  files: FileWrite[];
  /** The folders that don't exist yet, outermost first. */
  folders: string[];
}

const mostDiffs = 100;
/** Few, so that a file is removed just after it was checked. Some disks make each removal wait, so more than one. */
const removalsAtOnce = 16;

/**
 * Prepares a write of a set of files as one change. It confines the paths and puts them to the gate and the Editor
 * guard. Applying it takes snapshots, records the effects and replaces each file atomically. If it fails half way, the
 * engine reverts the recorded effects.
 */
export async function prepareFileWrites(
  context: ProjectContext,
  wanted: FileWrites,
): Promise<PreparedChange<WrittenFiles>> {
  const checked = await check(context, wanted);
  if (checked.files.length === 0 && checked.folders.length === 0) {
    return {
      durability: "write-ahead",
      preview: async () => ({ changes: [] }),
      apply: async () => ({ changed: [], needsCompile: false }),
    };
  }
  const guard = await guardWrites(context, writesOf(checked));
  return {
    durability: "write-ahead",
    preview: () => preview(context, checked, guard),
    apply: () => apply(context, checked, guard),
  };
}

async function check(context: ProjectContext, wanted: FileWrites): Promise<CheckedWrites> {
  const { root } = context.folders;
  const all = wanted.files.map((write) => (wanted.areConfined ? write : { ...write, path: confine(root, write.path) }));
  const named = (wanted.folders ?? []).map((path) => confine(root, path));
  await admitPaths(context, [...all.map(({ path }) => path), ...named]);
  const planned = PlannedChanges.of(context);
  const seen = new Set<string>();
  for (const { path, before } of all) {
    if (seen.has(path)) throw new ScenewardError("INVALID_ARGUMENT", `${path} is written twice in one change.`);
    seen.add(path);
    const stats = statOf(join(root, path));
    if (stats && !stats.isFile()) throw new ScenewardError("ALREADY_EXISTS", `${path} is a folder.`);
    const foreseen = planned?.bytesAt(path);
    if (foreseen && !isSame(foreseen, before)) throw new CannotPreview(`An earlier step changes ${path}.`);
    if (!foreseen && !isSame(stats ? readFileSync(join(root, path)) : null, before)) throw changedMeanwhile(path);
  }
  const files = all.filter(({ before, after }) => !isSame(before, after));
  const bytes = files.reduce((sum, { before, after }) => sum + (before?.length ?? 0) + (after?.length ?? 0), 0);
  refuseIfTooLarge({ bytes });
  const inside = [...named.map((path) => `${path}/`), ...files.filter(isNew).map(({ path }) => path)];
  for (const path of named) planned?.checkKnown(path);
  const missing = [...new Set(inside.flatMap((path) => missingParents(root, path)))];
  const checked = { files, folders: planned?.stillMissing(missing) ?? missing };
  return wanted.addsMetas ? withNewMetas(context, checked) : checked;
}

/** With no Editor, nothing could refer to a new file until Unity had run, and each clone would make up its own GUID. */
export async function withNewMetas(context: ProjectContext, { files, folders }: CheckedWrites): Promise<CheckedWrites> {
  const written = new Set(files.map(({ path }) => path));
  const bare = [...folders, ...files.filter(isNew).map(({ path }) => path)].filter(
    (path) => needsMeta(path) && !written.has(`${path}.meta`) && !isThere(join(context.folders.root, `${path}.meta`)),
  );
  if (bare.length === 0 || isEditorThere(await context.editor.status())) return { files, folders };
  const metas = bare.map((path) => ({
    path: `${path}.meta`,
    before: null,
    after: newMeta(path, { isFolder: folders.includes(path) }).bytes,
  }));
  return { files: [...files, ...metas], folders };
}

function writesOf({ files, folders }: CheckedWrites): Writes {
  const paths = [...new Set(files.flatMap(({ path }) => [withoutMeta(path), path]))];
  const needsRefresh = files.some(({ path, after }) => after === null || path.startsWith("ProjectSettings/"));
  // Scripts are the Editor's business only at the next compile.
  const isOnlyCode = paths.length > 0 && files.every(({ path }) => isCode(path) || folders.includes(withoutMeta(path)));
  return { paths: [...folders, ...paths], afterwards: needsRefresh ? "refresh" : isOnlyCode ? "nothing" : "import" };
}

async function preview(
  context: ProjectContext,
  { files, folders }: CheckedWrites,
  guard: WriteGuard,
): Promise<Preview> {
  await guard.check();
  const made = new Set([...folders, ...files.filter(isNew).map(({ path }) => path)]);
  const shown = files.filter(({ path }) => !(isMeta(path) && made.has(withoutMeta(path))));
  const verbFor = (write: FileWrite): string => (isNew(write) ? "Create" : write.after ? "Replace" : "Delete");
  const planned = PlannedChanges.of(context);
  planned?.addWrites(files);
  const hasObjects = shown.some(({ path }) => mayHoldObjects(path));
  const catalog = hasObjects ? await (planned?.catalog(context) ?? context.assets()) : undefined;
  return {
    changes: [...folderLines(context, folders), ...shown.map((write) => `${verbFor(write)} ${write.path}`)],
    diffs: shown.slice(0, mostDiffs).map(({ path, before, after }) => diffOf(path, before, after, catalog)),
  };
}

async function apply(context: ProjectContext, checked: CheckedWrites, guard: WriteGuard): Promise<WrittenFiles> {
  const notImported = await guard.run(await stageWrites(context, checked));
  await pruneIfDue(context);
  const changed = checked.files.map(({ path }) => path);
  return { changed, needsCompile: changed.some(isCode), notImported };
}

/** Takes the snapshots. The function that it returns records the effects and writes, and must run under the guard. */
export async function stageWrites(
  context: ProjectContext,
  { files, folders }: CheckedWrites,
): Promise<() => Promise<void>> {
  if (files.length === 0 && folders.length === 0) return async () => {};
  const { root } = context.folders;
  const store = new SnapshotStore(context.folders);
  const kept = await inGroups(files, async (write): Promise<KeptWrite> => {
    context.signal.throwIfAborted();
    const stats = statOf(join(root, write.path));
    const mode = stats && permissionsOf(stats);
    const oldHash = write.before && (await store.keepBytes(write.before, mode));
    return { ...write, mode, oldHash, newHash: write.after && (await store.keepBytes(write.after, mode)) };
  });
  await store.flush();
  return async () => {
    await context.record(...effectsOf(root, kept, folders));
    for (const folder of folders) await mkdir(join(root, folder), { recursive: true });
    const written = kept.filter(({ after }) => after !== null);
    // A .meta comes first, so that Unity never finds a new asset without it and makes up another GUID.
    for (const metas of [true, false]) {
      await inGroups(
        written.filter(({ path }) => isMeta(path) === metas),
        (write) => writeOne(root, write),
      );
    }
    await removeFiles(
      root,
      kept.filter(({ after }) => after === null).map(({ path, oldHash }) => ({ path, hash: oldHash })),
    );
  };
}

interface KeptWrite extends FileWrite {
  oldHash: string | null;
  newHash: string | null;
  mode: number | undefined;
}

function effectsOf(root: string, files: readonly KeptWrite[], folders: readonly string[]): Effect[] {
  const made = new Set([...folders, ...files.filter(isNew).map(({ path }) => path)]);
  const ofFile = (write: KeptWrite): Effect[] => {
    const { path, oldHash, newHash } = write;
    // Unity may rewrite the .meta of a new asset as it imports it. The effect from `newMetaEffect` allows for that.
    if (isNew(write) && isMeta(path) && made.has(withoutMeta(path))) return [];
    const mode = newHash === null ? write.mode : undefined;
    return [
      { kind: "file", path, before: oldHash, after: newHash, mode },
      ...(isNew(write) ? newMetaEffect(root, path) : []),
    ];
  };
  return [...newFolders(root, folders), ...files.flatMap(ofFile)];
}

async function writeOne(root: string, { path, oldHash, after }: KeptWrite): Promise<void> {
  if (after)
    await writeAtomically(join(root, path), after, { beforeRename: () => checkUnchanged(root, path, oldHash) });
}

/** Deletes files, and stops at one that no longer has the hash of its snapshot. */
export async function removeFiles(
  root: string,
  files: readonly { path: string; hash: string | null }[],
): Promise<void> {
  await inGroups(
    files,
    ({ path, hash }) =>
      retryIfLocked(async () => {
        await checkUnchanged(root, path, hash);
        await unlink(join(root, path));
      }),
    removalsAtOnce,
  );
}

async function checkUnchanged(root: string, path: string, hash: string | null): Promise<void> {
  if ((await hashOfFile(join(root, path))) !== hash) throw changedMeanwhile(path);
}

function isNew({ before }: FileWrite): boolean {
  return before === null;
}

function isSame(a: Buffer | null, b: Buffer | null): boolean {
  return a === null || b === null ? a === b : a.equals(b);
}

function changedMeanwhile(path: string): ScenewardError {
  return new ScenewardError("FILE_CHANGED", `Another program has just written ${path}.`);
}
