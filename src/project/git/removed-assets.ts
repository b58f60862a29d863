import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import { decodeLines } from "../../formats/yaml/index.ts";
import { isHidden } from "../index/file-tree.ts";
import { guidInMetaText } from "../index/meta-file.ts";
import type { GitRepository } from "./repository.ts";
import type { ProjectPaths } from "./revision.ts";

/** Where a GUID was last seen. */
export interface FormerAsset {
  /** From the repository's root. */
  path: string;
  /** The commit that still has it, or that took it away. */
  commit: string;
  fate: "present" | "deleted" | "guidChanged";
}

/** One version of a `.meta`. */
interface MetaVersion extends FormerAsset {
  blob: string;
}

/** By GUID, the assets that a commit has. */
export async function assetsInCommit(
  repository: GitRepository,
  paths: ProjectPaths,
  commit: string,
): Promise<Map<string, FormerAsset>> {
  const files = await repository.listFiles(commit, paths.folders());
  const versions = files.map(({ path, blob }): MetaVersion => ({ path, blob, commit, fate: "present" }));
  return byGuid(repository, paths, versions);
}

/**
 * By GUID, the newest of a commit's ancestors that deleted or rewrote a `.meta` with it. Ask only about GUIDs that the
 * commit no longer has, since a move and a change of import settings are listed too.
 */
export async function assetsRemovedBefore(
  repository: GitRepository,
  paths: ProjectPaths,
  head: string,
): Promise<Map<string, FormerAsset>> {
  const options = ["--format=%H", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=DM", "--full-history"];
  const log = await repository.run(["log", ...options, "--date-order", head, "--", ...paths.folders()]);
  const records = /:\d+ \d+ (\w+) \w+ ([DM])\0([^\0]+)\0|([0-9a-f]{40,64})\0/g;
  const versions: MetaVersion[] = [];
  let commit = head;
  for (const [, blob = "", status, path = "", next] of log.toString().matchAll(records)) {
    if (next) commit = next;
    else if (isMeta(path)) versions.push({ path, blob, commit, fate: status === "D" ? "deleted" : "guidChanged" });
  }
  return byGuid(repository, paths, versions);
}

async function byGuid(
  repository: GitRepository,
  paths: ProjectPaths,
  versions: readonly MetaVersion[],
): Promise<Map<string, FormerAsset>> {
  const imported = versions.filter(({ path }) => isMeta(path) && !paths.toUnity(path)?.split("/").some(isHidden));
  const guids = new Map<string, string | undefined>();
  for await (const [blob, bytes] of repository.readBlobs(imported.map(({ blob }) => blob))) {
    guids.set(blob, guidInMetaText(decodeLines(bytes)));
  }
  const assets = new Map<string, FormerAsset>();
  for (const { blob, path, commit, fate } of imported) {
    const guid = guids.get(blob);
    if (guid && !assets.has(guid)) assets.set(guid, { path: withoutMeta(path), commit, fate });
  }
  return assets;
}
