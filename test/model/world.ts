import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { openEditor } from "../link/support/project.ts";
import { until } from "../link/support/waiting.ts";
import { startRest } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import { startDiskTrap } from "./disk-trap.ts";
import { modelProject, scenePath } from "./fixture.ts";
import { savedObjects } from "./saved-objects.ts";
import { readDescription, readDisk, writeDisk } from "./state.ts";
import { startTrap } from "./trap.ts";

const choicePath = "Library/Sceneward/chosen-scenes.json";
/** A long run may share its machine with much else. */
const patienceMs = 10 * 60_000;
/** A reload is a fault of its own, so play mode is spared one. */
const editorFlags = ["--tick", "25", "--no-reload-on-play"];

/**
 * One project, with a server that is shared until it is killed. `look` gives its state: `files` and `modes`, the
 * objects that are `saved` in files, and what is in `memory`.
 */
export class FilesWorld {
  hasEditor = false;
  diskTrap = startDiskTrap();

  /** `disk` holds the files that an Editor has built. */
  static async start(disk) {
    const world = Object.assign(new FilesWorld(), { root: makeProject() });
    writeDisk(world.root, disk);
    world.start = await world.look();
    return world;
  }

  async reviveServer() {
    this.server ??= await startRest(this.root, { env: { ...this.diskTrap.env, ...this.trap?.env } });
  }

  revive() {
    return this.reviveServer();
  }

  /** The answer once the call has ended or paused, however slow the machine is. */
  async call(tool, args) {
    const { server } = this;
    let answer = await server.call(tool, args);
    const { log_id } = answer;
    while (answer.status === "running")
      answer = { ...(await server.result("get_result", { operation: log_id, waitSeconds: 20 })), log_id };
    return answer;
  }

  async killServer() {
    const { server } = this;
    this.server = undefined;
    await server?.close("SIGKILL");
  }

  /** With no Editor, that is only which scenes are meant by a call that names none. */
  async memory() {
    const file = join(this.root, choicePath);
    const chosen = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
    const open = chosen.length > 0 ? chosen : [scenePath];
    return { open, active: open[0], dirty: false, hasMade: false, playing: false };
  }

  /** A dead Editor has no memory, so this is what the next one shows. */
  async look() {
    await this.revive();
    const memory = await this.memory();
    const disk = readDisk(this.root);
    return { ...disk, saved: savedObjects(disk.files), memory };
  }

  async reset() {
    rmSync(join(this.root, choicePath), { force: true });
    writeDisk(this.root, this.start);
    await this.revive();
  }

  async close() {
    await this.killServer();
    this.diskTrap.close();
  }
}

/** With an Editor too, which is shared in the same way. */
export class EditorWorld extends FilesWorld {
  hasEditor = true;

  static async start(flags = []) {
    const root = modelProject();
    const world = Object.assign(new EditorWorld(), { root, flags, trap: await startTrap(root) });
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
    const flags = [...editorFlags, ...this.flags];
    this.editor ??= await openEditor(this.root, { flags }).finally(() => starting);
    await starting;
    await this.untilState((state) => state === "ready");
  }

  untilState(holds) {
    return until(async () => holds((await this.server.result("ping")).state), Boolean, 50, patienceMs);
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
    await until(heard, Boolean, 2, patienceMs);
  }

  /** It throws while a dialog is open. */
  async memory() {
    // A tick first: a click that comes before Unity has published a plan's edit makes that edit count as a person's.
    await this.editor.send("select");
    await this.editor.send("menu Model/Describe");
    return readDescription(this.root);
  }

  /** A person creates an object under `target`, or changes its layer. */
  async editInEditor(how, target) {
    writeFileSync(join(this.root, "Temp/wish"), `${how} ${target}`);
    await this.editor.send("menu Model/Edit");
  }

  async reset() {
    const now = await this.look();
    rmSync(join(this.root, choicePath), { force: true });
    if (isDeepStrictEqual(now, this.start)) return;
    if (now.memory.playing) await this.editor.send("stop");
    await this.editor.send("open");
    await this.editor.send("menu Model/Save Assets");
    writeDisk(this.root, this.start);
    await this.editor.send("refresh");
    await this.editor.send(`open ${scenePath}`);
    if (!isDeepStrictEqual(await this.look(), this.start)) throw new Error("The project could not be reset.");
  }

  async close() {
    await Promise.all([super.close(), this.killEditor()]);
    this.trap.close();
  }
}
