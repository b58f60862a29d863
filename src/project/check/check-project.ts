import { byText } from "../../common/asset-path.ts";
import { type FindingKind, findingKinds } from "../asset-results.ts";
import { GitRepository } from "../git/repository.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { resolveScope } from "../index/path-scope.ts";
import { AssetHistory } from "./asset-history.ts";
import { type Baseline, readBaseline } from "./baseline.ts";
import { checkUnmerged } from "./check-unmerged.ts";
import { type Doubts, type Fault, fingerprintOf, severityOf } from "./fault.ts";
import { type FoundFaults, findFaults } from "./find-faults.ts";
import { withIndexAtCommit } from "./index-at-commit.ts";

export interface CheckQuery {
  path?: string;
  /** Empty for all. */
  kinds: readonly FindingKind[];
  since?: string;
  /** The baseline then only tells which GUIDs are foreign, and hides nothing. */
  includeAccepted?: boolean;
}

export interface ProjectCheck {
  filesChecked: number;
  /** Errors come first. */
  faults: Fault[];
  /** Without those that are accepted or old. */
  doubts: Doubts;
  history: AssetHistory;
  /** How many faults the baseline hid, if there is one. */
  accepted: number | undefined;
  /** The commit that `since` named, and how many of today's faults it had. */
  since: { commit: string; older: number } | undefined;
}

export async function checkProject(index: AssetIndex, query: CheckQuery, signal: AbortSignal): Promise<ProjectCheck> {
  const scope = resolveScope(index, query.path);
  const kinds = query.kinds.length > 0 ? query.kinds : findingKinds;
  const baseline = readBaseline(index.root);
  const repository = query.since === undefined ? undefined : await GitRepository.open(index.root, signal);
  const commit = await repository?.resolve(query.since ?? "");
  const history = new AssetHistory(index, signal, commit);
  const find = (files: AssetIndex): Promise<FoundFaults> =>
    findFaults(files, { scope, kinds, evidence: { history, baseline } }, signal);

  const { filesChecked, doubts, faults: all } = await find(index);
  let faults = all.filter(({ kind }) => kinds.includes(kind));
  /** Returns how many faults it took out. */
  function leaveOut(known: Baseline): number {
    const fingerprints = new Set(known.findings.map(({ fingerprint }) => fingerprint));
    const before = faults.length;
    faults = faults.filter((fault) => !fingerprints.has(fingerprintOf(index, fault)));
    for (const guid of [...known.unverifiedGuids, ...known.packageGuids.map(([, it]) => it)]) doubts.guids.delete(guid);
    for (const member of known.unverifiedMembers) doubts.members.delete(member);
    for (const path of known.unread) doubts.unread.delete(path);
    return before - faults.length;
  }
  const accepted = baseline && !query.includeAccepted ? leaveOut(baseline) : undefined;
  let since: ProjectCheck["since"];
  if (repository && commit) {
    const older = await withIndexAtCommit(index, repository, commit, async (files) =>
      baselineOf(files, await find(files)),
    );
    since = { commit, older: leaveOut(older) };
  }
  if (kinds.includes("mergeConflict")) {
    // No baseline accepts these. A file that has markers is reported once.
    const marked = new Set(faults.filter(({ kind }) => kind === "mergeConflict").map(({ path }) => path));
    faults.push(...(await checkUnmerged(index.root, scope, doubts, signal)).filter(({ path }) => !marked.has(path)));
  }
  const rank = (fault: Fault): number =>
    (severityOf(fault) === "error" ? 0 : findingKinds.length) + findingKinds.indexOf(fault.kind);
  faults.sort((a, b) => rank(a) - rank(b) || byText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0));
  return { filesChecked, faults, doubts, history, accepted, since };
}

/** All that a check finds today. An older baseline plays no part, or new uses of packages would be findings in this one. */
export async function makeBaseline(index: AssetIndex, signal: AbortSignal): Promise<Baseline> {
  const evidence = { history: new AssetHistory(index, signal), baseline: undefined };
  return baselineOf(index, await findFaults(index, { evidence }, signal));
}

function baselineOf(index: AssetIndex, { faults, doubts, packageGuids }: FoundFaults): Baseline {
  const findings = faults.map((fault) => {
    const { kind, path, field, text } = fault;
    return { path, kind, problem: [field, text].filter(Boolean).join(" "), fingerprint: fingerprintOf(index, fault) };
  });
  return {
    version: 1,
    findings,
    packageGuids: [...packageGuids].map(([guid, name]) => [name, guid]),
    unverifiedGuids: [...doubts.guids.keys()],
    unverifiedMembers: [...doubts.members],
    unread: [...doubts.unread.keys()],
  };
}
