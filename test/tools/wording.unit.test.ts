/* Answers are short, and their next steps work in the state that they are given in. */

import { expect, test } from "vitest";
import { ScenewardError } from "../../src/common/errors.ts";
import { nothing } from "../../src/engine/control.ts";
import { createToolbox } from "../../src/features/index.ts";
import { planText } from "../../src/features/plans/text.ts";
import { withMetas } from "../scripts/support.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { engineFor } from "../support/project-engine.ts";

function example(files = {}, options = {}) {
  const root = copyExample();
  writeFiles(root, files);
  const game = engineFor(root, options);
  return { ...game, text: async (tool, args) => (await game.engine.call(tool, args)).text };
}

const onCoin = (properties) => ["set_properties", { target: "Big Coin", properties }];

test.each([
  [...onCoin({ "onCollected[0].method": "AddLife" }), "If it is a UnityEvent, set all its listeners as a list"],
  [...onCoin({ onCollected: [{ target: "Player", method: "AdLife" }] }), "Did you mean AddLife?"],
  [...onCoin({ "onCollected.m_PersistentCalls.m_Calls[0].m_MethodName": "Nope" }), "Warning: Nothing checked"],
  ["create_asset", { path: "Assets/A.controller", type: "AnimatorController" }, "create_asset makes materials"],
  ["delete_assets", { paths: ["Assets/Prefabs/*.prefab"] }, "Next: A path takes no wildcards"],
  ["write_file", { path: "Assets/a:b.txt", content: "" }, "Next: Choose another name."],
  ["get_logs", {}, "get_console_logs"],
  ["no_such_tool", {}, "Next: get_tool_details"],
])("%s %j says: %s", async (tool, args, words) => {
  expect(await example().text(tool, args)).toContain(words);
});

test("hits in one folder name it once, and no type that the extension tells", async () => {
  const names = [1, 2, 3, 4, 5].map((number) => `Note${number}.txt`);
  const game = example(withMetas(Object.fromEntries(names.map((name) => [`Assets/Notes/${name}`, ""]))));
  expect((await game.text("unity_search", { query: "note ext:txt" })).split("\n")).toEqual([
    "5 hits from files.",
    "Assets/Notes/",
    ...names.map((name) => `  ${name}`),
  ]);
  expect(await game.text("unity_search", { query: "chest" })).toBe("1 hit from files.\nAssets/Prefabs/Chest.prefab");
});

test("the list of all tools describes only those that a client was not shown", async () => {
  const text = await example().text("get_tool_details", {});
  expect(text).toMatch(/^In the default list: .*run_plan/);
  expect(text).not.toMatch(/^run_plan:/m);
  expect(text).toMatch(/^build_player:/m);
});

test("a GUID from a conflicted .meta comes with the other one", async () => {
  const [ours, theirs] = ["a", "b"].map((digit) => digit.repeat(32));
  const meta = `fileFormatVersion: 2\n<<<<<<< HEAD\nguid: ${ours}\n=======\nguid: ${theirs}\n>>>>>>> other\n`;
  const game = example({ "Assets/Materials/Gold.mat.meta": meta });
  expect(await game.text("resolve_assets", { assets: ["Gold.mat"] })).toContain(`GUIDs ${ours} and ${theirs}`);
});

test("a read-only server says when the next step is not its to take", async () => {
  async function* look() {
    yield* nothing();
    throw new ScenewardError("NOT_IN_THIS_MODE", "The game is not playing.");
  }
  const textWith = async (readOnly) => (await example({}, { readOnly }).engine.run("look", look)).text;
  expect(await textWith(true)).toContain("read-only and refuses set_play_mode");
  expect(await textWith(false)).toContain("with set_play_mode, then call again.");
  expect(await textWith(false)).not.toContain("read-only");
});

test("a plan that compiles does not ask for a compile", () => {
  const written = { path: "Assets/A.cs", bytes: 1, hash: "0", created: true, changed: true, needsCompile: true };
  const compiled = { success: true, outcome: "compiled", diagnostics: [] };
  const [write, compile] = [
    { id: "1", tool: "write_file", status: "success", result: written },
    { id: "2", tool: "compile", status: "success", result: compiled },
  ];
  expect(planText({ steps: [write, compile], finally: [] }, createToolbox())).not.toContain("Call compile");
  expect(planText({ steps: [compile, write], finally: [] }, createToolbox())).toContain("Call compile");
});
