import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { connectMcp, startRest } from "../support/entrances.ts";
import { copyExample } from "../support/project.ts";
import { own, sharing } from "./support/cleanup.ts";
import { linkedProject, openEditor } from "./support/project.ts";
import { untilState } from "./support/waiting.ts";

const share = sharing();
let root = null;
let editor = null;
let server = null;
let agent = null;

beforeAll(async () => {
  root = linkedProject();
  [editor, server, agent] = await Promise.all([openEditor(root), startRest(root), connectMcp(root)].map(share));
});

const read = (args) => server.result("get_console_logs", args);
const messages = async (args) => (await read(args)).entries.map(({ message }) => message);

async function log(...lines) {
  for (const line of lines) await editor.send(`log ${line}`);
}

describe("from the Editor", () => {
  beforeEach(() => server.result("clear_console"));

  test("every type comes back whole, whatever the window hides, also after a reload", async () => {
    const hidden = await editor.send("console-filter log=off warning=off error=off collapse=on search=nothing");
    await log(
      "log one\\ntwo ゲーム",
      "warning careful",
      "error bad",
      "assert wrong",
      "exception thrown",
      "warning careful",
    );
    const expected = [
      { type: "log", message: "one\ntwo ゲーム", count: 1 },
      { type: "error", message: "bad" },
      { type: "error", message: expect.stringContaining("wrong") },
      { type: "error", message: expect.stringContaining("thrown") },
      { type: "warning", message: "careful", count: 2 },
    ];
    expect(await read()).toMatchObject({ source: "editor", totalEntries: 6, entries: expected });
    await editor.send("reload 0");
    expect(await read()).toMatchObject({ source: "editor", totalEntries: 6, entries: expected });
    expect(await editor.send("console-filter")).toEqual(hidden);
    expect(await server.result("clear_console")).toEqual({ cleared: 6 });
    expect(await editor.send("console-filter")).toEqual(hidden);
    await editor.send("console-filter log=on warning=on error=on collapse=off search=");
  });

  test("types, text, regex, limit and stackTraces narrow and widen the answer", async () => {
    await log("log Door 1", "warning door 22", "error Window 3", "log Roof");
    expect(await messages({ types: ["warning", "error"] })).toEqual(["door 22", "Window 3"]);
    expect(await messages({ text: "DOOR" })).toEqual(["Door 1", "door 22"]);
    expect(await messages({ regex: "\\d$", types: ["log"] })).toEqual(["Door 1"]);
    expect(await messages({ text: "door", regex: "\\d\\d" })).toEqual(["door 22"]);
    expect(await read({ limit: 1 })).toMatchObject({ totalEntries: 4, omitted: 3, entries: [{ message: "Roof" }] });
    expect((await read()).entries[0].stackTrace).toBeUndefined();
    expect((await read({ stackTraces: true })).entries[0].stackTrace).toContain("UnityEngine.Debug");
  });

  test.each([{ regex: "(" }, { cursor: "page 2" }, { limit: 0 }, { types: ["fatal"] }])(
    "%j is refused",
    async (args) => {
      await expect(read(args)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
    },
  );

  test("a cursor gives each entry once, across a reload and a clear", async () => {
    await log("log a");
    const first = await read();
    await log("log b");
    await editor.send("reload 0");
    await log("log c");
    const second = await read({ cursor: first.newerCursor });
    expect(second.entries.map(({ message }) => message)).toEqual(["b", "c"]);
    expect(await messages({ cursor: second.newerCursor })).toEqual([]);
    await server.result("clear_console");
    await log("log a");
    expect(await messages({ cursor: second.newerCursor })).toEqual(["a"]);
  });

  test("older pages lead back to the first entry, and no cursor of theirs skips a new one", async () => {
    await log("log 1", "log 2", "log 3", "log 4", "log 5");
    let page = await read({ limit: 2 });
    const seen = [...page.entries];
    await log("log late");
    while (page.olderCursor) {
      page = await read({ limit: 2, cursor: page.olderCursor });
      seen.unshift(...page.entries);
    }
    expect(seen.map(({ message }) => message)).toEqual(["1", "2", "3", "4", "5"]);
    expect(await messages({ cursor: page.newerCursor })).toContain("late");
  });

  test("waitSeconds returns with the first match, also one that follows a reload", async () => {
    const waiting = messages({ text: "arrived", waitSeconds: 30 });
    await log("log not this");
    await editor.send("reload 0");
    await log("log arrived");
    expect(await waiting).toEqual(["arrived"]);
    expect(await messages({ text: "never", waitSeconds: 0.1 })).toEqual([]);
  });

  test("100,000 entries and a 1 MB line stay under 4,000 tokens, and the answer says what is left out", async () => {
    await log("error the first of all");
    await editor.send("logs 100000 Spawned enemy {n} at 0x7f3a9c21e4b8");
    await log(`warning ${"q7#Zx ".repeat(174_763)}end`);
    const { text } = await agent.call("get_console_logs");
    expect(text).toMatch(/^The newest \d+ entries from the editor\nOlder ones not shown: cursor /);
    expect(text).toContain("… (+1048181 characters)");
    expect(encode(text).length).toBeLessThan(4000);
    expect(await messages({ types: ["error"] })).toEqual(["the first of all"]);
  });

  test("a flood of one message is folded, and hides nothing that came before it", async () => {
    await log("error the cause");
    await editor.send("logs 3000 the effect");
    const entries = [{ message: "the cause" }, { message: "the effect", count: 3000 }];
    expect(await read()).toMatchObject({ totalEntries: 3001, complete: true, entries });
  });

  test("one long entry in a costly script stays under 4,000 tokens", async () => {
    await log(`error ${"𠮷鬱🜲".repeat(2000)}`);
    const { text } = await agent.call("get_console_logs", { stackTraces: true });
    expect(text).toContain("error: 𠮷鬱🜲");
    expect(encode(text).length).toBeLessThan(4000);
  });
});

describe("with no Editor", () => {
  test("the Editor's log file answers, with the same filters and cursors", async () => {
    await log("warning last but one", "error last words");
    await editor.quit();
    await untilState(server, "no_editor");
    const answer = await read({ regex: "^last" });
    expect(answer).toMatchObject({
      source: "files",
      note: "No Editor has this project open.",
      entries: [
        { type: "warning", message: "last but one" },
        { type: "error", message: "last words" },
      ],
    });
    expect(await messages({ text: "last", types: ["warning"] })).toEqual(["last but one"]);
    expect(await messages({ cursor: answer.newerCursor })).toEqual([]);
    expect(encode((await agent.call("get_console_logs", { stackTraces: true })).text).length).toBeLessThan(4000);
    await expect(server.result("clear_console")).rejects.toMatchObject({ code: "NO_EDITOR" });
  });

  test("a project that was never opened has no log, and says so", async () => {
    const fresh = await own(startRest(copyExample()));
    await expect(fresh.result("get_console_logs")).rejects.toMatchObject({
      code: "NO_EDITOR",
      message: expect.stringContaining("No Editor log of this project"),
    });
  });
});
