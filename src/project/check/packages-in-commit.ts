import { posix } from "node:path";
import { decodeText } from "../../common/decode-text.ts";
import { isRecord, parseJson } from "../../common/json.ts";
import type { GitRepository } from "../git/repository.ts";

/** The packages that a commit's manifest and lock file name. */
export async function packagesInCommit(repository: GitRepository, root: string, commit: string): Promise<string[]> {
  const folder = posix.join(repository.pathOf(root) ?? "", "Packages");
  const lists = await repository.listFiles(commit, [`${folder}/manifest.json`, `${folder}/packages-lock.json`]);
  const names = new Set<string>();
  for await (const [, bytes] of repository.readBlobs(lists.map(({ blob }) => blob))) {
    const list = parseJson(decodeText(bytes));
    for (const name of isRecord(list) && isRecord(list.dependencies) ? Object.keys(list.dependencies) : [])
      names.add(name);
  }
  return [...names];
}
