import { readFileSync } from "node:fs";
import { vi } from "vitest";
import { buildFiles, localPackage } from "../builds/fixtures.ts";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { withTests } from "../support/with-tests.ts";
import { callRecorder } from "./call-recorder.ts";
import { recorded, unpackProject } from "./recorded.ts";

const tests = `using NUnit.Framework;

public class Sums
{
    [Test] public void Passes() => Assert.AreEqual(2, 1 + 1);
    [Test] public void Fails() => Assert.AreEqual(3, 1 + 1);
}`;

/** Makes the recorded calls through the stand-in Editor, and returns their outcomes by name. */
export async function callWithEditor() {
  const root = unpackProject("project");
  writeFiles(root, {
    ...buildFiles,
    ...withTests({ editMode: { "Sums.cs": tests } }),
    "Assets/Editor/ReleasedApi.cs": readFileSync(new URL("ReleasedApi.cs", import.meta.url)),
  });
  const dangerous = Object.entries(recorded("tools")).filter(([, { hazard }]) => hazard === "danger");
  const flags = ["--wait", "600", ...dangerous.flatMap(([name]) => ["--allow", name])];
  const editor = await startStandin(root, { flags: ["--tick", "10"] });
  const server = await startRest(root, { flags });
  const { outcomes, note, pin } = callRecorder(server);
  try {
    await readEditor(pin, editor);
    await readOverMcp(note, root);
    await editObjects(pin);
    await useScenesAndPrefabs(pin);
    await runCode(pin);
    await steerPlans(pin, note, server, editor);
    await testAndBuild(pin);
    const { stdout } = await cli(["doctor", "--json", "--project", root]);
    // Which findings have a cure depends on the machine.
    note("sceneward doctor", {
      status: "printed",
      result: JSON.parse(stdout).findings.map(({ cure, ...rest }) => rest),
    });
    await pin("write_file: a broken script", { path: "Assets/Broken.cs", content: "class Broken { int a = b; }" });
    await pin("compile: with errors");
  } finally {
    await server.close();
    await editor.quit();
  }
  return outcomes;
}

async function readEditor(pin, editor) {
  await pin("compile");
  await pin("ping");
  await editor.send("log error Out of coins");
  await editor.send("logs 2 Twice");
  await pin("get_console_logs", { stackTraces: true });
  await pin("clear_console");
  await pin("get_hierarchy");
  await pin("find_game_objects", { components: ["Pickup"] });
  await pin("inspect", { target: "Player" });
  await pin("inspect: an instance", { target: "First Coin" });
  await pin("unity_search", { query: "coin t:prefab" });
  await pin("get_provider_details");
  await pin("get_provider_details: of one provider", { provider: "asset" });
  await pin("get_menu_items", { filter: "Released" });
  await pin("list_packages");
  await pin("screenshot", { view: "camera", maxSize: 64 });
}

async function readOverMcp(note, root) {
  const { client, close } = await connectMcp(root);
  const picture = await client.callTool({ name: "screenshot", arguments: { view: "camera", maxSize: 64 } });
  note("screenshot: over MCP", { status: "answered", result: picture });
  note("sceneward://console", {
    status: "answered",
    result: await client.readResource({ uri: "sceneward://console" }),
  });
  await close();
}

async function editObjects(pin) {
  const crate = { name: "Crate", primitive: "Cube", position: [0, 1, 0] };
  await pin("create_game_object: a dry run", { ...crate, dryRun: true });
  await pin("create_game_object", crate);
  await pin("create_game_object: an instance", { prefab: "Assets/Prefabs/Coin.prefab", parent: "Pickups" });
  await pin("create_game_object: no such parent", { parent: "Nobody" });
  await pin("add_component", { target: "Crate", type: "Rigidbody", properties: { mass: 2 } });
  await pin("add_component: no such type", { target: "Crate", type: "Nothing" });
  await pin("set_properties", { target: "Crate", component: "Rigidbody", properties: { mass: 5 } });
  await pin("set_properties: of an asset", { target: "Assets/Materials/Gold.mat", properties: { _Color: "#ff0000" } });
  await pin("set_properties: no such property", { target: "Crate", properties: { nothing: 1 } });
  await pin("move_object", { target: "Crate", parent: "Pickups" });
  const { result: spare } = await pin("duplicate_object", { target: "Crate", name: "Spare" });
  await pin("delete_objects", { targets: ["Spare"] });
  await pin("set_properties: of a deleted object", { target: spare?.id, properties: { name: "Gone" } });
  const twin = await pin("duplicate_object: under the same name", { target: "Crate", name: "Crate" });
  await pin("delete_objects: an ambiguous name", { targets: ["Crate"] });
  await pin("revert", { operation: twin.log_id });
  await pin("save_scene");
}

