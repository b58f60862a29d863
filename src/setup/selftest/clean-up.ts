import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../app/app.ts";
import { asScenewardError, hasCode, ScenewardError } from "../../common/errors.ts";
import type { OpenScene } from "../../link/endpoint.ts";
import { callPastUnsaved, editorOf, isScratch, scratchFolder } from "./open-scenes.ts";
import { clientName, type RunOptions, ToolCaller, type ToolName } from "./tool-caller.ts";
import { type RunRecord, UnfinishedRun } from "./unfinished-run.ts";

export interface CleanUp {
  /** What could not be put back, and why. */
  problems: string[];
  /** Why the person's scenes were not opened again, when that is no fault. */
  scenesNotReopened?: string;
  /** The settings files that changed meanwhile and were restored, and the folder with what they held. */
  restoredSettings?: { files: string[]; recovery?: string };
}

interface CleanUpOptions extends Pick<RunOptions, "onProgress"> {
  /** It follows the run at once. Later, a running game or a changed setting is the person's own. */
  isPrompt: boolean;
}

/** The changes that a clean-up may need. */
export const cleanUpTools: readonly ToolName[] = [
  ...(["set_play_mode", "close_prefab", "close_scene", "save_scene", "new_scene", "open_scene"] as const),
  ...(["delete_assets", "compile", "revert"] as const),
];

const dialogPatienceMs = 30 * 60_000;
const dialogPollMs = 500;
const callPatience = { rounds: 4, waitSeconds: 30 };

/**
 * Puts the project back after a self-test that ended in any way. It goes by what it finds, and not by how far the run
 * had come, so it can be cut off and run again. It undoes no edit, since that is among the things being tested.
 */
export async function cleanUp(app: App, { isPrompt, onProgress }: CleanUpOptions): Promise<CleanUp | undefined> {
  const unfinished = new UnfinishedRun(app.folders);
  const run = unfinished.read();
  if (run === undefined) return undefined;
  const tools = new ToolCaller(app, { onProgress });
  const outcome: CleanUp = { problems: [] };
  async function attempt<Value>(what: string, step: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await step();
    } catch (thrown) {
      const { code, message } = asScenewardError(thrown);
      outcome.problems.push(`Could not ${what}. ${code}: ${message}`);
      return undefined;
    }
  }

  if (!isPrompt && (await isPersonsGamePlaying(app)))
    return { problems: ["The game is playing, and removing the scratch scripts would disturb it."] };
  await waitOutDialog(app, onProgress);
  await attempt("wait for the last call", () => waitForCalls(tools));
  const left = await attempt("close the scratch scene", () => leaveScratchScenes(tools));
  await attempt("remove the scratch folder", () => removeScratchFolder(tools));
  if (isPrompt)
    outcome.restoredSettings = await attempt("restore the project's settings", () => restoreSettings(tools, run));
  if (left === "emptied") await attempt("open your scenes again", () => reopenScenes(tools, run));
  else if (left === "no Editor") outcome.scenesNotReopened = "Unity is no longer running";
  else if (left === "others are open" && !(await isOpenAsBefore(app, run).catch(() => false)))
    outcome.scenesNotReopened = "somebody has opened others";
  if (outcome.problems.length === 0) unfinished.remove();
  return outcome;
}

async function isPersonsGamePlaying(app: App): Promise<boolean> {
  const { editor } = await app.link.status();
  return editor !== undefined && editor.playMode !== "editing" && !editor.scenes.some(isScratch);
}

/** Nothing can be done behind a dialog, and a dialog is the likeliest reason for a person to end the self-test. */
async function waitOutDialog(app: App, onProgress: RunOptions["onProgress"]): Promise<void> {
  const isBlocked = async (): Promise<boolean> => (await app.link.status()).state === "blocked";
  if (await isBlocked()) onProgress("  Waiting for Unity. If it shows a dialog, answer that.");
  const deadline = Date.now() + dialogPatienceMs;
  while (Date.now() < deadline && (await isBlocked())) await sleep(dialogPollMs);
}

/** The Editor goes on with a call that was cut off, and could write to the scratch folder after its removal. */
async function waitForCalls(tools: ToolCaller): Promise<void> {
  const { operations } = await tools.call("list_operations", { status: "running", limit: 1000 });
  for (const { operation } of operations.filter(({ client }) => client === clientName)) {
    for (let round = 0; round < callPatience.rounds; round++) {
      const { status } = await tools.call("get_result", { operation, waitSeconds: callPatience.waitSeconds });
      if (status !== "running") break;
    }
  }
}

