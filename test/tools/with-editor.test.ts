import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { installSkill } from "../../src/setup/skill.ts";
import { openProject } from "../editor/suite.ts";
import { cli, connectMcp } from "../support/entrances.ts";
import { commitAll } from "../support/git.ts";
import { copyExample } from "../support/project.ts";

let project;
let mcp;
const text = async (tool, args) => (await mcp.call(tool, args)).text;
const read = (path) => readFileSync(join(project.root, path), "utf8");

beforeAll(async () => {
  project = await openProject({
    "Assets/Bell.cs":
      "public class Bell : UnityEngine.MonoBehaviour { public UnityEngine.Material look; public UnityEngine.Events.UnityEvent rung; }",
  });
  mcp = await connectMcp(project.root);
});

afterAll(async () => {
  await mcp?.close();
  await project?.close();
});

/** Runs the commands under one of the skill's headings, and returns their names. */
async function runSkill(heading, root) {
  let skill;
  await installSkill(join(root, "SKILL.md"), { write: (_file, _old, content) => (skill = content) });
  const section = skill.split(/^## /m).find((one) => one.startsWith(heading));
  const commands = [...section.matchAll(/^sceneward ((?:'[^']*'|[^#\n])+)/gm)].map(([, line]) =>
    [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word),
  );
  let operation;
  for (const words of commands) {
    const filled = words.map((word) => (word === "ID" ? operation : word));
    const { code, stdout, stderr } = await cli([...filled, "--project", root]);
    expect(code, `${words[0]}: ${stdout}${stderr}`).toBe(0);
    operation = /op_\w+/.exec(stdout)?.[0];
  }
  return commands.map(([name]) => name);
}

test("the skill's daily jobs run with no Editor, and its plan is taken back", async () => {
  const root = copyExample();
  commitAll(root);
  expect(await runSkill("With or without", root)).toEqual(expect.arrayContaining(["run-plan", "revert"]));
  const scene = readFileSync(join(root, "Assets/Scenes/Main.unity"), "utf8");
  expect(scene).toContain("m_Mass: 5\n");
  expect(scene).not.toContain("m_Name: Door");
});

test("the skill's jobs for an Editor run", async () => {
  expect(await runSkill("With the Editor", project.root)).toContain("play-test");
});

test("scenes and prefabs are taken by name or GUID", async () => {
  const { result } = project;
  const [guid] = /\w{32}/.exec(read("Assets/Scenes/Main.unity.meta"));
  expect(await result("create_game_object", { prefab: "big coin", scene: "main" })).toMatchObject({
    name: "Big Coin",
    scene: "Assets/Scenes/Main.unity",
  });
  expect((await result("create_game_object", { name: "Lid", scene: "Chest" })).scene).toBe(
    "Assets/Prefabs/Chest.prefab",
  );
  expect((await result("list_overrides", { target: "First Coin", scene: guid })).prefab).toBe(
    "Assets/Prefabs/Coin.prefab",
  );
  expect((await result("open_prefab", { path: "Coin" })).path).toBe("Assets/Prefabs/Coin.prefab");
  await result("close_prefab");
  expect((await result("save_scene", { scene: guid })).scene).toBe("Assets/Scenes/Main.unity");
  expect(await text("set_active_scene", { scene: "Menu" })).toMatch(/^SCENE_NOT_OPEN.*\nNext: Open it with open_scene/);
});

test("an open scene comes before a prefab of its name", async () => {
  await project.result("create_prefab", { target: "Assets/Prefabs/Coin.prefab", path: "Assets/Main.prefab" });
  expect((await project.result("create_game_object", { scene: "Main" })).scene).toBe("Assets/Scenes/Main.unity");
});

test("a name that nothing has fails its own step of a plan, which can be retried", async () => {
  const create = (args) => ({ tool: "create_game_object", args });
  const failed = await text("run_plan", { steps: [create({ name: "First" }), create({ prefab: "Chets" })] });
  expect(failed).toMatch(
    /Step 2 \(create_game_object\) failed: ASSET_NOT_FOUND.*\n {2}Assets\/Prefabs\/Chest.prefab\n/,
  );
  expect(failed).toContain("give run_plan this operation as retry");
  const retry = /Operation (\w+)$/.exec(failed)[1];
  expect(await text("run_plan", { retry, steps: [{ id: "2", ...create({ prefab: "Chest" }) }] })).toMatch(
    /^2 steps succeeded/,
  );
});

test("an asset's name where an object may be meant changes nothing, and the error gives its path", async () => {
  const before = read("Assets/Materials/Gold.mat");
  const paint = { target: "Gold.mat", properties: { _Color: "#ff0000" } };
  for (const [tool, args] of [
    ["set_properties", paint],
    ["set_properties", { ...paint, dryRun: true }],
    ["add_component", { target: "Ground", type: "Bell", properties: { look: "Gold" } }],
  ]) {
    expect(await text(tool, args)).toMatch(/OBJECT_NOT_FOUND.*\n +Assets\/Materials\/Gold.mat\n/);
  }
  expect(read("Assets/Materials/Gold.mat")).toBe(before);
});

test("a mistyped field is answered with the nearest", async () => {
  expect(await text("set_properties", { target: "Player", properties: { sped: 1 } })).toContain("Did you mean speed?");
});

test("a material needs no type", async () => {
  expect((await project.result("create_asset", { path: "Assets/Wood.mat" })).type).toMatch(/Material$/);
  expect(await text("create_asset", { path: "Assets/Wood.asset" })).toContain("type is required");
});

test("inspect shows listeners as calls", async () => {
  const rung = [
    { target: "Player", method: "SetActive", argument: false },
    { target: "Player::PlayerController", method: "AddLife" },
  ];
  await project.result("add_component", { target: "Ground", type: "Bell", properties: { rung } });
  const shown = async (property) => (await text("inspect", { target: "Ground", property })).replace(/ #\w+/g, "");
  expect(await shown("rung")).toContain("rung: [SetActive(false) of Player, AddLife() of PlayerController on Player]");
  expect(await shown("rung.m_PersistentCalls")).toContain("m_MethodName: SetActive");
});

test("a name that two open scenes have is refused with both, by every kind of tool", async () => {
  await project.result("new_scene", { path: "Assets/Other/Main.unity", additive: true });
  for (const tool of ["save_scene", "create_game_object", "get_hierarchy"]) {
    expect((await project.call(tool, { scene: "Main" })).error).toMatchObject({
      code: "AMBIGUOUS",
      candidates: ["Assets/Scenes/Main.unity", "Assets/Other/Main.unity"],
    });
  }
});
