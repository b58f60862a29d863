import { isAbsolute, relative, sep } from "node:path";
import { messageOf } from "../common/errors.ts";

/** What `init` and `uninstall` both work with. */
export interface Setup {
  root: string;
  /** The folder of this release of Sceneward, which holds dist and unity. */
  source: string;
  env: NodeJS.ProcessEnv;
  dryRun: boolean;
}

export interface Change {
  /** "skipped" is deliberate, and "failed" is an error. Both come with a reason. */
  action: "created" | "updated" | "removed" | "unchanged" | "kept" | "skipped" | "failed";
  /** From the project's root, or absolute when outside it. */
  path: string;
  what: string;
  reason?: string;
}

export interface Report {
  project: string;
  dryRun: boolean;
  changes: Change[];
  next: string[];
}

export type Outcome = Pick<Change, "action" | "reason">;

export function shownPath(root: string, path: string): string {
  const inside = relative(root, path);
  return inside.startsWith("..") || isAbsolute(inside) ? path : inside.replaceAll(sep, "/");
}

/** Turns an error into a "failed" change, so that the other files are still handled. No outcome gives no change. */
export async function attempt(
  path: string,
  what: string,
  work: () => Promise<Outcome | undefined> | Outcome | undefined,
): Promise<Change[]> {
  try {
    const outcome = await work();
    return outcome === undefined ? [] : [{ path, what, ...outcome }];
  } catch (error) {
    return [{ path, what, action: "failed", reason: messageOf(error) }];
  }
}

export function isChange({ action }: Change): boolean {
  return action === "created" || action === "updated" || action === "removed";
}

export function reportText({ project, dryRun, changes, next }: Report): string {
  const wouldBe: Partial<Record<Change["action"], string>> = {
    created: "would create",
    updated: "would update",
    removed: "would remove",
    kept: "would keep",
  };
  const verb = ({ action }: Change): string =>
    action === "failed" ? "left alone" : (dryRun && wouldBe[action]) || action;
  const width = Math.max(...changes.map((change) => verb(change).length));
  const lines = changes.map(
    (change) =>
      `  ${verb(change).padEnd(width)}  ${change.path} (${change.what})${change.reason ? `: ${change.reason}` : ""}`,
  );
  const closing = dryRun
    ? ["This was a dry run: nothing was changed."]
    : changes.some(isChange)
      ? []
      : ["Nothing was changed."];
  return [`In ${project}:`, ...lines, "", ...closing, ...next].join("\n").trimEnd();
}
