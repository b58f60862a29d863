import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { App } from "../app/app.ts";
import { checkPolicy, checkStore } from "../app/self-checks.ts";
import { asScenewardError, messageOf } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { compareVersions, unityPackageName, version } from "../common/release.ts";
import { findCompiler } from "../compiler/locate.ts";
import { shortSchemaHash } from "../link/own-schema.ts";
import { hasPackage, isInManifest, whyFilesOnly } from "../link/package-presence.ts";
import { statusError } from "../link/status.ts";
import { checkClients } from "./check-clients.ts";
import { embeddedPackageVersion } from "./install-package.ts";
import { UnfinishedRun } from "./selftest/unfinished-run.ts";
import { readUtf8 } from "./text-file.ts";

const oldestNode = 20;
const roundTripMs = 10_000;

/** A warning is for something that limits what works, but that the user may intend. */
interface CheckResult {
  status: "ok" | "warning" | "fault";
  detail: string;
  cure?: string;
}

type Checks = Record<string, () => CheckResult | Promise<CheckResult>>;

export type DoctorFinding = CheckResult & { check: string };

const ok = (detail: string): CheckResult => ({ status: "ok", detail });
const fault = (detail: string, cure: string): CheckResult => ({ status: "fault", detail, cure });
const warning = (detail: string, cure: string): CheckResult => ({ status: "warning", detail, cure });
const runInit = "Run `sceneward init`.";

export async function runDoctor(app: App, env: NodeJS.ProcessEnv): Promise<DoctorFinding[]> {
  const { root } = app.folders;
  const filesOnly = hasPackage(root) ? undefined : whyFilesOnly(root);
  const editorChecks: Checks = filesOnly
    ? { package: () => ok(`Only the project's files are used, since ${filesOnly}`) }
    : { package: () => checkPackage(root), schema: () => checkSchema(app), editor: () => checkEditor(app) };
  const checks: Checks = {
    node: checkNode,
    ...editorChecks,
    compiler: () => checkCompiler(root, env),
    store: async () => ok(await checkStore(app)),
    policy: async () => ok(await checkPolicy(app)),
  };
  const findings: DoctorFinding[] = [];
  for (const [check, run] of Object.entries(checks)) {
    try {
      findings.push({ check, ...(await run()) });
    } catch (thrown) {
      const { code, message, next } = asScenewardError(thrown);
      findings.push({ check, ...(code === "UNKNOWN_TOOL" ? warning : fault)(message, next) });
    }
  }
  if (new UnfinishedRun(app.folders).read() !== undefined) {
    const detail = "A self-test is running, or was cut off before it could clean up.";
    findings.push({ check: "selftest", ...warning(detail, "Run `sceneward selftest --clean`.") });
  }
  return [...findings, ...(await clientFindings(root, env))];
}

function checkNode(): CheckResult {
  const detail = `Node ${process.versions.node}`;
  return Number.parseInt(process.versions.node, 10) >= oldestNode
    ? ok(detail)
    : fault(detail, `Install Node ${oldestNode} or newer.`);
}

function checkPackage(root: string): CheckResult {
  const installed = embeddedPackageVersion(root);
  if (installed === undefined) {
    return isInManifest(root)
      ? ok("Installed through the manifest")
      : fault("The project has no Sceneward package, so only its files can be used.", runInit);
  }
  const order = compareVersions(installed, version);
  if (order === 0) return ok(`${unityPackageName} ${installed}`);
  return fault(
    `The package is ${installed}, and this server is ${version}.`,
    order < 0 ? runInit : `Update Sceneward to ${installed}.`,
  );
}

async function checkSchema(app: App): Promise<CheckResult> {
  const status = await app.link.status();
  if (status.state === "schema_mismatch") throw statusError(status);
  if (app.link.connection !== undefined) return ok(`${shortSchemaHash} in both halves`);
  const source = readUtf8(join(app.folders.root, "Packages", unityPackageName, "Generated", "SchemaHash.cs"));
  const installed = /Hex = "([0-9a-f]{8})/.exec(source ?? "")?.[1];
  if (installed === undefined)
    return warning(
      `${shortSchemaHash} in the server; the package's is not known.`,
      "Run this again with the Editor open.",
    );
  if (installed === shortSchemaHash) return ok(`${installed} in both halves`);
  return fault(`The server has ${shortSchemaHash}, and the package ${installed}.`, runInit);
}

/** Makes a call the way an agent does: through the gate, the link and the Editor's main thread. */
async function checkEditor(app: App): Promise<CheckResult> {
  const start = performance.now();
  const caller = { entrance: "cli" as const, name: "doctor" };
  const { result, error } = await app.engine.call({
    tool: "get_provider_details",
    args: {},
    caller,
    waitMs: roundTripMs,
  });
  const status = await app.link.status();
  if (isRecord(result) && result.source === "editor") {
    return ok(`Unity ${status.editor?.version} answered in ${Math.round(performance.now() - start)} ms`);
  }
  if (status.state === "no_editor")
    return warning("No Editor has this project open, so only its files can be used.", "Run `sceneward open`.");
  const trouble = statusError(status) ?? error;
  if (trouble === undefined)
    return fault(
      `It is connected, and gave no answer in ${roundTripMs / 1000} s.`,
      "Look at Unity for a dialog or a progress bar.",
    );
  return fault(`${trouble.code}: ${trouble.message}`, trouble.next);
}

async function checkCompiler(root: string, env: NodeJS.ProcessEnv): Promise<CheckResult> {
  const cure = "Set UNITY_EDITOR to Unity's executable, or install the .NET SDK.";
  const compiler = findCompiler(root, { env });
  if (compiler === undefined)
    return warning("None was found. A running Editor lends its own; without one, compile can't check scripts.", cure);
  try {
    const options = { timeout: 60_000, windowsHide: true, env: { ...env, DOTNET_MULTILEVEL_LOOKUP: "0" } };
    const { stdout } = await promisify(execFile)(compiler.host, [compiler.csc, "-version"], options);
    return ok(`Roslyn ${stdout.trim().split(/[- ]/)[0]}, from ${compiler.from === "unity" ? "Unity" : "the .NET SDK"}`);
  } catch (error) {
    return fault(`${compiler.csc} doesn't start: ${messageOf(error).split("\n")[0]}`, cure);
  }
}

async function clientFindings(root: string, env: NodeJS.ProcessEnv): Promise<DoctorFinding[]> {
  const entries = (await checkClients(root, env)).filter(({ detected, present }) => detected || present);
  if (entries.length === 0)
    return [{ check: "clients", ...warning("No MCP client was found.", "Run `sceneward init --client NAME`.") }];
  return entries.map(({ client, file, present, problem, cure }) => {
    if (problem === undefined) return { check: client, ...ok(`${file} starts the server`) };
    return { check: client, status: present && cure ? "fault" : "warning", detail: `${file}: ${problem}`, cure };
  });
}
