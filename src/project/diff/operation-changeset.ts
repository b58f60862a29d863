import { readFileSync } from "node:fs";
import { isWithin } from "../../common/asset-path.ts";
import type { Effect } from "../../common/effects.ts";
import { unlessMissing } from "../../common/file-probes.ts";
import { someNames } from "../../common/more-lines.ts";
import { oneLine } from "../../common/text-budget.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import type { SnapshotStore } from "../snapshots/snapshot-store.ts";
import { catalogAt } from "./catalog-at.ts";
import { arrangePairs, type Changeset, type Content, type FilePair } from "./changeset.ts";

/** A file's first and last content, as hashes in the snapshot store. */
interface Written {
  before: string | null;
  after: string | null | undefined;
}

const mostNamed = 5;

/** What an operation did to files, from its effects, oldest first. Those that hold no file become notes. */
export function operationChangeset(
  disk: AssetCatalog,
  store: SnapshotStore,
  { id, effects }: { id: string; effects: readonly Effect[] },
): Changeset {
  const written = new Map<string, Written>();
  const moves: FilePair[] = [];
  for (const effect of effects) {
    if (effect.kind === "file") {
      written.set(effect.path, { before: effect.before, ...written.get(effect.path), after: effect.after });
    } else if (effect.kind === "move") {
      moves.push({ path: effect.to, from: effect.from, before: () => Buffer.alloc(0), after: () => Buffer.alloc(0) });
      for (const [path, file] of [...written]) {
        if (!isWithin(path, effect.from) && path !== `${effect.from}.meta`) continue;
        written.delete(path);
        written.set(effect.to + path.slice(effect.from.length), file);
      }
    }
  }
  const contentOf = (hash: Written["after"]): Content | undefined =>
    hash === null ? undefined : () => unlessMissing(() => readFileSync(store.fileOf(hash ?? "")));
  const pairs = [...written]
    // "any" is a .meta that Unity was yet to write.
    .filter(([, { before, after }]) => before !== after && after !== "any")
    .map(([path, { before, after }]): FilePair => {
      const from = before === null ? undefined : moves.find((move) => move.path === path)?.from;
      return { path, from, before: contentOf(before), after: contentOf(after) };
    });
  const catalogOf = (side: "before" | "after"): AssetCatalog =>
    catalogAt(disk, new Map(pairs.map((pair) => [pair.path, pair[side] ?? null])));
  return {
    from: `before ${id}`,
    to: "after it",
    pairs: arrangePairs([...moves, ...pairs]),
    catalogs: { before: catalogOf("before"), after: catalogOf("after") },
    notes: notesOn(effects),
  };
}

function notesOn(effects: readonly Effect[]): string[] {
  const note = (start: string, items: string[]): string[] =>
    items.length > 0
      ? [
          `${start}: ${someNames(
            items.map((item) => oneLine(item, 80)),
            mostNamed,
          )}.`,
        ]
      : [];
  const edits = effects.flatMap((effect) => (effect.kind === "edit" ? effect.summary : []));
  const unrecorded = effects.flatMap((effect) => {
    if (effect.kind === "irreversible") return effect.what;
    return effect.kind === "unknown" ? effect.command : effect.kind === "snapshot" ? effect.paths : [];
  });
  return [
    ...note("Edits in the Editor's memory show here only if this operation saved them", edits),
    ...note("These may have changed files that are not shown", unrecorded),
    ...(effects.some(({ reverted }) => reverted) ? ["It has since been reverted, in whole or in part."] : []),
  ];
}
