import { spawnSync } from "node:child_process";
import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { makeProject, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, write } from "../support/project-engine.ts";

function killAfter(name, root, tool, args) {
  const program = join("test", "files", "killed-half-way.ts");
  spawnSync(process.execPath, ["--import", "tsx", program, root, name, tool, JSON.stringify(args)], {
    cwd: repositoryRoot,
  });
}

test("a revert that was cut half way is finished by the next, which blames nobody else", async () => {
  const root = makeProject();
  const before = projectBytes(root);
  const { plan, revert, has } = engineFor(root);
  const operation = await plan(write("Assets/X/a.txt"), write("Assets/X/b.txt"));
  killAfter("a.txt", root, "revert", { operation });
  expect([has("Assets/X/a.txt"), has("Assets/X")]).toEqual([false, true]);
  expect((await revert(operation)).notReverted).toEqual([]);
  expect(projectBytes(root)).toEqual(before);
});

test("a folder that a cut revert left without its .meta gets its own GUID and permissions back, not Unity's new ones", async () => {
  const meta = (digit) => `fileFormatVersion: 2\nguid: ${digit.repeat(32)}\n`;
  const root = makeProject({
    "Assets/Old.meta": meta("1"),
    "Assets/Old/a.txt": "a",
    "Assets/Old/a.txt.meta": meta("2"),
  });
  chmodSync(join(root, "Assets/Old"), 0o710);
  const [before, { mode }] = [projectBytes(root), statSync(join(root, "Assets/Old"))];
  const { plan, revert, has } = engineFor(root);
  const operation = await plan({ tool: "delete_assets", args: { paths: ["Assets/Old"] } });
  killAfter("Old", root, "revert", { operation });
  expect([has("Assets/Old"), has("Assets/Old.meta")]).toEqual([true, false]);
  writeFiles(root, { "Assets/Old.meta": meta("3") });
  expect((await revert(operation)).notReverted).toEqual([]);
  expect([projectBytes(root), statSync(join(root, "Assets/Old")).mode]).toEqual([before, mode]);
});
