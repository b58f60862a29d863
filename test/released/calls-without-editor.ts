import { rmSync } from "node:fs";
import { join } from "node:path";
import { cli, startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { callRecorder } from "./call-recorder.ts";
import { unpackProject } from "./recorded.ts";

/** Makes the recorded calls that need no Editor, and returns their outcomes by name. */
export async function callWithoutEditor() {
  const root = unpackProject("project");
  const server = await startRest(root);
  const { outcomes, note, pin } = callRecorder(server);
  try {
    await readProject(pin);
    await changeFiles(pin, root);
    await useNamedLogs(pin);
    await runPlans(pin);
    await runCommands(note, root, (await pin("create_folder: for the log", { path: "Assets/Logged" })).log_id);
  } finally {
    await server.close();
  }
  return outcomes;
}

async function readProject(pin) {
  await pin("ping");
  await pin("get_hierarchy", { scene: "Main" });
  await pin("get_hierarchy: a page", { scene: "Main", limit: 2 });
  await pin("get_hierarchy: the roots", { scene: "Main", maxDepth: 0 });
  await pin("get_hierarchy: a prefab", { scene: "Assets/Prefabs/Chest.prefab" });
  await pin("get_hierarchy: no such scene", { scene: "Nowhere" });
  await pin("find_game_objects", { components: ["Pickup"], everywhere: true });
  await pin("find_game_objects: a page", { name: "Coin", limit: 1 });
  await pin("inspect", { target: "Player" });
  await pin("inspect: an instance", { target: "First Coin" });
  await pin("inspect: a property", { target: "Player", component: "Rigidbody", property: "m_Mass" });
  await pin("inspect: an asset", { target: "Assets/Settings/Game Settings.asset" });
  await pin("inspect: a setting", { target: "ProjectSettings/TagManager.asset" });
  await pin("inspect: no such object", { target: "Playr" });
  await pin("inspect: no such property", { target: "Player", component: "Rigidbody", property: "m_Nothing" });
  await pin("unity_search", { query: "coin t:prefab" });
  await pin("unity_search: a page", { query: "t:prefab", limit: 1 });
  await pin("unity_search: saved", { query: "t:prefab", saveAs: "csv" });
  await pin("get_provider_details");
  await pin("find_references", { asset: "Assets/Materials/Gold.mat" });
  await pin("find_references: a script", { asset: "PlayerController.cs" });
  await pin("find_references: a page", { asset: "Assets/Prefabs/Coin.prefab", limit: 1 });
  await pin("get_dependencies", { asset: "Chest.prefab", recursive: true });
  await pin("resolve_assets", { assets: ["Gold.mat", "None.mat"] });
  await pin("check_project");
  await pin("read_file", { path: "Pickup.cs" });
  await pin("list_packages");
  await pin("get_tool_details");
  await pin("get_tool_details: of one tool", { names: ["ping"] });
  await pin("call_tool", { tool: "get_dependencies", args: { asset: "Coin.prefab" } });
  await pin("set_client_name", { name: "level-designer" });
}

async function changeFiles(pin, root) {
  const write = { path: "Assets/Credits.txt", content: "Thank you.\n" };
  await pin("write_file: a dry run", { ...write, dryRun: true });
  const { log_id: operation } = await pin("write_file", { ...write, requestId: "credits" });
  await pin("write_file: a reused requestId", { ...write, content: "", requestId: "credits" });
  await pin("write_file: a stale hash", { ...write, expectedHash: "0".repeat(16) });
  await pin("write_file: outside", { path: "Library/a.txt", content: "" });
  await pin("revert: a dry run", { operation, dryRun: true });
  await pin("write_file: over a file", { ...write, content: "Thanks.\n" });
  await pin("revert: of a file that changed since", { operation });
  await pin("create_folder", { path: "Assets/Text" });
  await pin("move_asset", { from: "Assets/Credits.txt", to: "Assets/Text/Credits.txt" });
  await pin("move_asset: onto a file", { from: "Assets/Scripts/Pickup.cs", to: "Assets/Scripts/GameSettings.cs" });
  const deleted = await pin("delete_assets", { paths: ["Assets/Materials/Gold.mat"] });
  // The release wrote no .meta for a new file, and its check counted that among its findings.
  rmSync(join(root, "Assets/Text/Credits.txt.meta"), { force: true });
  await pin("check_project: a broken reference");
  await pin("revert", { operation: deleted.log_id });
  const snapshot = await pin("snapshot_files", { paths: ["Assets/Scripts"] });
  rmSync(join(root, "Assets/Scripts/Pickup.cs"));
  writeFiles(root, { "Assets/Scripts/Extra.cs": "" });
  await pin("revert: of a snapshot", { operation: snapshot.log_id, discard: true });
  await pin("add_packages: unapproved", { packages: ["com.example.tools"] });
}

async function useNamedLogs(pin) {
  await pin("append_log", { name: "playtest", entries: [{ level: 2 }, "text"] });
  await pin("overwrite_log", { name: "playtest", entries: [1, 2, 3] });
  await pin("get_logs");
  await pin("get_log_by_name", { name: "playtest", limit: 1 });
  await pin("delete_log", { name: "playtest" });
  await pin("get_log_by_name: no such log", { name: "playtest" });
}

async function runPlans(pin) {
  const folder = { id: "folder", tool: "create_folder", args: { path: "Assets/Planned" } };
  const missing = { tool: "read_file", args: { path: "Assets/None.txt" } };
  const search = { tool: "resolve_assets", args: { assets: [{ fromStep: "folder.path" }] } };
  await pin("run_plan: a dry run", { steps: [folder, search], dryRun: true });
  const failed = await pin("run_plan: a failed step", { steps: [folder, missing] });
  const { log_id: operation } = await pin("run_plan", { steps: [folder, search], finally: [{ tool: "get_logs" }] });
  await pin("get_result", { operation });
  await pin("get_result: of a failure", { operation: failed.log_id });
  await pin("get_result: no such operation", { operation: "op_none" });
  await pin("list_operations", { changesOnly: true, limit: 2 });
}

async function runCommands(note, root, operation) {
  for (const [name, args] of Object.entries({
    "sceneward log": ["log", "--changes"],
    "sceneward log OPERATION": ["log", operation],
    "sceneward init": ["init", "--client", "none", "--dry-run"],
    "sceneward uninstall": ["uninstall", "--dry-run", "--purge"],
  })) {
    const { code, stdout } = await cli([...args, "--json", "--project", root]);
    note(name, { status: code, result: JSON.parse(stdout) });
  }
}
