import { readFileSync } from "node:fs";
import type { App } from "../app/app.ts";
import { ScenewardError } from "../common/errors.ts";
import { someLines } from "../common/more-lines.ts";
import { type EditorLog, readEditorLog } from "../link/editor-log.ts";
import { namesProject, readEndpoint } from "../link/endpoint.ts";
import { type LinkState, type LinkStatus, statusError } from "../link/status.ts";
import { findEditorProcess } from "./editor-processes.ts";
import { type Launch, type LaunchOptions, launchEditor } from "./launch-editor.ts";
import { windowsPathUnderWsl } from "./machine.ts";
import { launcherPath } from "./places.ts";
import { ProcessClaim } from "./process-claim.ts";

export interface OpenOptions extends LaunchOptions {
  timeoutMs: number;
  onProgress(message: string): void;
}

export interface Opened {
  /** False when an Editor was open or opening already. */
  started: boolean;
  pid?: number;
  version?: string;
  state: LinkState;
}

const pollMs = 400;
/** A first compile may fail and the next succeed, so errors count only once the log has stood still for this long. */
const settledLogMs = 3000;
const shownLines = 5;
/** Waiting does not end any of these states. */
const statesThatLast: LinkState[] = ["package_missing", "turned_off", "schema_mismatch", "refused"];

/** Waits until this project's Editor answers a handshake, and starts one if there is none. */
export async function openEditor(app: App, options: OpenOptions): Promise<Opened> {
  const { link, folders } = app;
  const { root } = folders;
  const deadline = Date.now() + options.timeoutMs;
  const claim = new ProcessClaim(folders, "launch");
  let launch: Launch | undefined;
  let errorsSeen: { modifiedAt: number; at: number } | undefined;
  let announced = false;
  for (;;) {
    const status = await ownStatus(app);
    if (link.connection !== undefined) {
      const { state, editor } = status;
      return { started: launch !== undefined, pid: readEndpoint(root)?.pid, version: editor?.version, state };
    }
    if (launch?.exit !== undefined) throw earlyExit(launch, await logSince(root, launch.at));
    // A hidden Editor may have ended with an earlier container. If it has not, Unity's lock ends the second one.
    if (statesThatLast.includes(status.state) && !status.hidden) throw statusError(status);

    if (launch === undefined && (status.state === "no_editor" || status.state === "died" || status.hidden)) {
      refuseRemoteEditor(app, options.env);
      if ((await findEditorProcess(root)) === undefined && (await claim.take())) {
        launch = await launchEditor(folders, options);
        await claim.passTo(launch.pid);
        options.onProgress(`Started Unity ${launch.version} (process ${launch.pid}). Waiting until it answers.`);
      }
    }
    if (launch === undefined && !announced)
      options.onProgress("An Editor has this project already. Waiting until it answers.");
    announced = true;

    // The log is read directly, since in Safe Mode Unity may not write the file that the link's state relies on.
    const log = status.editor === undefined ? await logSince(root, launch?.at ?? 0) : undefined;
    if (!log?.compileErrors.length) errorsSeen = undefined;
    else if (errorsSeen?.modifiedAt !== log.modifiedAt) errorsSeen = { modifiedAt: log.modifiedAt, at: Date.now() };
    else if (Date.now() - errorsSeen.at >= settledLogMs) throw safeMode(log);

    if (Date.now() >= deadline) {
      const message = `The Editor has not answered within ${options.timeoutMs / 1000} s, and is left running.`;
      const next =
        "A first import can take long, and a dialog may be waiting in Unity. Run open again to go on waiting.";
      throw new ScenewardError("TIMEOUT", message, { next });
    }
    await link.changed.wait(pollMs);
  }
}

/** Ignores an endpoint file that came with a Library folder copied from another open project. */
async function ownStatus({ link, settings }: App): Promise<LinkStatus> {
  const endpoint = readEndpoint(settings.root);
  const status = await link.status();
  const foreign = endpoint !== undefined && !namesProject(endpoint, settings.root, settings.unityProjectRoot);
  return foreign && status.state === "refused" ? { state: "no_editor" } : status;
}

function refuseRemoteEditor({ settings }: App, env: NodeJS.ProcessEnv): void {
  if (settings.unityHost !== undefined || settings.unityProjectRoot !== undefined) {
    const message = "UNITY_HOST or UNITY_PROJECT_ROOT says that the Editor runs elsewhere, so none is started here.";
    throw new ScenewardError("NO_EDITOR", message, { next: "Open the project there." });
  }
  if (windowsPathUnderWsl(settings.root, env) !== undefined) {
    const next = `In the project, run \`node.exe ${launcherPath} open\`.`;
    throw new ScenewardError("NO_EDITOR", "Under WSL only Windows' own Node can reach the Editor.", { next });
  }
}

async function logSince(root: string, time: number): Promise<EditorLog | undefined> {
  const log = await readEditorLog(root);
  // A file's clock is coarser than ours.
  return log !== undefined && log.modifiedAt >= time - 50 ? log : undefined;
}

function listed(lines: string[]): string {
  return someLines(lines, { limit: shownLines })
    .map((line) => `\n  ${line}`)
    .join("");
}

function safeMode({ compileErrors }: EditorLog): ScenewardError {
  const message = `The Editor is probably in Safe Mode, or asking to enter it: its log ends in compile errors.`;
  const next = "Fix the scripts. The Editor is left running, and answers once they compile.";
  return new ScenewardError("SAFE_MODE", message + listed(compileErrors), { next });
}

function earlyExit({ exit, outputFile }: Launch, log: EditorLog | undefined): ScenewardError {
  const ended = `Unity ended with ${exit} before it answered.`;
  if (log?.compileErrors.length) {
    const next = "Fix the scripts and run open again.";
    return new ScenewardError("EDITOR_DIED", `${ended} The scripts don't compile:${listed(log.compileErrors)}`, {
      next,
    });
  }
  const printed = readFileSync(outputFile, "utf8").split(/\r?\n/).filter(Boolean).slice(-shownLines);
  const next = `Read ${log?.path ?? "Unity's Editor.log"}, and check that the Hub is signed in and has a licence.`;
  return new ScenewardError("EDITOR_DIED", ended + listed(printed), { next });
}