async function useScenesAndPrefabs(pin) {
  await pin("new_scene", { path: "Assets/Scenes/Cellar.unity", additive: true });
  await pin("open_scene", { path: "Menu", additive: true });
  await pin("close_scene", { scene: "Menu" });
  await pin("set_active_scene", { scene: "Main" });
  await pin("set_active_scene: a closed one", { scene: "Menu" });
  await pin("create_prefab", { target: "Crate", path: "Assets/Prefabs/Crate.prefab" });
  await pin("open_prefab", { path: "Assets/Prefabs/Crate.prefab" });
  await pin("ping: in Prefab Mode");
  await pin("close_prefab");
  await pin("list_overrides", { target: "First Coin" });
  await pin("apply_overrides", { target: "Treasure Chest" });
  await pin("revert_overrides", { target: "First Coin", component: "Pickup" });
  await pin("save_scene: by name", { scene: "Main" });
  await pin("create_asset", { path: "Assets/Settings/Hard.asset", type: "GameSettings" });
  await pin("import_assets", { paths: ["Assets/Words.txt"] });
  await pin("write_file", { path: "Assets/Credits.txt", content: "Thank you.\n" });
  await pin("create_folder", { path: "Assets/Text" });
  await pin("move_asset", { from: "Assets/Credits.txt", to: "Assets/Text/Credits.txt" });
  await pin("delete_assets", { paths: ["Assets/Text"] });
}

async function runCode(pin) {
  await pin("query", { expression: "Camera.main.transform.position" });
  await pin("execute_code", { code: 'Debug.Log("Hello"); return GameObject.Find("Player");' });
  await pin("execute_code: with a compile error", { code: "nothing" });
  await pin("execute_code: with an exception", { code: 'throw new System.Exception("No");' });
  await pin("execute_menu_item", { path: "Released/Log" });
  await pin("get_log_by_name: written by AILogger", { name: "released" });
  await pin("get_tool_details: of a custom tool", { names: ["count_coins"] });
  await pin("count_coins", { target: "Player", times: 2 });
  await pin("count_coins: without a required argument", {});
  await pin("released_wait", {});
  await pin("set_play_mode", { mode: "play" });
  await pin("save_scene: while playing");
  await pin("set_play_mode: stop", { mode: "stop" });
}

async function steerPlans(pin, note, server, editor) {
  for (const tool of ["resume_operation", "stop_operation", "cancel_operation"]) {
    const steps = [{ tool: "get_console_logs", args: { text: tool, waitSeconds: 30 } }, { tool: "get_logs" }];
    const answer = server.call("run_plan", { steps });
    const operation = await vi.waitUntil(async () => {
      const { operations } = await server.result("list_operations", { tool: "run_plan", status: "running" });
      return operations.find(({ progress }) => progress !== undefined)?.operation;
    }, 30_000);
    await pin(`get_result: before ${tool}`, { operation });
    await pin(`pause_operation: before ${tool}`, { operation });
    await editor.send(`log log ${tool}`);
    note(`run_plan: paused before ${tool}`, await answer);
    await pin(tool, { operation });
  }
}

async function testAndBuild(pin) {
  await pin("run_tests", { xml: true });
  await pin("build_player");
  await pin("build_player: that fails", { defines: ["STANDIN_FAIL"] });
  await pin("build_asset_bundles");
  await pin("add_packages", { packages: [localPackage] });
  await pin("remove_packages", { packages: ["com.example.tools"] });
}
