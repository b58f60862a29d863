import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { openEditor } from "../link/support/project.ts";
import { until } from "../link/support/waiting.ts";
import { startRest } from "../support/entrances.ts";
import { modelProject, scenePath } from "./fixture.ts";
import { folder, readDescription, readFiles } from "./state.ts";
import { startTrap } from "./trap.ts";

/** One project, with an Editor and a server that are shared until one is killed. */
export class World {
  static async start(flags = []) {
    const root = modelProject();
    const world = Object.assign(new World(), { root, flags, trap: await startTrap(root) });
    try {
      await world.revive();
      await world.editor.send("menu Model/Build");
      await world.editor.send(`open ${scenePath}`);
      world.start = await world.look();
      return world;
    } catch (error) {
      await world.close();
      throw error;
    }
  }

  /** Starts whichever is dead, and waits until they have met. */
  async revive() {
    if (this.editor && this.server) return;
    const starting = this.reviveServer();
    this.editor ??= await openEditor(this.root, { flags: ["--tick", "25", ...this.flags] }).finally(() => starting);
    await starting;
    await until(async () => (await this.server.result("ping")).state === "ready");
  }

  async reviveServer() {
    this.server ??= await startRest(this.root, { env: this.trap.env });
  }

  async killServer() {
    const { server } = this;
    this.server = undefined;
    await server?.close("SIGKILL");
  }

  /** Until the server has seen an Editor's end, a plan that finishes has finished before it. */
  untilEditorIsMissed() {
    return until(async () => (await this.server.result("ping")).state !== "ready");
  }

  async killEditor() {
    const { editor } = this;
    this.editor = undefined;
    await editor?.kill();
  }

  /** Returns once the server has heard the request, which it answers only when the plan has obeyed. */
  async ask(tool, operation) {
    const { server } = this;
    let answered = false;
    server.call(tool, { operation }).then(
      () => {
        answered = true;
      },
      () => {},
    );
    async function heard() {
      const [asking] = (await server.result("list_operations", { tool, status: "running" })).operations;
      const steps = asking ? (await server.result("get_result", { operation: asking.operation })).steps : [];
      return answered || steps[0]?.status === "success";
    }
    await until(heard, Boolean, 2);
  }

  /** It throws while a dialog is open. */
  async scene() {
    // A tick first: a click that comes before Unity has published a plan's edit makes that edit count as a person's.
    await this.editor.send("select");
    await this.editor.send("menu Model/Describe");
    return readDescription(this.root);
  }

  /** A dead Editor has no memory, so this is what the next one shows. */
  async look() {
    await this.revive();
    return { scene: await this.scene(), files: readFiles(this.root) };
  }

  /** The objects in the scene's file. This drops what is unsaved. */
  async savedObjects() {
    await this.editor.send(`open ${scenePath}`);
    return (await this.scene()).objects;
  }

  /** A person creates an object under `target`, or changes its layer. */
  async editInEditor(how, target) {
    writeFileSync(join(this.root, "Temp/wish"), `${how} ${target}`);
    await this.editor.send("menu Model/Edit");
  }

  async reset() {
    const now = await this.look();
    if (isDeepStrictEqual(now, this.start)) return;
    await this.editor.send("open");
    for (const [path, content] of now.files)
      if (this.start.files.get(path) !== content) rmSync(join(this.root, path), { recursive: true, force: true });
    for (const [path, content] of this.start.files) {
      if (content === folder) mkdirSync(join(this.root, path), { recursive: true });
      else if (now.files.get(path) !== content) writeFileSync(join(this.root, path), content, "latin1");
    }
    await this.editor.send("refresh");
    await this.editor.send(`open ${scenePath}`);
    if (!isDeepStrictEqual(await this.look(), this.start)) throw new Error("The project could not be reset.");
  }

  async close() {
    await Promise.all([this.killServer(), this.killEditor()]);
    this.trap.close();
  }
}
