import { nameOf } from "../../common/asset-path.ts";
import { likeRuns } from "../../common/like-runs.ts";
import { oneLine } from "../../common/text-budget.ts";

/**
 * An item's text for each item. Where many in a row lie in one folder, it is named once, above their files' names.
 * `pathOf` gives undefined for an item that is no file.
 */
export function linesByFolder<T>(
  items: readonly T[],
  pathOf: (item: T) => string | undefined,
  textOf: (item: T, shortPath?: string) => string,
): string[] {
  const folderOf = (item: T): string | undefined => /^.*\//s.exec(pathOf(item) ?? "")?.[0];
  return likeRuns(items, folderOf).flatMap((run) => {
    if (run.length === 1) return textOf(run[0]);
    const lines = run.map((item) => `  ${textOf(item, nameOf(pathOf(item) ?? "")).replaceAll("\n", "\n  ")}`);
    return [oneLine(folderOf(run[0]) ?? ""), ...lines];
  });
}
