import type { ProbeResult } from "../../app/selftest-results.ts";
import { plural } from "../../common/text-budget.ts";
import type { CleanUp } from "./clean-up.ts";

/** How the project was left. It names no file. */
export interface CleanUpReport extends Omit<CleanUp, "restoredSettings"> {
  restoredSettings: number;
  /** Files outside the scratch folder and the settings that something else wrote meanwhile. */
  otherChangedFiles: number;
}

/** It is meant for a public bug report, so it holds no path, user name or token. */
export interface SelfTestReport {
  sceneward: string;
  unity: string;
  system: string;
  /** The versions of the packages that change what Unity does. */
  packages: Record<string, string>;
  seconds: number;
  probes: ProbeResult[];
  /** What Sceneward also expects of Unity, and why the self-test leaves it out. */
  notProbed: { what: string; why: string }[];
  /** Why the run ended before its last probe. */
  stopped?: string;
  cleanUp: CleanUpReport;
}

const statusWidth = 9;

export function reportText(report: SelfTestReport): string {
  const { sceneward, unity, system, packages, seconds, probes, notProbed, stopped, cleanUp } = report;
  const withStatus = (wanted: ProbeResult["status"]): ProbeResult[] => probes.filter(({ status }) => status === wanted);
  const [holding, skipped, differing] = [withStatus("holds"), withStatus("skipped"), withStatus("differs")];
  const nameWidth = Math.max(...probes.map(({ name }) => name.length)) + 2;
  function linesOf({ status, name, belief, tools, detail }: ProbeResult): string[] {
    const more = status === "holds" ? [] : [detail ?? "", `Tools that depend on it: ${tools.join(", ")}`];
    const indent = " ".repeat(statusWidth + nameWidth);
    return [status.padEnd(statusWidth) + name.padEnd(nameWidth) + belief, ...more.map((line) => indent + line)];
  }
  return [
    `Self-test of Sceneward ${sceneward} in Unity ${unity}, on ${system}`,
    ...Object.entries(packages).map(([name, version]) => `With ${name} ${version}`),
    "",
    ...[...holding, ...skipped, ...differing].flatMap(linesOf),
    "",
    "Not probed:",
    ...notProbed.map(({ what, why }) => `- ${what}, since ${why}.`),
    "",
    `Of ${plural(probes.length, "probe")}: ${holding.length} hold, ${differing.length} differ, ${skipped.length} skipped. It took ${seconds} s.`,
    ...(stopped ? [`It ended early. ${stopped}`] : []),
    ...(differing.length > 0 ? ["The tools that depend on what differs will say so. Please report it."] : []),
    ...cleanUpLines(cleanUp),
  ].join("\n");
}

export function cleanUpLines({
  problems,
  scenesNotReopened,
  restoredSettings,
  otherChangedFiles,
}: CleanUpReport): string[] {
  const lines = [...problems];
  if (problems.length > 0) lines.push("Mend that, and run `sceneward selftest --clean`.");
  else lines.push("The scratch folder is gone.");
  if (restoredSettings > 0) lines.push(`Restored ${plural(restoredSettings, "settings file")} that changed meanwhile.`);
  if (otherChangedFiles > 0)
    lines.push(`Left alone ${plural(otherChangedFiles, "file")} that something else wrote meanwhile.`);
  if (scenesNotReopened) lines.push(`Your scenes were not opened again, since ${scenesNotReopened}.`);
  return lines;
}
