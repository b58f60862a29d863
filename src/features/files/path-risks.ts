import { someLines } from "../../common/more-lines.ts";
import type { Hazard } from "../../engine/msg.ts";
import type { PathMention } from "../../project/references/path-mentions.ts";

/** By the paths as typed, so that a plan can ask before it starts. The gate sees the real ones later. */
export function hazardOfPaths(...paths: string[]): Hazard {
  return paths.some(
    (path) =>
      /(^|[\\/])Packages[\\/]+(manifest|packages-lock|[^\\/]+[\\/]+package)\.json$/i.test(path) &&
      !/^Assets[\\/](?!.*\.\.)/i.test(path),
  )
    ? "danger"
    : "write";
}

/** Scripts load what is in a Resources folder by its path from there, which no GUID follows. */
export function resourcesWarning({ from, to }: { from: string; to: string }): string[] {
  const loadPathOf = (path: string): string | undefined =>
    /^.*\/Resources(\/.*|$)/.exec(path)?.[1]?.replace(/\.\w+$/, "");
  const before = loadPathOf(from);
  if (before === undefined || before === loadPathOf(to)) return [];
  return [`Resources.Load no longer finds ${before === "" ? "what it holds" : `it as "${before.slice(1)}"`}.`];
}

export function mentionLines({
  mentions = [],
  totalMentions,
}: {
  mentions?: PathMention[];
  totalMentions?: number;
}): string[] {
  if (mentions.length === 0) return [];
  const lines = mentions.map(({ path, line, text }) => (line ? `${path}:${line}: ${text}` : path));
  return [
    "These still hold the old path or name, and are left as they are:",
    ...someLines(lines, { budget: 1200, lineLength: 300, indent: "  ", total: totalMentions }),
  ];
}

export const pathRisk = "It changes which packages Unity loads, and their code runs with your rights.";
