import { isWithinOrItsMeta } from "../../common/asset-path.ts";
import { hasCode } from "../../common/errors.ts";
import { findUnmerged } from "../git/unmerged.ts";
import type { Doubts, Fault } from "./fault.ts";

const text = "Git has it as unmerged. list_conflicts shows what is open; stage the file once that is settled.";

/** The merge driver leaves no markers, so only Git's index shows these. */
export async function checkUnmerged(
  root: string,
  scope: string | undefined,
  doubts: Doubts,
  signal: AbortSignal,
): Promise<Fault[]> {
  try {
    const paths = (await findUnmerged(root, signal))?.files.map(({ path }) => path) ?? [];
    return paths
      .filter((path) => !scope || isWithinOrItsMeta(path, scope))
      .map((path) => ({ kind: "mergeConflict", path, subject: "unmerged", text }));
  } catch (error) {
    if (!hasCode(error, "NO_REPOSITORY", "GIT_FAILED")) throw error;
    doubts.unread.set(".git/index", `unmerged files can't be looked for: ${error.message}`);
    return [];
  }
}
