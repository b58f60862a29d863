import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../common/decode-text.ts";
import { isRecord, readJson } from "../common/json.ts";
import { type Endpoint, endpointFolder } from "./endpoint.ts";
import { hasPackage, whyFilesOnly } from "./package-presence.ts";
import { commandLineOf, isHeldOpen, isHiddenBySandbox, isStillRunning } from "./process-check.ts";
import type { EditorFacts, LinkStatus } from "./status.ts";

/** How long an announced reload is believed when the Editor's process can't be seen, as from a container. */
const unseenReloadMs = 5 * 60_000;
/** Removing the package also announces a reload, which never ends. After this long we check for that. */
const removalMs = 30_000;
const quittingMs = 30_000;

interface Instance {
  pid: number;
  writtenAt: number;
}

export interface Evidence {
  root: string;
  endpoint: Endpoint | undefined;
  /** The endpoint file names another project. */
  foreign: boolean;
  /** The Editor is on another machine or outside our container, so its process id can't be checked. */
  remote: boolean;
  /** The port accepted the connection and sent nothing. */
  silent: boolean;
  /** The address that was tried. */
  address: string;
  /** A connection ended a moment ago: the Editor may be in the middle of dying. */
  justLost: boolean;
  /** When an Editor last announced that it quits. Its process and files stay for a while after that. */
  quitAt: number;
  /** The project's files showed the package when we last connected. */
  hadPackage: boolean;
}

/** Works out from files and processes why no Editor answers. Only a handshake could show that one does. */
export async function explainAbsence(evidence: Evidence): Promise<LinkStatus> {
  const { root, endpoint, foreign } = evidence;
  const instance = evidence.remote ? undefined : readInstance(root);
  const hidden = instance !== undefined && existsSync(lockFileOf(root)) && isHiddenBySandbox(instance.writtenAt);
  const remote = evidence.remote || hidden;
  const failed = instance && !remote && (await explainFailedStart(root, instance, endpoint));
  if (failed) return failed;
  const own =
    endpoint && (await explainEndpoint({ ...evidence, remote }, endpoint, remote ? undefined : instance?.pid));
  if (own) return own;

  if (hidden) return hiddenEditor;
  if (!remote && (await isAnotherOpen(evidence, instance))) return explainOpenEditor(root, instance);
  if (endpoint && !foreign && endpoint.status !== "off")
    return remote ? { state: "died", hidden: true } : { state: "died" };
  if (hasPackage(root)) return { state: "no_editor" };
  const filesOnly = whyFilesOnly(root);
  if (filesOnly) return { state: "no_editor", message: filesOnlyText(filesOnly), next: onlyUnityCan };
  const next =
    "Reads and most edits work on files. For the rest, run `sceneward init` and ask the user to open the project in Unity.";
  return { state: "no_editor", next };
}

const hiddenEditor: LinkStatus = {
  state: "refused",
  hidden: true,
  message: "An Editor seems to have this project open, but a sandbox or container hides it from this process.",
  next: "Use Sceneward's MCP tools, or ask the user to let this command run outside the sandbox. If Unity is closed, they can delete Temp/UnityLockfile.",
};

const onlyUnityCan = "Use the tools that work on files, and ask the user to do in Unity what only it can.";

function filesOnlyText(why: string): string {
  return `Sceneward uses only this project's files, since ${why}.`;
}

function lockFileOf(root: string): string {
  return join(root, "Temp", "UnityLockfile");
}

function withoutPackage(root: string): LinkStatus {
  const filesOnly = whyFilesOnly(root);
  if (filesOnly === undefined) return { state: "package_missing" };
  return { state: "package_missing", message: `The Editor is open. ${filesOnlyText(filesOnly)}`, next: onlyUnityCan };
}

/** The package leaves a note when it can't open the link. A note from before this run or its last endpoint file is old. */
async function explainFailedStart(
  root: string,
  instance: Instance,
  endpoint: Endpoint | undefined,
): Promise<LinkStatus | undefined> {
  const file = join(root, endpointFolder, "start-failure.txt");
  const writtenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (writtenAt <= Math.max(instance.writtenAt, endpoint?.writtenAt ?? 0)) return undefined;
  if (!(await isStillRunning(instance.pid, instance.writtenAt))) return undefined;
  const next = "Tell the user. Reads work from files, and the package tries again when Unity next reloads scripts.";
  return { state: "refused", message: `The Editor is open. ${readText(file)}`.trim(), next };
}

