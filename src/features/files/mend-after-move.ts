/* What a move has to change inside files: the scenes' paths in the build settings, and a renamed asset's own name. */
import { join } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { EditSession } from "../../backends/files/edit/session.ts";
import { assign } from "../../backends/files/edit/set-properties.ts";
import { EditSite } from "../../backends/files/edit/site.ts";
import { objectsOfAsset } from "../../backends/files/edit/values/asset-objects.ts";
import { guardWrites } from "../../backends/files/editor-guard.ts";
import type { FileWrite } from "../../backends/files/file-writes.ts";
import { admitPaths } from "../../backends/files/recording.ts";
import { extensionOf, isWithin, stemOf } from "../../common/asset-path.ts";
import { hasCode, messageOf } from "../../common/errors.ts";
import { formatOf } from "../../project/asset-types.ts";
import { buildScenes, buildSettingsPath } from "../../project/check/check-settings.ts";
import { unityPathOf } from "../../project/files/confine.ts";
import { statOf } from "../../project/files/disk.ts";
import { parseFields } from "../../scene/given-value.ts";

export interface Move {
  from: string;
  to: string;
}

export interface Mends {
  /** By the paths that the files have after the move. */
  files: FileWrite[];
  /** What the writes do, each as a phrase that follows "set". */
  mended: string[];
  /** What had to stay as it is, and why. */
  warnings: string[];
  /** How many scenes the build settings will still list under the old path. */
  staleBuildScenes?: number;
}

/** The move itself is sound without its mends, so it goes on when a file can't be read or may not be written. */
const obstacles = [
  "DENIED",
  "INVALID_ARGUMENT",
  "LIMIT_EXCEEDED",
  "UNREADABLE_FILE",
  "UNSAVED_WORK",
  "UNSUPPORTED",
  "WRITE_FAILED",
] as const;

export async function mendsFor(move: Move, context: ProjectContext): Promise<Mends> {
  const { root } = context.folders;
  const index = await context.assets();
  const [from, to] = [unityPathOf(root, move.from), unityPathOf(root, move.to)];
  const mends: Mends = { files: [], mended: [], warnings: [] };
  async function attempt(what: string, mend: (session: EditSession) => Promise<FileWrite[]>): Promise<boolean> {
    try {
      const files = await mend(new EditSession(index, () => context.types()));
      mends.files.push(...files);
      if (files.length > 0) mends.mended.push(what);
      return true;
    } catch (error) {
      if (!hasCode(error, ...obstacles)) throw error;
      mends.warnings.push(`Could not set ${what}: ${messageOf(error)}`);
      return false;
    }
  }

  if (isRenamedAsset(root, move)) {
    await attempt(`the name inside the asset to ${stemOf(to)}`, async (session) => {
      await renameMainObject(session, from, stemOf(to));
      return session.writes().map((write) => ({ ...write, path: move.to }));
    });
  }
  const scenes = [...(buildScenes(index) ?? []).entries()].filter(([, { path }]) => isWithin(path, from));
  if (scenes.length === 0) return mends;
  const what = `the ${scenes.length === 1 ? "scene's path" : `paths of ${scenes.length} scenes`} in the build settings`;
  const isMended = await attempt(what, async (session) => {
    const paths = [buildSettingsPath];
    await admitPaths(context, paths);
    await (await guardWrites(context, { paths, afterwards: "refresh" })).check();
    const file = session.file(buildSettingsPath);
    const fileId = file.documents[0]?.fileId ?? "";
    for (const [at, { path }] of scenes) file.set(fileId, ["m_Scenes", at, "path"], to + path.slice(from.length));
    return session.writes();
  });
  return isMended ? mends : { ...mends, staleBuildScenes: scenes.length };
}

/** A scene has no name inside it, and what Unity imports gets its name from the import. */
function isRenamedAsset(root: string, { from, to }: Move): boolean {
  const extension = extensionOf(from);
  const holdsName = formatOf(from) === "serialized" && extension !== ".unity" && !from.startsWith("ProjectSettings/");
  const isRenamed = extension === extensionOf(to) && stemOf(from) !== stemOf(to);
  return holdsName && isRenamed && statOf(join(root, from))?.isFile() === true;
}

async function renameMainObject(session: EditSession, path: string, name: string): Promise<void> {
  const file = session.file(path);
  if (extensionOf(path) === ".prefab") {
    const [root] = session.view(path).objects;
    // A variant's root has its name as an override.
    if (root?.instance) await assign(new EditSite(session, path), root, parseFields({ m_Name: name }));
    else if (root) file.set(root.fileId, ["m_Name"], name);
    return;
  }
  const [main] = objectsOfAsset(session, path).objects;
  if (main?.name && main.fileId) file.set(main.fileId, ["m_Name"], name);
}
