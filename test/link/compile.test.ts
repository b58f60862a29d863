import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { cli, startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { sharing } from "./support/cleanup.ts";
import { linkedProject, openEditor } from "./support/project.ts";

const quirks = [
  "did-reload-scripts-last",
  "locks-not-counted",
  "lock-ends-compiling",
  "reload-on-stop",
  "request-imports",
  "refresh-always-compiles",
  "no-reload-when-unchanged",
  "setup-errors-unflagged",
  "no-delay-call",
];

const editors = [
  { preference: "continue", on: [] },
  { preference: "defer", on: quirks },
  { preference: "stop", on: [], onlyPlay: true },
];
// An Editor for each quirk alone takes minutes, so it is on request.
if (process.env.SCENEWARD_EACH_QUIRK) {
  for (const quirk of quirks)
    editors.push({ preference: quirk === "reload-on-stop" ? "stop" : "continue", on: [quirk] });
}

const stamp = (body) => `using UnityEditor;
using UnityEngine;

[InitializeOnLoad]
static class Stamp
{
    static Stamp() { ${body} }
}
`;

describe.each(editors)("script changes while playing: $preference, quirks: $on", ({ preference, on, onlyPlay }) => {
  const share = sharing();
  const outsidePlay = test.skipIf(onlyPlay);
  let root = null;
  let editor = null;
  let server = null;

  beforeAll(async () => {
    root = linkedProject();
    const flags = ["--script-changes-while-playing", preference, ...on.flatMap((quirk) => ["--quirk", quirk])];
    // Nobody has confirmed that every Editor can be woken.
    if (onlyPlay) flags.push("--deaf");
    [editor, server] = await Promise.all([share(openEditor(root, { flags })), share(startRest(root))]);
  });

  const compile = (args) => server.result("compile", args);
  const domains = async () => (await editor.send("stats")).domains;
  const writeStamp = (word) => writeFiles(root, { "Assets/Editor/Stamp.cs": stamp(`Debug.Log("stamp ${word}");`) });
  const isLoaded = async (word) =>
    (await server.result("get_console_logs", { text: `stamp ${word}` })).totalEntries > 0;

  outsidePlay("with nothing changed it succeeds, and says truly whether scripts were reloaded", async () => {
    const before = await domains();
    const result = await compile();
    const outcome = (await domains()) > before ? "reloaded" : "up_to_date";
    expect(result).toEqual({ success: true, outcome, diagnostics: [] });
    if (on.length === 0) expect(outcome).toBe("up_to_date");
  });

  outsidePlay("a clean rebuild loads a new domain", async () => {
    const before = await domains();
    expect(await compile({ clean: true })).toMatchObject({ success: true, outcome: "reloaded" });
    expect(await domains()).toBe(before + 1);
  });

  outsidePlay("errors come before warnings, again on a repeat, and warnings outlive the reload", async () => {
    const file = "Assets/Editor/Stamp.cs";
    writeFiles(root, { [file]: stamp("int unused; Missing();") });
    const failed = await compile();
    const warning = { severity: "warning", code: "CS0168", file, line: 7, column: 26 };
    expect(failed).toMatchObject({
      success: false,
      outcome: "failed",
      diagnostics: [{ severity: "error", code: "CS0103", file, line: 7, column: 34 }, warning],
    });
    expect((await server.result("ping")).editor.compileFailed).toBe(true);
    const repeat = await cli(["compile", "--json", "--project", root]);
    expect({ code: repeat.code, result: JSON.parse(repeat.stdout) }).toEqual({ code: 1, result: failed });

    writeFiles(root, { [file]: stamp("int unused;") });
    expect(await compile()).toMatchObject({ success: true, outcome: "reloaded", diagnostics: [warning] });
  });

  outsidePlay("two assembly definitions of one name are an error until one goes", async () => {
    const asmdef = '{ "name": "Twin" }';
    writeFiles(root, { "Assets/Twins/A/Twin.asmdef": asmdef, "Assets/Twins/B/Twin.asmdef": asmdef });
    const failed = await compile();
    expect(failed).toMatchObject({ success: false, outcome: "failed" });
    expect(failed.diagnostics[0]).toMatchObject({
      severity: "error",
      file: expect.stringMatching(/^Assets\/Twins\/[AB]\/Twin.asmdef$/),
      message: expect.stringContaining("Twin"),
    });
    expect(await compile()).toEqual(failed);
    const { stdout } = await cli(["get-console-logs", "--text", "Twin", "--project", root]);
    expect(stdout).toMatch(/^error: [^\n]*\.asmdef\)$/m);
    rmSync(join(root, "Assets/Twins"), { recursive: true });
    expect(await compile()).toMatchObject({ success: true });
  });

  outsidePlay("a held reload lock is named, and the code is loaded once it is released", async () => {
    await editor.send("lock-reload");
    writeStamp("locked");
    expect(await compile()).toMatchObject({ success: false, outcome: "reload_locked" });
    expect(await compile()).toMatchObject({ success: false, outcome: "reload_locked" });
    expect(await isLoaded("locked")).toBe(false);
    await editor.send("unlock-reload");
    expect(await compile()).toMatchObject({ success: true });
    expect(await isLoaded("locked")).toBe(true);
  });

  test("in play mode the answer says what became of the code and of the game", async () => {
    await editor.send("play");
    writeStamp("played");
    const expected = {
      continue: { success: true, outcome: "reloaded", playMode: "continues" },
      defer: { success: false, outcome: "deferred_by_play_mode", playMode: "continues" },
      stop: { success: true, outcome: "reloaded", playMode: "ended" },
    }[preference];
    expect(await compile()).toMatchObject(expected);
    expect(await isLoaded("played")).toBe(expected.success);
    const playMode = preference === "stop" ? "editing" : "playing";
    expect(await server.result("ping")).toMatchObject({ state: "ready", editor: { playMode } });
    expect(await server.result("get_hierarchy")).toMatchObject({ source: "editor" });

    await editor.send("stop");
    expect(await compile()).toMatchObject({ success: true });
    expect(await isLoaded("played")).toBe(true);
  });
});
