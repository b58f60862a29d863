import { foldCase, tidyPath } from "../../common/asset-path.ts";
import type { AssetIndex } from "./asset-index.ts";

/** The folder or file that a tool's `path` argument names. One that doesn't exist is an error, not an empty answer. */
export function resolveScope(index: AssetIndex, typed: string | undefined): string | undefined {
  const path = tidyPath(typed ?? "");
  if (typed === undefined || typed === "" || path === ".") return undefined;
  if (foldCase(path) === "packages") return "Packages";
  return index.entryOf(path) ? path : index.resolve(typed);
}
