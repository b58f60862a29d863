import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { cli } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";

const project = copyExample();
const log = async (...words) => (await cli(["log", ...words, "--project", project])).stdout;
const write = (path, content = "new") => ({ tool: "write_file", args: { path, content } });
let plan;

beforeAll(async () => {
  const engine = createEngine({ project, allow: ["write_file"] });
  const call = async (tool, args) => (await engine.call(tool, args)).operation;
  const edit = { tool: "set_properties", args: { target: "Player", properties: { lives: 5 } } };
  plan = await call("run_plan", { steps: [write("Assets/a.txt"), { ...write("Assets/b.txt"), id: "second" }, edit] });
  writeFiles(project, { "Assets/b.txt": "A person's" });
  await call("revert", { operation: plan });
  await call("execute_code", { code: "1 +\n1" });
  await call("write_file", { path: join("Packages", "manifest.json"), content: '{"dependencies": {}}' });
  await call("run_plan", { steps: [write("Assets/c.txt"), { tool: "delete_objects", args: { targets: ["Nobody"] } }] });
  await call("run_plan", { steps: [{ tool: "ping" }] });
  await call("write_file", { wrong: 1 });
  await call("create_folder", { path: "Assets/Dry", dryRun: true });
  await engine.close();
});

const columns = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.replace(plan, "PLAN").split("  ").slice(3, 5).join(": "));

test("each change has one line, with its target and what became of it", async () => {
  expect(columns((await log("--changes")).replaceAll(`revert ${plan}`, "revert it"))).toEqual([
    "run_plan write_file x2, set_properties: done, later partly reverted",
    "revert it: not wholly reverted",
    "execute_code 1 +\\n1: refused (APPROVAL_REQUIRED)",
    `write_file ${join("Packages", "manifest.json")}: approved, done`,
    "run_plan write_file, delete_objects: failed (STEP_FAILED), reverted",
  ]);
});

test("reads, dry runs and calls with wrong arguments are listed without --changes", async () => {
  expect(columns(await log("--limit", "3"))).toEqual([
    "run_plan ping: done",
    "write_file: failed (INVALID_ARGUMENT)",
    "create_folder Assets/Dry: dry run",
  ]);
});

test("a plan's detail has each step once, with its changes", async () => {
  const [steps, ...diffs] = (await log(plan)).split("\n\n");
  expect(
    steps
      .split("\n")
      .filter((line) => !line.includes(".meta"))
      .slice(1),
  ).toEqual([
    "  1 write_file Assets/a.txt",
    "    Created Assets/a.txt (reverted)",
    "  second write_file Assets/b.txt",
    "    Created Assets/b.txt",
    "  3 set_properties Player",
    "    Wrote Assets/Scenes/Main.unity (reverted)",
  ]);
  expect(diffs.join()).toContain("PlayerController lives: 3 → 5");
});
