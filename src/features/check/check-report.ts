import { byText } from "../../common/asset-path.ts";
import { hasCode } from "../../common/errors.ts";
import { pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import type { Finding } from "../../project/asset-results.ts";
import { type CheckQuery, checkProject } from "../../project/check/check-project.ts";
import { type Fault, severityOf } from "../../project/check/fault.ts";
import { FaultNamer } from "../../project/check/name-faults.ts";
import { GitRepository } from "../../project/git/repository.ts";
import { ProjectPaths } from "../../project/git/revision.ts";
import type { AssetIndex } from "../../project/index/asset-index.ts";
import { Pacer } from "../../project/index/pacer.ts";
import { unreadFiles } from "../../project/references/unread-files.ts";
import { type CheckReport, findingText } from "./check-text.ts";

export interface CheckArgs extends CheckQuery {
  strict?: boolean;
  limit?: number;
  cursor?: string;
}

export async function checkReport(index: AssetIndex, args: CheckArgs, signal: AbortSignal): Promise<CheckReport> {
  const cursor = parseCursor(args.cursor);
  const { filesChecked, faults, doubts, history, accepted, since } = await checkProject(index, args, signal);
  const byKind: Record<string, number> = {};
  for (const { kind } of faults) byKind[kind] = (byKind[kind] ?? 0) + 1;
  const errors = faults.filter((fault) => severityOf(fault) === "error").length;

  const namer = new FaultNamer(index, faults.length > 0 ? await repositoryPaths(index, signal) : undefined);
  const named = new Map<Fault, Finding>();
  function name(fault: Fault): Finding {
    const finding = named.get(fault) ?? namer.findingOf(fault);
    named.set(fault, finding);
    return finding;
  }
  const list = {
    cursor,
    limit: args.limit,
    total: faults.length,
    version: versionOf(faults, (it) => it.path + it.text),
  };
  const { shown, ...page } = pageOf(faults.slice(cursor?.offset ?? 0), list, (fault) => findingText(name(fault)));
  const pacer = new Pacer(signal);
  for (const fault of shown.toSorted((a, b) => byText(a.path, b.path))) {
    if (pacer.due) await pacer.rest();
    name(fault);
  }
  const isInDoubt = doubts.guids.size + doubts.members.size + doubts.unread.size > 0;
  return {
    source: "files",
    passed: args.strict ? faults.length === 0 && !isInDoubt : errors === 0,
    totalFindings: faults.length,
    errors,
    warnings: faults.length - errors,
    byKind,
    filesChecked,
    findings: shown.map(name),
    unverified: {
      guids: doubts.guids.size,
      files: new Set([...doubts.guids.values()].flatMap((users) => [...users])).size,
      members: doubts.members.size,
      someMembers: [...doubts.members].slice(0, 3),
    },
    absentPackages: [...index.absentPackages],
    unread: unreadFiles([...doubts.unread].map(([path, cause]) => ({ path, cause }))),
    history: history.reach,
    historyProblem: history.problem,
    accepted,
    since,
    ...page,
  };
}

async function repositoryPaths({ root }: AssetIndex, signal: AbortSignal): Promise<ProjectPaths | undefined> {
  try {
    return new ProjectPaths(await GitRepository.open(root, signal), root);
  } catch (error) {
    if (hasCode(error, "NO_REPOSITORY", "GIT_FAILED")) return undefined;
    throw error;
  }
}
