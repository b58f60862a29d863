import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseEditorLog } from "../../src/link/editor-log-entries.ts";
import { toolsOn } from "../formats/support.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { copyCase, hasCases } from "../support/shared-data.ts";

const stack = "UnityEngine.Debug:LogError (object)\nCart:Roll () (at Assets/Cart.cs:9)";
const logged = (message) => `${message}\n${stack}\n\n(Filename: Assets/Cart.cs Line: 9)\n\n`;
const entries = (log) => parseEditorLog(Buffer.from(log), 0).entries;
const numbered = (text, count) => Array.from({ length: count }, (_, at) => `${text} ${at}`).join("\n");

test.each([
  ["blank lines", "", "Save failed\n\nSlot 3 is locked"],
  ["many lines", "", `Inventory:\n${numbered("slot", 80)}\nEnd`],
  ["a quoted exception", "", "Save failed\nIOException: the disk is full"],
  ["the look of progress", "", "Loading level 3"],
  ["the look of a frame", "", "Round over\nScore:10 (best)"],
  ["progress before it", "Loaded scene 'Assets/A.unity'\n\tDeserialize:   6.4 ms\n    detail\n", "Ready"],
  ["repeated lines before it", `${numbered("Device: no key", 30)}\n`, "Door is stuck"],
  ["an import on its line", "Start importing Assets/A (1).cs using Guid(ab) Importer(-1,00) ", "Mixed line endings"],
  ["the command line before it", "COMMAND LINE ARGUMENTS:\nUnity\n-accessToken\nsecret\n\n", "Ready"],
])("a message with %s is given whole and alone", (_, before, message) => {
  expect(entries(before + logged(message))).toMatchObject([
    { kind: "error", message, stackTrace: stack, offset: before.length },
  ]);
});

test.each([
  [
    "generic arguments",
    `${stack}\nNet.Messages/<>c__DisplayClass9_0\`2<Net.Add, Net.Client>:<Wrap>b__0 (Net.Client)\nNet.Loop:Update ()`,
  ],
  [
    "an awaited call",
    "  at Cart.Load () [0x00001] in Cart.cs:3\n--- End of stack trace from previous location ---\n  at Cart.Roll () [0x00002] in Cart.cs:9",
  ],
  [
    "the Console's form",
    "Cart.Load (System.String name) (at Assets/Cart.cs:3)\nRethrow as Exception: no\nCart.Roll () (at Assets/Cart.cs:9)",
  ],
  ["300 frames", Array(300).fill("Cart:Roll ()").join("\n")],
])("a stack with %s is one entry's", (_, stackTrace) => {
  expect(entries(`Game+SaveException: bad\n\ndetail\n${stackTrace}\n\n`)).toMatchObject([
    { kind: "error", stackTrace, message: "Game+SaveException: bad\n\ndetail" },
  ]);
});

test("a native source line closes its message, and is no part of the next", () => {
  const log = `Bad mesh\nCart:Roll () (at Assets/Cart.cs:9)\n\n[C:\\build\\Mesh.cpp line 698]\n\n${logged("Next")}`;
  expect(entries(log)).toMatchObject([{ message: "Bad mesh", file: "Assets/Cart.cs", line: 9 }, { message: "Next" }]);
});

test("when unknown lines stand before a message, the text still shows its last line", async () => {
  const root = makeProject();
  const noise = Array.from({ length: 60 }, (_, at) => `Unknown ${"x".repeat(at)}`).join("\n");
  writeFiles(root, {
    "Logs/Editor.log": `COMMAND LINE ARGUMENTS:\n-projectpath\n${root}\n\n${noise}\n${logged("Door is stuck")}`,
  });
  expect(await toolsOn(root).text("get_console_logs", {})).toContain("Door is stuck");
});

test.skipIf(!hasCases).each([
  ["log-blank-line", "Save failed\n\nSlot 3 is locked"],
  ["log-noise-hides-message", "Door is stuck"],
])("%s", async (name, message) => {
  const root = copyCase(name);
  writeFiles(root, { "Logs/Editor.log": readFileSync(join(root, "Logs/Editor.log"), "utf8").replace("PROJECT", root) });
  expect((await toolsOn(root).result("get_console_logs", { types: ["error"] })).entries).toMatchObject([{ message }]);
});
