import type { Effect } from "../../common/effects.ts";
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

/**
 * For a command that runs the project's own code. The function that this returns names each file that has changed
 * since and has no recorded effect. No revert can restore those, but none may pass over them.
 */
export async function watchForStrayWrites(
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
    if (after === before) return [];
    const explained = new Set(recorded.flatMap((effect) => ("path" in effect ? [effect.path] : [])));
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path) !== after.get(path) && !explained.has(path),
    );
    const named =
      changed.length > mostListed
        ? [...changed.slice(0, mostListed), `${changed.length - mostListed} more files`]
        : changed;
    return named.map((what) => ({
      kind: "irreversible",
      what,
      why: `it changed while ${command} ran, with no snapshot taken`,
    }));
  };
}
