import { defineRead, type ProjectContext } from "../../backends/context.ts";
import { foldCase, isWithinOrItsMeta, tidyPath } from "../../common/asset-path.ts";
import { parseCursor } from "../../common/paging.ts";
import type { Changeset } from "../../project/diff/changeset.ts";
import { gitChangeset } from "../../project/diff/git-changeset.ts";
import { operationChangeset } from "../../project/diff/operation-changeset.ts";
import { reachFinder } from "../../project/diff/reach.ts";
import { diskRevision } from "../../project/git/revision.ts";
import type { AssetIndex } from "../../project/index/asset-index.ts";
import { resolveScope } from "../../project/index/path-scope.ts";
import { SnapshotStore } from "../../project/snapshots/snapshot-store.ts";
import type { DiffReport } from "../../scene/diff/report.ts";
import { buildReport } from "./build-report.ts";
import type { DiffQuery } from "./query.ts";
import { hasReach } from "./report-page.ts";

export const diff = defineRead({
  name: "diff",
  async run(query: DiffQuery, context): Promise<DiffReport> {
    const cursor = parseCursor(query.cursor);
    const index = await context.assets();
    const changeset = await changesetOf(query, index, context);
    if (query.path !== undefined) changeset.pairs = within(query.path, changeset, index);
    const report = await buildReport(changeset, { ...query, cursor, trees: query.full }, context.signal);
    const prefabs = query.before === undefined ? report.files.filter(hasReach) : [];
    const reachOf = prefabs.length > 0 ? await reachFinder(index, context.signal) : undefined;
    for (const file of prefabs) {
      const guid = changeset.catalogs.before.guidOf(file.from ?? file.path) ?? index.guidOf(file.path);
      if (guid) file.reaches = reachOf?.(guid);
    }
    if (changeset.to === "disk" && report.summary.files === 0) report.notes.push("Only saved files are compared.");
    return report;
  },
  target: ({ path, operation }) => path ?? operation,
});

async function changesetOf(query: DiffQuery, index: AssetIndex, context: ProjectContext): Promise<Changeset> {
  const { from = "HEAD", to, operation, before, after } = query;
  if (operation !== undefined) {
    const { id, steps } = await context.operations.follow(operation, 0);
    const effects = steps.flatMap((step) => step.effects ?? []);
    return operationChangeset(index, new SnapshotStore(context.folders), { id, effects });
  }
  if (before === undefined || after === undefined) return gitChangeset(index, { from, to }, context.signal);
  const { read } = diskRevision(index);
  const [old, fresh] = [index.resolve(before), index.resolve(after)];
  const pairs = [{ path: fresh, before: () => read(old), after: () => read(fresh) }];
  return { from: old, to: fresh, pairs, catalogs: { before: index, after: index }, notes: [] };
}

/** A path may name what is gone from the disk. One that names nothing at all is refused, since "no changes" would mislead. */
function within(typed: string, { pairs }: Changeset, index: AssetIndex): Changeset["pairs"] {
  const inside = (scope: string): Changeset["pairs"] =>
    pairs.filter(({ path, from = path }) =>
      [path, from].some((it) => isWithinOrItsMeta(foldCase(it), foldCase(scope))),
    );
  const exact = inside(tidyPath(typed));
  if (exact.length > 0) return exact;
  const scope = resolveScope(index, typed);
  return scope === undefined ? pairs : inside(scope);
}
