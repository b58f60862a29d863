import { join } from "node:path";
import type { Effect } from "../../common/effects.ts";
import { isThere } from "../../project/files/confine.ts";
import type { AssetIndex } from "../../project/index/asset-index.ts";

const mostListed = 200;

type Stamps = Map<string, string | undefined>;

const known = new WeakMap<AssetIndex, { version: number; stamps: Stamps }>();

/** The same map for as long as no file changes, so that a command that writes nothing costs nothing here. */
function stampsOf(index: AssetIndex): Stamps {
  const last = known.get(index);
  if (last?.version === index.version) return last.stamps;
  const stamps: Stamps = new Map();
  for (const path of index.paths()) for (const file of [path, `${path}.meta`]) stamps.set(file, index.stampOf(file));
  known.set(index, { version: index.version, stamps });
  return stamps;
}

/** Unity's test runner saves a scene and deletes it again. With no record of that, a revert would take it for moved. */
function deletionsOfOwnFiles(root: string, recorded: readonly Effect[]): Effect[] {
  return recorded.flatMap((effect): Effect[] => {
    if (effect.kind !== "file" || effect.before !== null || isThere(join(root, effect.path))) return [];
    const before = effect.after === "any" ? null : (effect.after ?? null);
    return [{ kind: "file", path: effect.path, before, after: null }];
  });
}

/**
 * For a command that runs the project's own code. The function that this returns names each file that has changed
 * since and has no recorded effect. No revert can restore those, but none may pass over them.
 */
export async function watchForStrayWrites(
  root: string,
  assets: () => Promise<AssetIndex>,
): Promise<(command: string, recorded: readonly Effect[]) => Promise<Effect[]>> {
  const before = await assets().then(stampsOf, () => undefined);
  return async (command, recorded) => {
    const after = await assets().then(stampsOf, () => undefined);
    if (before === undefined || after === undefined) {
      return [
        { kind: "irreversible", what: `any files that ${command} wrote`, why: "the project could not be listed" },
      ];
    }
    const deletions = deletionsOfOwnFiles(root, recorded);
    if (after === before) return deletions;
    const explained = new Set(recorded.flatMap((effect) => ("path" in effect ? [effect.path] : [])));
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path) !== after.get(path) && !explained.has(path),
    );
    const named =
      changed.length > mostListed
        ? [...changed.slice(0, mostListed), `${changed.length - mostListed} more files`]
        : changed;
    const why = `it changed while ${command} ran, with no snapshot taken`;
    return [...deletions, ...named.map((what): Effect => ({ kind: "irreversible", what, why }))];
  };
}
