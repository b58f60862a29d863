import { closeSync, openSync, readSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { within } from "../../src/common/waiting.ts";
import { creations, creationsPath, mainScene, openEditor } from "../link/support/project.ts";
import { startProxy } from "../link/support/proxy.ts";
import { connectMcp, startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { scheduleFaults } from "./schedule.ts";
import { judge, saysNotRun } from "./verdict.ts";

const hangSeconds = 60;
/** Long enough that a cut can land inside a change, or while it is queued. */
const createMs = 3;
const importMs = 30;
const retryPauseMs = 100;

/** A server with its client. `create` gives a code and the answer's words, and throws if the server is gone. */
async function startClient(root, overMcp, env) {
  const options = { env, flags: ["--wait", String(hangSeconds)] };
  if (overMcp) {
    const { call, pid, close } = await connectMcp(root, options);
    async function create(args) {
      const { text, isError } = await call("create_game_object", args, { timeout: 3 * hangSeconds * 1000 });
      return { code: isError ? text.split(":")[0] : text.startsWith("Created") ? "RAN" : "HUNG", text };
    }
    return { create, pid, close };
  }
  const { call, pid, close } = await startRest(root, options);
  async function create(args) {
    const { status, result, error } = await call("create_game_object", args);
    const code = error?.code ?? (status === "success" ? "RAN" : "HUNG");
    return { code, text: error?.message ?? JSON.stringify(result) };
  }
  return { create, pid, close };
}

/** Follows the Editor's record of creations without reading all of it each time. */
function followCreations(root) {
  const file = openSync(creationsPath(root), "a+");
  const buffer = Buffer.alloc(1 << 16);
  const seen = new Set();
  let position = 0;
  function has(name) {
    for (;;) {
      const text = buffer.toString("latin1", 0, readSync(file, buffer, 0, buffer.length, position));
      const whole = text.lastIndexOf("\n") + 1;
      if (whole === 0) return seen.has(name);
      position += whole;
      for (const line of text.slice(0, whole - 1).split("\n")) seen.add(line);
    }
  }
  return { has, close: () => closeSync(file) };
}

/** Clients that send changes to one Editor while links are cut, domains reload and processes are killed. */
export class FaultRun {
  /** What each caller was told. */
  reports = [];
  /** How often each kind of fault struck, by where the change really stood. */
  struck = {};
  clients = [];
  editor;
  #outages = [];
  #editorTurn = Promise.resolve();

  static async start(root, clientCount) {
    const run = new FaultRun();
    run.root = root;
    // While the Editor is away a change would go to the scene's file, which is not what these faults are about.
    writeFiles(root, {
      "ProjectSettings/Sceneward.json": JSON.stringify({
        rules: [{ rule: "confinePaths", paths: ["Assets/Scripts"] }],
      }),
    });
    run.created = followCreations(root);
    run.proxy = await startProxy(root, { hasStarted: run.created.has });
    try {
      await run.#openEditor();
      for (let index = 0; index < clientCount; index++) await run.#openClient(index);
    } catch (error) {
      await run.close();
      throw error;
    }
    return run;
  }

  /** Returns when `load.changes` more changes have run or are unknown, or at the first that fails in another way. */
  async send(seed, load) {
    const schedule = scheduleFaults(seed, load);
    await Promise.all(
      this.clients.map(async (_, index) => {
        while (schedule.length > 0) {
          // The first server is never killed, so that its memory is that of the whole run.
          const spared = index === 0 && schedule.at(-1)?.action === "killServer";
          if (spared) await sleep(1);
          else if (!(await this.#change(index, schedule.pop()))) schedule.length = 0;
        }
      }),
    );
    await this.#editorTurn;
  }

  /** Drops the objects made so far, which are the user's memory and not the link's. */
  emptyScene() {
    return this.#withEditor(() => this.editor.send(`open ${mainScene}`));
  }

  verdict() {
    return judge(this.reports, creations(this.root), this.#outages);
  }

  async close() {
    await Promise.all([...this.clients.map((client) => client.close()), this.editor?.kill()]);
    this.proxy.close();
    this.created.close();
  }

  /** A change that did not run is made again under a new name, so that the claim can be checked at the very end. */
  async #change(index, fault) {
    for (const deadline = Date.now() + hangSeconds * 1000; ; await sleep(retryPauseMs)) {
      const report = { name: `change-${this.reports.length}`, from: performance.now() };
      this.reports.push(report);
      const striking = fault && this.#strike(index, report.name, fault);
      const answer = await within(2 * hangSeconds * 1000, this.#call(index, report.name));
      Object.assign(report, answer ?? { code: "HUNG", text: "no answer" }, { to: performance.now() });
      // If the change never got as far as the proxy, its fault is kept for the next attempt.
      if (fault && !this.proxy.spare(report.name)) {
        await striking;
        fault = undefined;
      }
      if (report.code === "OUTCOME_UNKNOWN" && fault) continue;
      if (!saysNotRun(report.code)) return report.code === "RAN" || report.code === "OUTCOME_UNKNOWN";
      if (Date.now() < deadline) continue;
      report.code = "HUNG";
      return false;
    }
  }

  /** A caller whose server was killed starts another, and repeats its call with the same requestId. */
  async #call(index, name) {
    for (;;) {
      const client = this.clients[index];
      try {
        return await client.create({ name, requestId: name });
      } catch (error) {
        if (!client.killed) return { code: "SERVER_FAILED", text: String(error) };
        await client.close();
        await this.#openClient(index);
      }
    }
  }

  async #strike(index, name, { point, action }) {
    const actions = {
      cut: () => {},
      reload: () => this.#withEditor(() => this.editor.send("reload 0")),
      killServer: () => {
        this.clients[index].killed = true;
        process.kill(this.clients[index].pid, "SIGKILL");
      },
      killEditor: () => this.#killEditor(),
    };
    // An idle Editor starts a change at once. One that imports keeps it in the queue.
    const before = () => point === "queued" && this.#withEditor(() => this.editor.begin(`import ${importMs}`));
    const meanwhile = actions[action];
    const where = await (point ? this.proxy.cutAt(name, point, { before, meanwhile }) : meanwhile());
    const kind = point ? `${action} ${where}` : action;
    this.struck[kind] = (this.struck[kind] ?? 0) + 1;
  }

  /** Resolves when the Editor is dead. The next one starts meanwhile. */
  #killEditor() {
    const outage = { to: Number.POSITIVE_INFINITY };
    const killed = this.#withEditor(() => {
      this.#outages.push(Object.assign(outage, { from: performance.now() }));
      return this.editor.kill();
    });
    void this.#withEditor(async () => {
      await this.#openEditor();
      outage.to = performance.now();
    });
    return killed;
  }

  #withEditor(work) {
    this.#editorTurn = this.#editorTurn.then(work);
    return this.#editorTurn;
  }

  async #openEditor() {
    // With an arena for each thread, glibc keeps freed memory by the tens of MiB, and that would hide a leak.
    const env = { MALLOC_ARENA_MAX: "1" };
    this.editor = await openEditor(this.root, { flags: ["--create-delay", String(createMs)], env });
  }

  async #openClient(index) {
    this.clients[index] = await startClient(this.root, index % 2 === 0, this.proxy.env);
  }
}