/** Whether an Editor that has written no endpoint file has the project open. */
async function isAnotherOpen({ root, endpoint, quitAt }: Evidence, instance: Instance | undefined): Promise<boolean> {
  const lockFile = lockFileOf(root);
  if (!existsSync(lockFile) || (instance !== undefined && instance.writtenAt <= quitAt)) return false;
  // Nobody has confirmed that Safe Mode writes the instance file, and the lock file may outlive its Editor.
  if (instance === undefined) return Date.now() - quitAt > quittingMs && isHeldOpen(lockFile);
  return instance.pid !== endpoint?.pid && isStillRunning(instance.pid, instance.writtenAt);
}

async function explainEndpoint(
  { root, foreign, remote, silent, address, justLost, hadPackage }: Evidence,
  endpoint: Endpoint,
  instancePid: number | undefined,
): Promise<LinkStatus | undefined> {
  const running = remote
    ? endpoint.status === "off" || Date.now() - endpoint.writtenAt < unseenReloadMs
    : (instancePid ?? endpoint.pid) === endpoint.pid && (await isStillRunning(endpoint.pid, endpoint.writtenAt));
  if (!running) return undefined;
  if (foreign) {
    return { state: "refused", message: "This project's Library is a copy: it names the Editor of another project." };
  }
  if (endpoint.status === "off") {
    if (endpoint.reason === undefined) return { state: "turned_off" };
    const next = "Ask the user to free that port or unset UNITY_TCP_PORT, and restart the Editor.";
    return { state: "refused", message: `The Editor can't listen: ${endpoint.reason}`, next };
  }
  if (endpoint.status === "reloading") {
    const removed = (hadPackage || Date.now() - endpoint.writtenAt > removalMs) && !hasPackage(root);
    return removed ? withoutPackage(root) : { state: "reloading", editor: factsOf(endpoint) };
  }
  // The file says that it listens, but nothing answers. Trust the file only if Unity's own names the same process.
  if (instancePid !== endpoint.pid) return undefined;
  if (silent) return { state: "blocked", message: "The Editor's whole process stands still, as in a debugger." };
  if (justLost) return { state: "reloading", message: "The link to the Editor was lost; it is being made again." };
  return {
    state: "refused",
    unreachable: true,
    message: `The Editor listens on port ${endpoint.port}, and it is not what answers at ${address}.`,
    next: "Ask the user to check UNITY_PORT and UNITY_TCP_PORT, and whether a firewall or the client's sandbox blocks local connections.",
  };
}

async function explainOpenEditor(root: string, instance: Instance | undefined): Promise<LinkStatus> {
  const { readEditorLog } = await import("./editor-log.ts");
  const log = await readEditorLog(root);
  // An Editor that logs elsewhere leaves the log of an earlier one in place.
  const isCurrent = log !== undefined && log.modifiedAt >= (instance?.writtenAt ?? 0);
  const hasErrors = isCurrent && log.compileErrors.length > 0;
  if (hasErrors && log.inSafeMode) return { state: "safe_mode" };
  if (!hasPackage(root)) return withoutPackage(root);
  if (hasErrors) {
    return {
      state: "starting",
      message: "The Editor is open, but compile errors keep it from loading Sceneward's package.",
      next: "Read the errors with get_console_logs and fix the scripts. If Unity shows a dialog, ask the user to answer it.",
    };
  }
  const commandLine = instance ? await commandLineOf(instance.pid, instance.writtenAt) : "";
  if (/\s-batchmode(\s|$)/i.test(commandLine) && !/\s-sceneward(\s|$)/i.test(commandLine)) {
    return {
      state: "refused",
      message: "An Editor in batch mode has this project open, and does not listen.",
      next: "Wait for it to end; reads work from files. If it was started with SCENEWARD_BATCH=1, call again in a few seconds.",
    };
  }
  return {
    state: "starting",
    message: "The Editor is open, but has not loaded Sceneward's package yet.",
    next: "Call again in a few seconds. If the package is new, ask the user to click on Unity, which then imports it.",
  };
}

function factsOf({ editorVersion, packageVersion, playing, scenes }: Endpoint): EditorFacts {
  return { version: editorVersion, packageVersion, playMode: playing ? "playing" : "editing", scenes };
}

function readInstance(root: string): Instance | undefined {
  const file = join(root, "Library", "EditorInstance.json");
  const instance = readJson(file);
  if (!isRecord(instance)) return undefined;
  const pid = Number(instance.process_id);
  const writtenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  return Number.isInteger(pid) && pid > 0 && writtenAt !== undefined ? { pid, writtenAt } : undefined;
}
