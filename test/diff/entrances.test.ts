import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { largeScene } from "../scenes/fixtures.ts";
import { cli, cliPath, connectMcp } from "../support/entrances.ts";
import { git } from "../support/git.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { editedExample, scene } from "./edited-example.ts";

test("an MCP client gets the diff, and the log shows a write by object", async () => {
  const root = editedExample();
  const { call, close } = await connectMcp(root);
  expect((await call("diff", { path: scene })).text).toContain("PlayerController speed: 4.5 → 6");
  const content = readFileSync(join(root, scene), "utf8").replace("lives: 3", "lives: 5");
  const [operation] = /op_[a-z]+/.exec((await call("write_file", { path: scene, content })).text);
  await close();
  expect((await cli(["log", operation, "--project", root])).stdout).toContain("PlayerController lives: 3 → 5");
});

test("two files need no project, and are not paged", async () => {
  const cwd = temporaryFolder();
  const old = largeScene(500, { roots: 5, breadth: 4 });
  writeFiles(cwd, { "a.unity": old, "b.unity": old.replaceAll("m_Layer: 0", "m_Layer: 2") });
  const files = ["diff", "--before", "a.unity", "--after", "b.unity"];
  const [file] = JSON.parse((await cli([...files, "--json"], { cwd })).stdout).files;
  expect(file.changes).toHaveLength(500);
  expect(file.changes[0]).toMatchObject({ kind: "changed", object: "Rock 0", property: "m_Layer", old: "0", new: "2" });
  expect((await cli([...files, "--format", "markdown"], { cwd })).stdout).toContain(
    "| `Rock 0` | `m_Layer` | `0` | `2` |",
  );
  const missing = await cli(["diff", "--before", "a.unity", "--after", "c.unity"], { cwd });
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("c.unity can't be read")]);
});

test.skipIf(process.platform === "win32")(
  "Git shows scenes through the diff driver, renames and deletions included",
  () => {
    const repository = temporaryFolder();
    const root = editedExample(copyExample(join(repository, "-game")), repository);
    writeFiles(repository, { ".gitattributes": "*.unity diff=sceneward\n*.prefab diff=sceneward\n" });
    git(repository, "config", "diff.sceneward.command", `"${process.execPath}" "${cliPath}" diff-driver --`);
    git(root, "mv", "Assets/Prefabs/Coin.prefab", "Assets/Prefabs/Penny.prefab");
    git(root, "rm", "--quiet", "Assets/Scenes/Menu.unity");
    const shown = git(root, "diff", "HEAD");
    expect(shown).toContain("-game/Assets/Scenes/Main.unity: 8 changes\n");
    expect(shown).toContain("PlayerController speed: 4.5 → 6");
    expect(shown).toContain("Penny.prefab: moved from -game/Assets/Prefabs/Coin.prefab, 1 change\n");
    expect(shown).toContain("-game/Assets/Scenes/Menu.unity: deleted\n");
  },
);
