import { nextPageLine, someLines } from "../../common/more-lines.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { type Finding, findingKinds, type UnreadFiles } from "../../project/asset-results.ts";
import type { HistoryReach } from "../../project/check/asset-history.ts";
import { unreadLine } from "../assets/unread-line.ts";
import { kindNotes } from "./kinds.ts";

const shownAlike = 3;

export interface CheckReport {
  source: "files";
  /** It sets the exit code. */
  passed: boolean;
  totalFindings: number;
  errors: number;
  warnings: number;
  byKind: Record<string, number>;
  filesChecked: number;
  findings: Finding[];
  /** GUIDs that may belong to `absentPackages`, and members that a class whose source is not on disk may declare. */
  unverified: { guids: number; files: number; members: number; someMembers: string[] };
  absentPackages: string[];
  unread: UnreadFiles;
  /** Left out when no GUID had to be looked up. */
  history?: HistoryReach;
  historyProblem?: string;
  /** How many findings the baseline hid. Left out when there is none. */
  accepted?: number;
  since?: { commit: string; older: number };
  omitted: number;
  nextCursor?: string;
}

export function findingText({ kind, severity, path, line, message }: Finding): string {
  const label = severity === "warning" ? `${kind} (warning)` : kind;
  return `${oneLine(path)}${line === undefined ? "" : `:${line}`}: ${label}: ${oneLine(message, 700)}`;
}

export function checkText(report: CheckReport): string {
  const { accepted, since } = report;
  return [
    heading(report),
    ...findingLines(report.findings),
    ...nextPageLine(report),
    ...cureLines(report),
    ...(accepted ? [`Left out: ${plural(accepted, "finding")} that the baseline accepts.`] : []),
    ...(since?.older ? [`Left out: ${plural(since.older, "finding")} that ${since.commit.slice(0, 10)} had too.`] : []),
    ...doubtLines(report),
  ].join("\n");
}

/** Many findings of one kind in one file fold. A report of only that file shows them all. */
function findingLines(findings: readonly Finding[]): string[] {
  if (findings.every(({ path }) => path === findings[0]?.path)) return findings.map(findingText);
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.kind} ${finding.path}`;
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  return [...groups.values()].flatMap((like) =>
    someLines(like.map(findingText), {
      limit: like.length > shownAlike + 1 ? shownAlike : undefined,
      budget: Number.POSITIVE_INFINITY,
      next: "they are of the same kind, and show when that file is given as path",
    }),
  );
}

function heading(report: CheckReport): string {
  const { totalFindings, errors, warnings, byKind, unverified, unread, accepted, since } = report;
  const files = plural(report.filesChecked, "file");
  if (totalFindings > 0) {
    const split = Object.entries(byKind).map(([kind, count]) => `${count} ${kind}`);
    const severities = warnings > 0 ? ` (${plural(errors, "error")}, ${plural(warnings, "warning")})` : "";
    return `${plural(totalFindings, "finding")} in ${files}${severities}: ${split.join(", ")}.`;
  }
  const none = accepted || since?.older ? "new findings" : "findings";
  if (unverified.guids + unverified.members > 0)
    return `Not an all-clear: ${files} gave no ${none}, but some references could not be verified.`;
  return unread.total > 0 ? `No ${none} in what could be read of ${files}.` : `No ${none} in ${files}.`;
}

function cureLines({ findings }: CheckReport): string[] {
  const kindsByCure = new Map<string, string[]>();
  for (const kind of findingKinds) {
    const { cure } = kindNotes[kind];
    if (cure && findings.some((it) => it.kind === kind))
      kindsByCure.set(cure, [...(kindsByCure.get(cure) ?? []), kind]);
  }
  return [...kindsByCure].map(([cure, kinds]) => `To mend ${kinds.join(" or ")}: ${cure}`);
}

/** What the check could not decide. */
export function doubtLines(report: CheckReport): string[] {
  const { members, someMembers } = report.unverified;
  const examples = oneLine(someMembers.slice(0, 2).join(", ")) + (members > 2 ? ", …" : "");
  return [
    ...(report.unverified.guids > 0 ? [unverifiedLine(report)] : []),
    ...(members > 0
      ? [
          `Not verified: ${plural(members, "field or method", "fields and methods")} of classes whose source is not all known (${examples}).`,
        ]
      : []),
    ...unreadLine(report.unread),
  ];
}

function unverifiedLine({ unverified, absentPackages, history, historyProblem }: CheckReport): string {
  const names = oneLine(absentPackages.slice(0, 2).join(", ")) + (absentPackages.length > 2 ? ", …" : "");
  const why =
    absentPackages.length > 0
      ? `${plural(absentPackages.length, "package is", "packages are")} not on disk (${names})`
      : "a file that lists packages can't be read";
  const blind = "so a deleted asset may be among them. After write_baseline, any new one is a finding.";
  const ofHistory: Record<HistoryReach, string> = {
    full: "Git's history shows none of them as a deleted asset of the project.",
    shallow: `This clone is shallow, ${blind}`,
    none: `There is no Git history, ${blind}`,
    failed: `Git's history could not be read (${oneLine(historyProblem ?? "", 200)}), ${blind}`,
  };
  const counts = `${plural(unverified.guids, "unknown GUID")} in ${plural(unverified.files, "file")}`;
  return `Not verified: ${counts}, since ${why}.${history ? ` ${ofHistory[history]}` : ""}`;
}
