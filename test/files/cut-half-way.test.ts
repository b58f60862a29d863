import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { makeProject } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, write } from "../support/project-engine.ts";

function killAfterRemoving(name, root, tool, args) {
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
  killAfterRemoving("a.txt", root, "revert", { operation });
  expect([has("Assets/X/a.txt"), has("Assets/X")]).toEqual([false, true]);
  expect((await revert(operation)).notReverted).toEqual([]);
  expect(projectBytes(root)).toEqual(before);
});
