import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { untilState } from "../link/support/waiting.ts";
import { readDisk } from "../model/state.ts";
import { startTrap } from "../model/trap.ts";
import { startRest } from "../support/entrances.ts";
import { commitAll } from "../support/git.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { withTests } from "../support/with-tests.ts";

const scripts = `using System.IO;
using System.Linq;
using Sceneward;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

public static class Witness
{
    [MenuItem("Witness/Describe")]
    static void Describe()
    {
        var scenes = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).Select(scene =>
        {
            EditorSceneManager.SaveScene(scene, "Temp/copy.unity", true);
            return scene.path + scene.isDirty + File.ReadAllText("Temp/copy.unity");
        });
        var stage = PrefabStageUtility.GetCurrentPrefabStage()?.assetPath;
        var settings = AssetDatabase.LoadAssetAtPath<GameSettings>("Assets/Settings/Game Settings.asset");
        File.WriteAllText("Temp/described", string.Join("\\n",
            scenes.Append(SceneManager.GetActiveScene().path + stage + EditorApplication.isPlaying + settings.title)));
    }

    [MenuItem("Witness/Litter")]
    public static void Litter() => new GameObject("Litter");
}

[ToolDescription("Count the roots.")]
[ToolHazard(ToolHazard.Read)]
public class CountRootsTool : IUnityTool<CountRootsTool.Parameters>
{
    public class Parameters { }
    public object Run(Parameters parameters) => SceneManager.GetActiveScene().rootCount;
}

[ToolDescription("Declares no hazard.")]
public class LitterTool : IUnityTool<LitterTool.Parameters>
{
    public class Parameters { }
    public object Run(Parameters parameters) => new GameObject("Litter");
}
`;
const littering = `public class Littering
{
    [NUnit.Framework.Test]
    public void Writes() => System.IO.File.WriteAllText("Assets/Litter.txt", "");
}
`;

const write = { path: "Assets/Credits.txt", content: "Thanks" };

/** Each would succeed on a writable server, so that nothing but the gate or the dry run stands in its way. */
const samples = ({ finished, interrupted }) => ({
  ping: {},
  compile: {},
  get_console_logs: {},
  clear_console: {},
  get_hierarchy: {},
  find_game_objects: { components: ["Pickup"], everywhere: true },
  inspect: { target: "Player" },
  create_game_object: [{ name: "Crate" }, { name: "Crate", scene: "Assets/Prefabs/Chest.prefab" }],
  add_component: { target: "Ground", type: "Rigidbody" },
  set_properties: [
    { target: "Player", properties: { speed: 9 } },
    { target: "Assets/Settings/Game Settings.asset", properties: { title: "Changed" } },
  ],
  move_object: { target: "Ground", parent: "Pickups" },
  duplicate_object: { target: "Ground" },
  delete_objects: { targets: ["Ground"] },
  new_scene: { path: "Assets/Scenes/Cellar.unity" },
  open_scene: [{ path: "Menu" }, { path: "Menu", unsaved: "discard" }],
  close_scene: { scene: "Menu" },
  set_active_scene: { scene: "Menu" },
  save_scene: {},
  create_prefab: { target: "Ground", path: "Assets/New/Ground.prefab" },
  open_prefab: { path: "Assets/Prefabs/Coin.prefab" },
  close_prefab: {},
  list_overrides: { target: "Pickups/First Coin" },
  apply_overrides: { target: "Pickups/First Coin" },
  revert_overrides: { target: "Pickups/First Coin" },
  unity_search: { query: "coin t:prefab" },
  get_provider_details: {},
  find_references: { asset: "Assets/Materials/Gold.mat" },
  get_dependencies: { asset: "Chest.prefab" },
  resolve_assets: { assets: ["Gold.mat"] },
  check_project: {},
  write_baseline: {},
  find_unused_assets: {},
  get_project_info: {},
  diff: {},
  list_conflicts: {},
  resolve_conflicts: { rest: "ours" },
  migrate_member: { script: "Pickup", from: "worth", to: "points" },
  read_file: { path: "Pickup.cs" },
  write_file: write,
  create_folder: { path: "Assets/Text" },
  create_asset: { path: "Assets/New/Hard.asset", type: "GameSettings" },
  import_assets: {},
  move_asset: { from: "Assets/Materials", to: "Assets/New/Materials" },
  delete_assets: { paths: ["Assets/Materials"] },
  snapshot_files: { paths: ["Assets/Scripts"] },
  run_tests: {},
  set_play_mode: { mode: "play" },
  screenshot: { view: "camera" },
  play_test: { steps: [{ wait: { frames: 1 } }] },
  profile: { frames: 1 },
  get_menu_items: {},
  execute_menu_item: { path: "Witness/Litter" },
  build_player: {},
  build_asset_bundles: {},
  list_packages: {},
  add_packages: { packages: ["com.unity.cinemachine"] },
  remove_packages: { packages: ["com.unity.modules.audio"] },
  execute_code: { code: 'new GameObject("Litter")' },
  query: [{ expression: "Camera.main.transform.position" }],
  get_logs: {},
  get_log_by_name: { name: "playtest" },
  append_log: { name: "playtest", entries: [{ level: 2 }] },
  overwrite_log: { name: "playtest", entries: [] },
  delete_log: { name: "playtest" },
  run_plan: { steps: [{ tool: "ping" }], finally: [{ tool: "write_file", args: write }] },
  get_result: { operation: interrupted },
  list_operations: {},
  cancel_operation: { operation: interrupted },
  pause_operation: { operation: interrupted },
  resume_operation: { operation: interrupted },
  stop_operation: { operation: interrupted },
  revert: [{ operation: finished }, { operation: interrupted }],
  set_client_name: { name: "onlooker" },
  get_tool_details: {},
  call_tool: { tool: "write_file", args: write },
  place_row: { prefab: "Assets/Prefabs/Coin.prefab" },
  count_roots: {},
  litter: {},
});

