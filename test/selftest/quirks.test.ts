import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { startStandin } from "../support/standin.ts";
import { graphicsSettings, only, statusesOf } from "./support.ts";

// Each quirk or option of the stand-in, with the probe for it. No two in one group hide or imitate each other.
const groups = [
  {
    "did-reload-scripts-last": "reload-order",
    "locks-not-counted": "locks-are-counted",
    "lock-ends-compiling": "compiling-while-locked",
    "reload-on-stop": "stop-keeps-scripts",
    "request-imports": "request-imports-nothing",
    "no-reload-when-unchanged": "unchanged-build-reloads",
    "setup-errors-unflagged": "broken-asmdef",
    "no-delay-call": "delay-call",
    "undo-outlives-scene": "undo-ends-with-scene",
    "play-undo-stays": "stop-drops-undo",
    "untitled-ids": "untitled-ids",
    "unsaved-ids-change": "ids-outlast-saving",
    "stage-zero-guid": "prefab-mode-ids",
    "no-prefab-auto-save": "prefab-auto-save",
    "group-name-of-newest": "undo-group-name",
    "opening-advances-undo-group": "undo-group-on-save",
    "set-dirty-publishes": "unrecorded-change",
    "scene-settings-have-guid": "lighting-events",
    "dirty-id-stands-still": "dirty-id",
    "stop-dirties-again": "stop-is-quiet",
    "no-game-start-hook": "game-start-hook",
    "records-keep-recording": "undo-stops-recording",
    "rect-transform-stays": "rect-transform",
    "play-keeps-stripped-ids": "play-file-ids",
    "pipeline-field-typed": "pipeline-field",
    "new-material-tables-empty": "material-tables",
  },
  {
    "reload-clears-undo": "reload-keeps-undo",
    "stop-clears-undo": "play-keeps-undo",
    "refresh-always-compiles": "idle-refresh",
    "unsaved-ids-null": "unsaved-ids",
    "late-change-events": "change-events",
    "materials-dirty-themselves": "material-stays-clean",
    "--no-reload-on-play": "play-reloads",
    "--deaf": ["wake-up", "background-frames"],
  },
];

const editors = [];
afterAll(() => Promise.all(editors.map((editor) => editor.kill())));

async function runWith(group, ...controls) {
  const root = copyExample();
  writeFiles(root, graphicsSettings);
  const flags = Object.keys(group).flatMap((name) => (name.startsWith("--") ? name : ["--quirk", name]));
  // Quick ticks would hide that the Editor is deaf.
  const editor = await startStandin(root, { flags: ["--tick", "--deaf" in group ? "70" : "10", ...flags] });
  editors.push(editor);
  const before = projectBytes(root);
  const probes = only(...Object.values(group).flat(), ...controls);
  const { code, stdout } = await cli(["selftest", "--project", root, "--json", "--ignore-unsaved-assets", ...probes]);
  expect(statusesOf(stdout), stdout).toEqual({
    ...Object.fromEntries(
      Object.values(group)
        .flat()
        .map((name) => [name, "differs"]),
    ),
    ...Object.fromEntries(controls.map((name) => [name, "holds"])),
  });
  expect(code).toBe(1);
  expect(projectBytes(root)).toEqual(before);
  return { root, editor };
}

test("with a quirk turned on, the probe for it differs, and the probes for other quirks hold", () =>
  runWith(groups[0], "reload-keeps-undo", "play-keeps-undo", "idle-refresh", "unsaved-ids", "play-reloads"));

describe("with the other quirks", () => {
  let root;
  let editor;
  const sceneward = (...args) => cli([...args, "--project", root]);
  const caveat = /^Caveat: .* self-test found untrue in Unity 2022\.3\.76f1: .*"A new object has a file id before/m;

  test("their probes differ too", async () => {
    ({ root, editor } = await runWith(groups[1], "reload-order", "stop-keeps-scripts"));
    const { stdout } = await sceneward(
      "selftest",
      "--json",
      "--ignore-unsaved-assets",
      ...only("input", "play-mode-tests"),
    );
    expect(statusesOf(stdout)).toEqual({ input: "skipped", "play-mode-tests": "skipped" });
  });

  test("a tool that relies on what differed says so through every entrance, and other tools don't", async () => {
    const [mcp, rest] = [await connectMcp(root), await startRest(root)];
    try {
      expect((await mcp.call("get_hierarchy")).text).toMatch(caveat);
      expect((await mcp.call("inspect", { target: "Player" })).text).not.toContain("Caveat");
      const steps = [{ tool: "inspect", args: { target: "Player" } }, { tool: "get_hierarchy" }];
      expect((await mcp.call("run_plan", { steps })).text).toMatch(caveat);
      expect((await rest.call("get_hierarchy")).caveat).toMatch(caveat);
      const { stdout, stderr } = await sceneward("get-hierarchy", "--json");
      expect([JSON.parse(stdout).source, stderr]).toEqual(["editor", expect.stringMatching(caveat)]);

      const results = join(root, "UserSettings/Sceneward/selftest");
      renameSync(join(results, "2022.3.76f1.json"), join(results, "6000.0.1f1.json"));
      expect((await mcp.call("get_hierarchy")).text).not.toContain("Caveat");
      copyFileSync(join(results, "6000.0.1f1.json"), join(results, "2022.3.76f1.json"));
    } finally {
      await Promise.all([mcp.close(), rest.close()]);
    }
  });

  test("a later run replaces only the results that it has, and with no Editor none matters", async () => {
    const file = join(root, "UserSettings/Sceneward/selftest/2022.3.76f1.json");
    const stale = { name: "query", status: "differs", belief: "Stale.", tools: ["get_hierarchy"] };
    writeFileSync(file, JSON.stringify({ probes: [stale, ...JSON.parse(readFileSync(file, "utf8")).probes] }));
    expect((await sceneward("get-hierarchy")).stdout).toContain("Stale.");
    const report = (await sceneward("selftest", "--ignore-unsaved-assets", ...only("query"))).stdout;
    expect(report).toMatch(/^holds +query +A query reads.*^Not probed:\n- Builds.*^Of 1 probe: 1 hold, 0 differ/ms);
    const { stdout } = await sceneward("get-hierarchy");
    expect([stdout, stdout]).toEqual([expect.stringMatching(caveat), expect.not.stringContaining("Stale.")]);
    await editor.quit();
    expect((await sceneward("get-hierarchy")).stdout).not.toContain("Caveat");
  });
});
