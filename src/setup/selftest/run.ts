import { release } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../app/app.ts";
import { type ProbeResult, SelfTestResults } from "../../app/selftest-results.ts";
import { ScenewardError } from "../../common/errors.ts";
import { someNames } from "../../common/more-lines.ts";
import { didYouMean } from "../../common/nearest-name.ts";
import { version } from "../../common/release.ts";
import { clip } from "../../common/text-budget.ts";
import { ProcessClaim } from "../process-claim.ts";
import { type CleanUp, cleanUp } from "./clean-up.ts";
import { startGuard } from "./guard.ts";
import { notProbed } from "./not-probed.ts";
import { scratchFolder } from "./open-scenes.ts";
import { preflight } from "./preflight.ts";
import type { Probe } from "./probe.ts";
import { probes } from "./probes/index.ts";
import { privateWordsOf, redact } from "./redact.ts";
import type { CleanUpReport, SelfTestReport } from "./report.ts";
import { runProbes } from "./run-probes.ts";
import { Scratch } from "./scratch.ts";
import { clientName, type RunOptions, ToolCaller, throwIfCancelled } from "./tool-caller.ts";
import { UnfinishedRun } from "./unfinished-run.ts";

export interface SelfTestOptions extends RunOptions {
  /** The names of the probes to run. By default, all. */
  only?: string[];
  ignoreUnsavedAssets?: boolean;
  /** Node's arguments for a process that calls `guard`. */
  guardArguments: string[];
}

const claimPollMs = 200;
const shownFiles = 20;
const reportedPackages = /^com\.unity\.(test-framework|inputsystem|render-pipelines\.(universal|high-definition))$/;

/** `privateNotes` name the project's files, and so are not part of the report. */
export async function runSelfTest(
  app: App,
  options: SelfTestOptions,
): Promise<{ report: SelfTestReport; privateNotes: string[] }> {
  const { onProgress } = options;
  const chosen = probesNamed(options.only);
  const [problem] = (await cleanUpEarlierRun(app, options))?.problems ?? [];
  if (problem !== undefined)
    throw new ScenewardError("WRITE_FAILED", `An earlier self-test is not cleaned up. ${problem}`, {
      next: "Mend that, and run the self-test again.",
    });
  const startedAt = new Date();
  const tools = new ToolCaller(app, options);
  const editor = await preflight(tools, options.ignoreUnsavedAssets === true);
  const { packages } = await tools.call("list_packages");
  const privateWords = privateWordsOf(app.folders.root);
  const listChangedFiles = await app.host.watchWrites?.();

  onProgress("Your scenes are closed while this runs, and opened again afterwards. Leave Unity alone until then.");
  const endGuard = await startGuard(options.guardArguments);
  let ran: Awaited<ReturnType<typeof runProbes>>;
  let left: CleanUp | undefined;
  try {
    await new UnfinishedRun(app.folders).write({ startedAt: startedAt.toISOString(), scenes: editor.scenes });
    ran = await runProbes(chosen, new Scratch(tools), onProgress);
  } finally {
    onProgress("Cleaning up");
    left = await cleanUp(app, { isPrompt: true, onProgress });
    endGuard();
  }

  const changedFiles = ((await listChangedFiles?.("the self-test", [])) ?? [])
    .flatMap((effect) => (effect.kind === "irreversible" ? effect.what : []))
    .filter((path) => !path.startsWith("ProjectSettings/") && !path.startsWith(scratchFolder));
  const hide = (text: string): string => redact(text, privateWords);
  const report: SelfTestReport = {
    sceneward: version,
    unity: editor.version ?? "unknown",
    system: `${process.platform} ${process.arch} ${/^[\d.]*/.exec(release())?.[0]}, Node ${process.versions.node}`,
    packages: Object.fromEntries(
      packages.filter(({ name }) => reportedPackages.test(name)).map(({ name, version }) => [name, hide(version)]),
    ),
    seconds: Math.round((Date.now() - startedAt.getTime()) / 1000),
    probes: ran.results.map((result) => ({ ...result, detail: result.detail && hide(result.detail) })),
    notProbed,
    stopped: ran.stopped && hide(ran.stopped),
    cleanUp: reportOf(left ?? { problems: [] }, changedFiles, privateWords),
  };
  await keepResults(app, report.unity, report.probes);
  return { report, privateNotes: notesOn(left, changedFiles) };
}

/** Waits until no other self-test runs in this project. Undefined if none has left anything. */
export async function cleanUpEarlierRun(
  app: App,
  { signal, onProgress }: RunOptions,
): Promise<CleanUpReport | undefined> {
  app.link.rename(clientName);
  const claim = new ProcessClaim(app.folders, "selftest");
  for (let tries = 0; !(await claim.take()); tries++) {
    if (tries === 0) onProgress("Waiting for another self-test, or for its clean-up.");
    await sleep(claimPollMs);
    throwIfCancelled(signal);
  }
  const left = await cleanUp(app, { isPrompt: false, onProgress });
  return left && reportOf(left, [], privateWordsOf(app.folders.root));
}

function probesNamed(names: string[] | undefined): readonly Probe[] {
  const known = probes.map(({ name }) => name);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown === undefined) return probes.filter(({ name }) => names?.includes(name) ?? true);
  throw new ScenewardError("INVALID_ARGUMENT", `There is no probe ${clip(unknown, 80)}.${didYouMean(unknown, known)}`, {
    candidates: known,
  });
}

/** A probe that was skipped or left out this time keeps its earlier result. */
async function keepResults(app: App, unityVersion: string, results: ProbeResult[]): Promise<void> {
  const stored = new SelfTestResults(app.folders);
  const newestFirst = [
    ...results.filter(({ status }) => status !== "skipped"),
    ...stored.read(unityVersion),
    ...results,
  ];
  await stored.write(
    unityVersion,
    probes.flatMap((probe) => newestFirst.find(({ name }) => name === probe.name) ?? []),
  );
}

function reportOf(left: CleanUp, changedFiles: string[], privateWords: string[]): CleanUpReport {
  return {
    problems: left.problems.map((problem) => redact(problem, privateWords)),
    scenesNotReopened: left.scenesNotReopened,
    restoredSettings: left.restoredSettings?.files.length ?? 0,
    otherChangedFiles: changedFiles.length,
  };
}

function notesOn(left: CleanUp | undefined, changedFiles: string[]): string[] {
  const { files = [], recovery } = left?.restoredSettings ?? {};
  const notes: string[] = [];
  if (files.length > 0)
    notes.push(`Restored: ${someNames(files, shownFiles)}.${recovery ? ` What they held is in ${recovery}` : ""}`);
  if (changedFiles.length > 0)
    notes.push(`Written meanwhile by something else: ${someNames(changedFiles, shownFiles)}`);
  return notes;
}