/** Whether these are reads depends on the expression, not on the tool. */
const queriesThatChange = ['new GameObject("Litter")', "Witness.Litter()", 'GameObject.Find("Ground").name = "Litter"'];

let root;
let editor;
let trap;
let readOnly;
let writable;
let calls;
let before;

async function state() {
  await editor.send("menu Witness/Describe");
  return { scenes: readFileSync(join(root, "Temp/described"), "utf8"), ...readDisk(root) };
}

/** Leaves an operation to revert, a plan to resume, two open scenes, an unsaved edit and a file to import. */
async function prepare(server) {
  await untilState(server, "ready");
  await server.result("open_scene", { path: "Menu", additive: true });
  await server.result("set_active_scene", { scene: "Main" });
  await server.result("append_log", { name: "playtest", entries: [{ level: 1 }] });
  const finished = (await server.call("create_game_object", { name: "Unsaved" })).log_id;
  const { tools } = await server.result("get_tool_details");
  const held = trap.hold(
    (command) => command === "listMenuItems",
    "request",
    () => server.close("SIGKILL"),
  );
  const note = (name) => ({ tool: "write_file", args: { path: `Assets/${name}.txt`, content: name } });
  await server.call("run_plan", { steps: [note("Done"), { tool: "get_menu_items" }, note("Undone")] }).catch(() => {});
  writeFiles(root, { "Assets/NotImported.txt": "" });
  return { tools, finished, interrupted: (await held).operation };
}

beforeAll(async () => {
  root = copyExample();
  writeFiles(root, {
    ...withTests({ editMode: { "Littering.cs": littering } }),
    "Assets/Editor/Witness.cs": scripts,
    "Assets/Editor/PlaceRowTool.cs": readFileSync(join(repositoryRoot, "examples/custom-tool/PlaceRowTool.cs")),
  });
  commitAll(root);
  [editor, trap] = await Promise.all([startStandin(root), startTrap(root)]);
  writable = await startRest(root, { env: trap.env });
  const { tools, ...operations } = await prepare(writable);
  const given = samples(operations);
  expect(Object.keys(given).sort()).toEqual(tools.map(({ name }) => name).sort());
  calls = [
    ...tools.flatMap(({ name, hazard }) =>
      [given[name]].flat().map((args) => ({ name, args, changes: hazard !== "read" && name !== "query" })),
    ),
    ...queriesThatChange.map((expression) => ({ name: "query", args: { expression }, changes: true })),
  ];
  const flags = tools.flatMap(({ name }) => ["--allow", name]);
  [readOnly, writable] = await Promise.all([
    startRest(root, { flags: ["--read-only", ...flags] }),
    startRest(root, { flags }),
  ]);
  before = await state();
});

afterAll(async () => {
  await Promise.all([readOnly?.close(), writable?.close(), editor?.kill()]);
  trap?.close();
});

const outcomeOf = ({ status, error }) => (error ? `${error.code}: ${error.message}` : status);

test("in --read-only every change is refused, every read answers, and nothing changes", async () => {
  for (const { name, args, changes } of calls) {
    const ways = [[name, args]];
    if (name !== "call_tool") ways.push(["call_tool", { tool: name, args }]);
    if (name !== "run_plan") ways.push(["run_plan", { steps: [{ tool: name, args }] }]);
    for (const [tool, parameters] of ways) {
      const outcome = outcomeOf(await readOnly.call(tool, parameters));
      // check_project's finding, the file that waits for an import, fails a plan's step.
      expect.soft(outcome, `${name} by ${tool}`).toMatch(changes ? /READ_ONLY/ : /^success$|1 missingMeta/);
    }
    expect(await state(), name).toEqual(before);
  }
});

test("every change has a dry run that finds no problem, and changes nothing", async () => {
  for (const { name, args } of calls.filter(({ changes }) => changes)) {
    const dry = name === "call_tool" ? { ...args, args: { ...args.args, dryRun: true } } : { ...args, dryRun: true };
    const answer = await writable.call(name, dry);
    expect.soft(outcomeOf(answer), name).toBe("success");
    expect.soft(answer.result?.dryRun, name).toBe(true);
    expect
      .soft(
        answer.result?.steps.flatMap(({ problem }) => problem ?? []),
        name,
      )
      .toEqual([]);
    expect(await state(), name).toEqual(before);
  }
  const { interrupted } = await writable.result("get_result", calls.find(({ name }) => name === "get_result").args);
  expect(interrupted).toBe(true);
});

test("the witness sees a change in the Editor's memory, and one on disk", async () => {
  await writable.result("set_properties", { target: "Player", properties: { speed: 9 } });
  await writable.result("write_file", write);
  const { scenes, files } = await state();
  expect(scenes).not.toEqual(before.scenes);
  expect(files).not.toEqual(before.files);
});
