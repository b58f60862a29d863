import { posix } from "node:path";
import { extensionOf, isMeta, isWithin, stemOf } from "../common/asset-path.ts";
import { textOfFile } from "./disk-view.ts";
import type { FileDecision } from "./file-decisions.ts";
import type { ProjectRun } from "./project-run.ts";

/** A file that stays, with the text that it will have. */
interface User {
  path: string;
  text: string;
  /** A later operation wrote it. */
  isLater?: boolean;
}

/**
 * Finds the scripts and assets that these decisions would remove although a file that stays uses them, directly or
 * through one another. It maps each to the reason. Files that later operations wrote stay too. A file uses an asset if it holds the asset's GUID. A script
 * also uses the scripts whose types it names, and the assembly definition above it.
 */
export async function usedByKeptFiles(
  decisions: readonly FileDecision[],
  run: ProjectRun,
): Promise<Map<string, string>> {
  const used = new Map<string, string>();
  const going = decisions
    .filter(({ path, action, current }) => action === "remove" && current !== null && !isMeta(path))
    .map(({ path }) => path);
  if (going.length === 0) return used;
  const later = await run.laterOperations();
  const decided = new Set(decisions.map(({ path }) => path));
  const ofLater = later.filesWritten(run.disk).filter((path) => !decided.has(path));
  const users = await filesThatStay(decisions, run);
  for (const path of ofLater) users.push({ ...userAt(path, run), isLater: true });
  if (users.length === 0) return used;

  const byGuid = new Map(going.map((path) => [run.disk.guidOf(path), path]));
  const scripts = going.filter((path) => extensionOf(path) === ".cs").map((path) => typesIn(userAt(path, run)));
  const assemblies = going.filter((path) => [".asmdef", ".asmref"].includes(extensionOf(path)));
  function usesOf({ path, text }: User): string[] {
    const assets = (text.match(/[0-9a-f]{32}/g) ?? []).flatMap((guid) => byGuid.get(guid) ?? []);
    if (extensionOf(path) !== ".cs") return assets;
    const words = new Set(text.match(/[\p{L}\p{N}_]+/gu));
    return [
      ...assets,
      ...scripts.filter(({ types }) => types.some((type) => words.has(type))).map((script) => script.path),
      ...assemblies.filter((assembly) => isWithin(path, posix.dirname(assembly))),
    ];
  }

  // The list grows as it is walked, since what is used stays and may use more.
  for (const user of users) {
    for (const path of usesOf(user)) {
      if (used.has(path) || `${path}.meta` === user.path) continue;
      const why = `${user.path} stays, and uses it`;
      used.set(path, user.isLater ? later.explain(why, user.path) : why);
      users.push(userAt(path, run), userAt(`${path}.meta`, run));
    }
  }
  return used;
}

/** The operation's files that this batch keeps, that a newer batch has kept, or that an older one will have to keep. */
async function filesThatStay(decisions: readonly FileDecision[], run: ProjectRun): Promise<User[]> {
  const users = decisions
    .filter(({ kept, action }) => kept.some(({ kind }) => kind === "file") && action !== "remove")
    .map(({ path, action, target }) =>
      action === "restore" && target !== null
        ? { path, text: textOfFile(run.snapshots.fileOf(target)) }
        : userAt(path, run),
    );
  const seen = new Set(decisions.map(({ path }) => path));
  for (const write of run.job.effects.toReversed()) {
    if (write.kind !== "file" || write.after === "any" || run.isReverted(write) || seen.has(write.path)) continue;
    seen.add(write.path);
    const stays = !run.isPending(write) || ![write.before, write.after].includes(await run.disk.hashOf(write.path));
    if (stays) users.push(userAt(write.path, run));
  }
  if (users.every(({ path }) => run.disk.exists(path))) return users;
  const later = await run.laterOperations();
  return users.map((user) => (run.disk.exists(user.path) ? user : userAt(later.pathNow(user.path), run)));
}

function userAt(path: string, { disk }: ProjectRun): User {
  return { path, text: disk.textOf(path) };
}

/** A word in a comment may pass for a type. That only keeps one script more, which the report lists. */
function typesIn({ path, text }: User): { path: string; types: string[] } {
  const declared = text.match(/(?<=\b(?:class|struct|enum|interface|record)\s+)\p{Lu}[\p{L}\p{N}_]*/gu) ?? [];
  return { path, types: [stemOf(path), ...declared] };
}