async function leaveScratchScenes(tools: ToolCaller): Promise<"emptied" | "others are open" | "no Editor"> {
  const editor = await editorOf(tools.app).catch((error) => {
    if (!hasCode(error, "NO_EDITOR", "EDITOR_DIED", "SAFE_MODE")) throw error;
  });
  if (editor === undefined) return "no Editor";
  if (editor.playMode !== "editing") await tools.call("set_play_mode", { mode: "stop" });
  if (editor.scenes.some((scene) => scene.prefabStage && isScratch(scene)))
    await callPastUnsaved(tools, "close_prefab", {}, "discard");

  const scenes = (await editorOf(tools.app)).scenes.filter(({ prefabStage }) => !prefabStage);
  const holdsNothing = ({ path, dirty }: OpenScene): boolean => path === "" && !dirty;
  if (scenes.every((scene) => isScratch(scene) || holdsNothing(scene))) {
    await callPastUnsaved(tools, "new_scene", { empty: true }, "discard");
    return "emptied";
  }
  for (const { path } of scenes.filter(isScratch))
    await callPastUnsaved(tools, "close_scene", { scene: path }, "discard");
  return "others are open";
}

async function removeScratchFolder(tools: ToolCaller): Promise<void> {
  const { root } = tools.app.folders;
  if (existsSync(join(root, scratchFolder))) await tools.call("delete_assets", { paths: [scratchFolder] });
  // This unloads the scratch scripts. With no Editor it would only check the project's own, at length.
  if ((await tools.app.link.status()).editor !== undefined) await tools.call("compile");
  if (existsSync(join(root, scratchFolder)) || existsSync(join(root, `${scratchFolder}.meta`)))
    throw new ScenewardError("WRITE_FAILED", "It, or its .meta file, is still there.");
}

/** Unity itself writes to ProjectSettings, as when its test runner puts a setting back. */
async function restoreSettings(tools: ToolCaller, run: RunRecord): Promise<CleanUp["restoredSettings"]> {
  const operation = await firstOperation(tools, "snapshot_files", run);
  if (operation === undefined) return undefined;
  const listed = await tools.call("revert", { operation });
  if (listed.complete) return undefined;
  const { complete, notReverted, recovery } = await tools.call("revert", { operation, discard: true });
  if (!complete) throw new ScenewardError("WRITE_FAILED", notReverted.map(({ why }) => why).join("; "));
  const files = listed.notReverted.map(({ what }) => what).filter((what) => what.startsWith("ProjectSettings/"));
  return { files, recovery };
}

async function reopenScenes(tools: ToolCaller, run: RunRecord): Promise<void> {
  const saved = run.scenes.filter(({ path, prefabStage }) => path !== "" && !prefabStage);
  // Unity's untitled scene has a camera and a light.
  if (saved.length === 0) await tools.call("new_scene");
  const operation = await firstOperation(tools, "new_scene", run);
  // Only the revert also brings back the scenes that were listed and not loaded.
  if (operation !== undefined) await tools.call("revert", { operation }).catch(() => {});
  if (await isOpenAsBefore(tools.app, run)) return;

  const present = saved.filter(({ path }) => existsSync(join(tools.app.folders.root, path)));
  for (const [index, { path }] of present.entries()) await tools.call("open_scene", { path, additive: index > 0 });
  const active = present.find((scene) => scene.active);
  if (active !== undefined) await tools.call("set_active_scene", { scene: active.path });
  const prefab = run.scenes.find(({ prefabStage }) => prefabStage);
  if (prefab !== undefined) await tools.call("open_prefab", { path: prefab.path });
}

async function isOpenAsBefore(app: App, run: RunRecord): Promise<boolean> {
  const keyOf = (scenes: RunRecord["scenes"]): string =>
    JSON.stringify(scenes.map(({ path, active }) => [path, active]));
  return keyOf((await editorOf(app)).scenes) === keyOf(run.scenes);
}

/** The journal has an operation before it has any effect, so this also finds one that a kill has cut short. */
async function firstOperation(tools: ToolCaller, tool: ToolName, run: RunRecord): Promise<string | undefined> {
  const { operations } = await tools.call("list_operations", { tool, limit: 1000 });
  return operations.findLast(({ client, startedAt }) => client === clientName && startedAt >= run.startedAt)?.operation;
}
