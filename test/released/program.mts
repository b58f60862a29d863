// A program written against the release, with each of its exports. library.test.ts checks its types and runs it.
import {
  type Answer,
  allow,
  type CallOptions,
  type Command,
  type CommandDeclaration,
  checkpoint,
  closeRun,
  confinePaths,
  createEngine,
  defineCommand,
  defineTool,
  deny,
  type Engine,
  type EngineOptions,
  type ErrorCode,
  type ErrorReport,
  type Hazard,
  inRun,
  type Msg,
  type MsgOptions,
  nothing,
  onFailure,
  openRun,
  type Plan,
  type Preview,
  pause,
  type Question,
  type RevertReport,
  type Rule,
  rateLimit,
  requireApproval,
  requireState,
  revertRun,
  ScenewardError,
  sleep,
  type Tool,
  tool,
  type WrapOptions,
  wait,
  withCleanup,
  wrapAsMsgTool,
  z,
} from "sceneward";

const items: string[] = [];
const asked: string[] = [];
const hazard: Hazard = "write";
const msgOptions: MsgOptions = { timeoutMs: 60_000 };

const declaration: CommandDeclaration<{ item: string }, number> = {
  name: "push",
  hazard,
  run({ item }, { signal, progress }) {
    signal.throwIfAborted();
    progress(item);
    if (item === "bad")
      throw new ScenewardError("INVALID_ARGUMENT", "Bad.", { next: "Mend it.", candidates: ["good"] });
    return items.push(item);
  },
  undo: ({ item }, _length) => items.splice(items.indexOf(item), 1),
  preview: ({ item }): Preview => ({ changes: [`Adds ${item}`], diffs: [{ path: "items", diff: `+${item}` }] }),
};
const push: Command<{ item: string }, number> = defineCommand(declaration);

const pushTool: Tool = defineTool({
  name: "push",
  description: "Adds an item.",
  hazard,
  input: z.object({ item: z.string() }),
  async *plan({ item }) {
    return { length: yield* push({ item }, msgOptions) };
  },
  text: ({ length }) => `${length.toFixed()} items`,
  failed: ({ length }) => length > 100,
});

const rules: Rule[] = [
  allow({ tools: ["run_tests"] }),
  deny({ tools: ["delete_*"], hazards: ["write"], reason: "Not here." }),
  requireApproval({ tools: ["create_folder"] }),
  confinePaths({ tools: ["write_file"], paths: ["Assets/Scripts"] }),
  rateLimit({ tools: ["append_log"], calls: 1, perSeconds: 600 }),
  requireState({ tools: ["move_asset"], state: "editing" }),
];

const options: EngineOptions = {
  project: process.argv[2],
  readOnly: false,
  allow: ["echo"],
  rules,
  commands: [push],
  clientName: "program",
  async approve({ tool: name, tools, arguments: json }: Question) {
    asked.push(name, ...tools, JSON.parse(json).path);
    return "once";
  },
};
const engine: Engine = createEngine(options);
engine.add({ tools: [pushTool] });

async function* compose(): Plan<number> {
  yield* nothing();
  yield* sleep(1);
  yield* openRun("tried");
  yield* push({ item: "tried" });
  yield* closeRun();
  yield* revertRun("tried");
  yield* checkpoint();
  const byHand: Msg = { command: "push", target: "items", args: { item: "by hand" }, options: msgOptions };
  yield byHand;
  const { length } = yield* inRun("kept", tool<{ length: number }>("push", { item: "kept" }));
  return length;
}

async function codeOf(answer: Promise<Answer>): Promise<ErrorCode | Answer["status"]> {
  const { status, error } = await answer;
  return error?.code ?? status;
}

let started = "";
const progress: string[] = [];
const callOptions: CallOptions = {
  signal: new AbortController().signal,
  onStart: (operation) => {
    started = operation;
  },
  onProgress: (message) => progress.push(message),
};
const composed = await engine.run("compose", () => withCleanup(compose(), () => push({ item: "last" })), callOptions);

const failed = await engine.run("fail", () => onFailure(push({ item: "bad" }), () => push({ item: "sorry" })));
const report: ErrorReport | undefined = failed.error;
const revert: RevertReport | undefined = report?.revert;

const paused = await engine.run("pause", async function* () {
  yield* pause();
});
await engine.call("cancel_operation", { operation: paused.operation });

const wrapOptions: WrapOptions<{ text: string }, { echoed: string }> = {
  name: "echo",
  hazard: "danger",
  undo: ({ text }, { echoed }) => text === echoed,
  preview: () => ({ changes: [], notRevertible: "Nothing", unchecked: "Nothing" }),
};
const echo = wrapAsMsgTool(engine, wrapOptions, ({ text }: { text: string }) => ({ echoed: text }));

const outcome = {
  composed: [composed.status, composed.result, composed.operation === started, progress.includes("kept")],
  failed: [report?.code, report?.next, report?.candidates, revert?.complete, revert?.notReverted.map(({ why }) => why)],
  paused: paused.status,
  items: [...items],
  text: (await engine.call("push", { item: "more" })).text,
  echoed: await echo({ text: "hello" }),
  codes: [
    await codeOf(engine.call("delete_log", { name: "a" })),
    await codeOf(engine.call("create_folder", { path: "Assets/New" })),
    await codeOf(engine.call("write_file", { path: "Assets/Outside.txt", content: "" })),
    await codeOf(engine.call("append_log", { name: "a", entries: [1] })),
    await codeOf(engine.call("append_log", { name: "a", entries: [2] })),
    await codeOf(
      engine.run("wait", async function* () {
        yield* wait("ready", msgOptions);
      }),
    ),
  ],
  asked,
  error: ScenewardError.from({ code: "TIMEOUT", message: "Late.", next: "Wait." }).report(),
};
await engine.close();
console.log(JSON.stringify(outcome));
