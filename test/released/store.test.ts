import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { recorded, unpackProject, unpackStore } from "./recorded.ts";

const { files, editor } = recorded("stores");
const original = projectBytes(unpackProject("project"));
const complete = { complete: true, notReverted: [] };

async function open(name) {
  const root = unpackStore(name);
  const server = await startRest(root);
  onTestFinished(() => server.close());
  return { root, ...server };
}

test("the journal and the named log read as they were written", async () => {
  const { root, result } = await open("store-files");
  const { operations } = await result("list_operations", { changesOnly: true });
  expect(operations).toMatchObject(files.operations);
  expect(await result("get_result", { operation: files.plan })).toMatchObject({ result: files.planResult });
  expect((await result("get_log_by_name", { name: "playtest" })).entries).toEqual([{ level: 2 }, "ゲーム", 3.5]);
  expect(await result("append_log", { name: "playtest", entries: [4] })).toMatchObject({ totalEntries: 4 });

  const { entries, diffs } = JSON.parse((await cli(["log", files.plan, "--json", "--project", root])).stdout);
  expect(entries.map(({ tool }) => tool)).toEqual(
    expect.arrayContaining(["write_file", "move_asset", "delete_assets"]),
  );
  expect(diffs.find(({ path }) => path === "Assets/Scripts/Pickup.cs").diff).toContain("+// Rewritten");
});

test("a change that was made with a requestId is not made again", async () => {
  const { root, result } = await open("store-files");
  const before = projectBytes(root);
  expect(await result("run_plan", files.planArguments)).toMatchObject(files.planResult);
  expect(projectBytes(root)).toEqual(before);
});

test("the policy, the settings and a lasting approval still apply", async () => {
  const { root, call } = await open("store-files");
  expect((await call("delete_log", { name: "playtest" })).error.code).toBe("DENIED");
  expect((await call("write_file", { path: "ProjectSettings/a.txt", content: "" })).error.code).toBe("DENIED");
  // The policy asks for approval of both, and a person has said "always" to the second.
  expect((await call("overwrite_log", { name: "a", entries: [] })).error.code).toBe("APPROVAL_REQUIRED");
  expect((await call("append_log", { name: "a", entries: [1] })).status).toBe("success");

  const mcp = await connectMcp(root);
  onTestFinished(mcp.close);
  const listed = (await mcp.client.listTools()).tools.map(({ name }) => name);
  expect(listed).toEqual(expect.arrayContaining(Object.keys(recorded("tools"))));
});

test("a plan's writes, move and delete, and a snapshot, are reverted to the original bytes", async () => {
  const { root, result } = await open("store-files");
  const { "ProjectSettings/Sceneward.json": policy } = projectBytes(root);
  expect(await result("revert", { operation: files.snapshot, discard: true })).toMatchObject(complete);
  expect(await result("revert", { operation: files.plan })).toMatchObject(complete);
  expect(projectBytes(root)).toEqual({ ...original, "ProjectSettings/Sceneward.json": policy });
});

test("what the Editor wrote for a plan is reverted to the original bytes", async () => {
  const { root, result } = await open("store-editor");
  expect(readFileSync(join(root, "Assets/Scenes/Main.unity"), "utf8")).toContain("Door");
  expect(await result("revert", { operation: editor.plan })).toMatchObject(complete);
  expect(projectBytes(root)).toEqual(original);
});

test("a plan whose server was killed is reverted from the Editor's own notes", async () => {
  const { root, result } = await open("store-killed");
  expect(projectBytes(root)).not.toEqual(original);
  await result("cancel_operation", { operation: recorded("stores").killed.plan });
  expect(projectBytes(root)).toEqual(original);
});
