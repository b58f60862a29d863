import type { App } from "../../app/app.ts";
import { isRefusal } from "../../app/self-checks.ts";
import { hasCode, messageOf, ScenewardError } from "../../common/errors.ts";
import { isStateError } from "../../link/status.ts";
import { Skipped } from "./check.ts";
import { callPastUnsaved, editorOf, isScratch, scratchFolder } from "./open-scenes.ts";
import type { ResultOf, ToolCaller, ToolName } from "./tool-caller.ts";

export const scratchScene = `${scratchFolder}/SelfTest.unity`;

const readMe = `Sceneward's self-test made this folder, and removes it when it ends.
If it is still here afterwards, run: sceneward selftest --clean
`;

/** Work that several probes share, such as a compile. It runs once. */
export type SharedWork<Value> = (scratch: Scratch) => Promise<Value>;

/** Whether no further probe can run after this error. */
export function endsRun(error: unknown): error is ScenewardError {
  return isStateError(error) || hasCode(error, "CANCELLED", "TIMEOUT", "INTERRUPTED", "STORE_FAILED");
}

/** What a probe works with: the tools, a scratch folder, and a scratch scene that is the only one open. */
export class Scratch {
  readonly app: App;
  readonly #shared = new Map<SharedWork<unknown>, Promise<unknown>>();

  constructor(private readonly tools: ToolCaller) {
    this.app = tools.app;
  }

  get lastOperation(): string {
    return this.tools.lastOperation;
  }

  async create(): Promise<void> {
    await this.tools.call("snapshot_files", { paths: ["ProjectSettings"] });
    await this.tools.call("create_folder", { path: scratchFolder });
    await this.tools.call("write_file", { path: `${scratchFolder}/README.txt`, content: readMe }).catch((error) => {
      if (!isRefusal(error)) throw error;
    });
    // This call does nothing but close the person's scenes, so its revert opens them again exactly as they were.
    await this.tools.call("new_scene", { empty: true });
    await this.tools.call("new_scene", { path: scratchScene });
  }

  /** Puts back what the last probe has left in another state. */
  async reset({ keepsPlaying = false } = {}): Promise<void> {
    const { playMode, scenes } = await editorOf(this.app);
    if (playMode !== "editing") {
      if (!keepsPlaying) await this.call("set_play_mode", { mode: "stop" });
      return;
    }
    await this.stopIfDisturbed();
    if (scenes.some(({ prefabStage }) => prefabStage)) await callPastUnsaved(this.tools, "close_prefab", {}, "discard");
    if (scenes.some(({ path, prefabStage }) => !prefabStage && path !== scratchScene)) await this.open(scratchScene);
  }

  async call<Name extends ToolName>(tool: Name, args: object = {}): Promise<ResultOf<Name>> {
    await this.stopIfDisturbed();
    return this.tools.call(tool, args);
  }

  /** The error of a call that is expected to fail with one of its own. Undefined if it succeeds. */
  async failure(tool: ToolName, args: object = {}): Promise<ScenewardError | undefined> {
    try {
      await this.call(tool, args);
      return undefined;
    } catch (error) {
      if (error instanceof ScenewardError && !endsRun(error) && !isRefusal(error)) return error;
      throw error;
    }
  }

  /** Runs C# that only serves to look at Unity. If it can't run, that says nothing about the probe's belief. */
  async code(code: string): Promise<unknown> {
    await this.needs(snippetsRun, "snippets");
    try {
      return (await this.call("execute_code", { code })).value;
    } catch (error) {
      if (!hasCode(error, "COMPILE_FAILED")) throw error;
      throw new Skipped(`Its C# does not compile in this Editor. ${error.message}`);
    }
  }

  /** The result of shared work, or its error. */
  once<Value>(work: SharedWork<Value>): Promise<Value> {
    if (!this.#shared.has(work)) this.#shared.set(work, work(this));
    return this.#shared.get(work) as Promise<Value>;
  }

  /** The result of shared work that another probe is about. If that work fails, this probe is skipped. */
  async needs<Value>(work: SharedWork<Value>, what: string): Promise<Value> {
    try {
      return await this.once(work);
    } catch (error) {
      if (endsRun(error) || isRefusal(error) || error instanceof Skipped) throw error;
      throw new Skipped(`It needs ${what}, which failed. ${messageOf(error)}`);
    }
  }

  /** Calls an object tool on the scratch scene by name, so that it can't reach a scene that somebody has just opened. */
  edit<Name extends ToolName>(tool: Name, args: object): Promise<ResultOf<Name>> {
    return this.call(tool, { scene: scratchScene, ...args });
  }

  /** Makes a GameObject in the scratch scene, and returns its id. */
  async make(name: string, more: object = {}): Promise<string> {
    return (await this.edit("create_game_object", { name, ...more })).id;
  }

  /** One serialized value as text. A reference gives its asset's path, or else its object's name. */
  async read(target: string, component: string | undefined, property: string, scene?: string): Promise<unknown> {
    const { objects } = await this.call("inspect", { target, component, property, scene });
    const { value, reference } = objects[0]?.properties[0] ?? {};
    return reference ? (reference.asset ?? reference.name) : value;
  }

  /** The names in a scene or prefab, each with a hyphen for each level of its depth. */
  async outline(args: { scene?: string; root?: string } = {}): Promise<string[]> {
    const { nodes } = await this.call("get_hierarchy", { ...args, maxDepth: 10, limit: 500 });
    return nodes.map(({ name, depth }) => `${"-".repeat(depth)}${name}`);
  }

  async save(): Promise<void> {
    await this.stopIfDisturbed();
    await callPastUnsaved(this.tools, "save_scene", { scene: scratchScene }, "save");
  }

  /** Opens a scratch scene in place of all others, and saves those. */
  async open(path: string): Promise<void> {
    await this.stopIfDisturbed();
    await callPastUnsaved(this.tools, "open_scene", { path }, "save");
  }

  /** Ends the run if the Editor is gone, or if a person has opened a scene of their own. */
  async stopIfDisturbed(): Promise<void> {
    const { playMode, scenes } = await editorOf(this.app);
    if (playMode === "editing" && !scenes.every(isScratch))
      throw new ScenewardError("INTERRUPTED", "Somebody opened another scene or prefab in Unity.");
  }
}

function snippetsRun(scratch: Scratch): Promise<unknown> {
  return scratch.call("execute_code", { code: "0" });
}
