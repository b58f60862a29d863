import { version } from "../../common/release.ts";
import { plural } from "../../common/text-budget.ts";
import { type Finding, type FindingKind, findingKinds } from "../../project/asset-results.ts";
import { type CheckReport, doubtLines } from "./check-text.ts";
import { kindNotes } from "./kinds.ts";

/** A check's report as SARIF 2.1.0. What could not be verified or shown is among the run's notifications. */
export function toSarif(report: CheckReport): string {
  const cut = report.omitted > 0 ? [`This log leaves out ${plural(report.omitted, "finding")}.`] : [];
  const notifications = [...cut, ...doubtLines(report)].map((text) => ({ level: "warning", message: { text } }));
  const run = {
    tool: { driver: { name: "Sceneward", version, rules: findingKinds.map(ruleOf) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results: report.findings.map(resultOf),
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return JSON.stringify(log, undefined, 2);
}

function ruleOf(kind: FindingKind): object {
  const { title, cure } = kindNotes[kind];
  return {
    id: kind,
    shortDescription: { text: title },
    fullDescription: { text: `${title}.` },
    help: { text: cure ? `To mend it: ${cure}` : `${title}.` },
  };
}

function resultOf({ kind, severity, path, repositoryPath = path, line = 1, message, fingerprint }: Finding): object {
  const uri = repositoryPath
    .split("/")
    .map((name) => encodeURIComponent(name))
    .join("/");
  return {
    ruleId: kind,
    ruleIndex: findingKinds.indexOf(kind),
    level: severity,
    // In SARIF, square brackets make a link, and an object's name must not become one.
    message: { text: message.replace(/\]\(/g, "\\](") },
    locations: [
      { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine: line } } },
    ],
    // GitHub's code scanning reads only the second key.
    partialFingerprints: { "sceneward/v1": fingerprint, primaryLocationLineHash: fingerprint },
  };
}
