import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterEach, expect, test } from "vitest";
import { reportMarkdown } from "../../src/features/diff/markdown.ts";
import { createEngine, requireApproval } from "../../src/library/index.ts";
import { asset, gameObject, largeScene, unityYaml } from "../scenes/fixtures.ts";
import { commitAll, git } from "../support/git.ts";
import { copyExample, makeProject, temporaryFolder, writeFiles } from "../support/project.ts";
import { editedExample, editFile, scene } from "./edited-example.ts";

const engines = [];
function engineFor(project, options) {
  engines.push(createEngine({ project, ...options }));
  return engines.at(-1);
}
afterEach(() => Promise.all(engines.splice(0).map((engine) => engine.close())));

const withoutIds = (text) => text.replace(/ #[a-z]{11}/g, "");
const statuses = ({ result }) => result.files.map(({ path, status }) => `${status} ${path}`);

test("from HEAD to the disk, by object, with what a prefab reaches", async () => {
  const engine = engineFor(editedExample());
  const { text, result } = await engine.call("diff");
  expect(withoutIds(text)).toMatchInlineSnapshot(`
    "HEAD → disk: 4 files, 1 object added, 1 object deleted, 1 renamed, 8 values changed.
    Assets/Prefabs/Coin.prefab: 1 change
      It has instances in Assets/Prefabs/Big Coin.prefab, Assets/Prefabs/Chest.prefab, Assets/Scenes/Main.unity, Assets/Scenes/Menu.unity.
      It is referred to in Assets/Settings/Game Settings.asset.
      Coin/Glow
        Light m_Range: 2 → 3.5
    Assets/Scenes/Main.unity: 8 changes
      - Pause Menu [Transform]
      Directional Light
        Light m_Color.r: 1 → 0.4, .g: 0.95686275 → 0.55, .b: 0.8392157 → 1
      Player
        PlayerController speed: 4.5 → 6
      Player/Right Hand
        renamed: Hand → Right Hand
      + Player/Right Hand/Torch [Transform, Light]
          Light: m_Color (1, 0.5, 0.1, 1), m_Range 6
      Treasure Chest/Prize
        Pickup points (override): 25 → 100
    Assets/Materials/Gold.mat: 2 changes
      Gold
        _Color.g: 0.78 → 0.62, .b: 0.2 → 0.45
    Assets/Scripts/Pickup.cs: modified"
  `);
  const speed = result.files.flatMap(({ changes }) => changes).find(({ property }) => property === "speed");
  expect(speed).toMatchObject({
    kind: "changed",
    object: "Player",
    component: "PlayerController",
    old: "4.5",
    new: "6",
  });
  expect((await engine.call("inspect", { target: speed.id })).text).toContain("speed: 6");
});

test("between two commits of a project in a subfolder, with the names of that time", async () => {
  const repository = temporaryFolder();
  const root = editedExample(copyExample(join(repository, "game")), repository);
  const engine = engineFor(root);
  const onDisk = (await engine.call("diff", { path: scene })).result.files;
  commitAll(repository);
  for (const gone of ["Scripts", "Prefabs"]) rmSync(join(root, "Assets", gone), { recursive: true });
  expect((await engine.call("diff", { from: "HEAD~1", to: "HEAD", path: scene })).result.files).toEqual(onDisk);
});

test("a moved asset is one file, and a .meta that follows its asset is not listed", async () => {
  const root = copyExample();
  commitAll(root);
  const engine = engineFor(root);
  git(root, "rm", "--cached", "Assets/Scripts/Pickup.cs");
  expect((await engine.call("diff")).text).toBe("HEAD → disk: no file differs.\nOnly saved files are compared.");
  for (const ending of ["", ".meta"]) {
    renameSync(join(root, `Assets/Materials/Gold.mat${ending}`), join(root, `Assets/Gold.mat${ending}`));
    rmSync(join(root, `Assets/Scenes/Menu.unity${ending}`));
  }
  writeFiles(root, asset("Assets/New.prefab", unityYaml(gameObject(1, "New"))));
  editFile(root, "Assets/Prefabs/Coin.prefab.meta", [/guid: \w+/, `guid: ${"1".repeat(32)}`]);
  const answer = await engine.call("diff");
  expect(statuses(answer)).toEqual([
    "moved Assets/Gold.mat",
    "modified Assets/Prefabs/Coin.prefab.meta",
    "deleted Assets/Scenes/Menu.unity",
    "added Assets/New.prefab",
  ]);
  expect(answer.text).toContain("Assets/Gold.mat: moved from Assets/Materials/Gold.mat\n");
  expect(answer.text).toMatch(/guid: \w{32} → 1{32}/);
  expect(statuses(await engine.call("diff", { path: "assets\\scenes\\menu.unity" }))).toEqual([
    "deleted Assets/Scenes/Menu.unity",
  ]);
});

test("other files get a line diff on request", async () => {
  const { text } = await engineFor(editedExample()).call("diff", { path: "Pickup.cs", text: true });
  expect(text).toContain("\n+// Worth more at night.\n");
});

test("bad arguments and a missing repository are refused with their cause", async () => {
  const engine = engineFor(editedExample());
  const codeOf = async (args) => (await engine.call("diff", args)).error?.code;
  expect(await codeOf({ from: "--output=x" })).toBe("REVISION_NOT_FOUND");
  expect(await codeOf({ path: "Assets/Nothing" })).toBe("ASSET_NOT_FOUND");
  expect(await codeOf({ before: scene })).toBe("INVALID_ARGUMENT");
  expect(await codeOf({ from: "HEAD", operation: "op_x" })).toBe("INVALID_ARGUMENT");
  expect(await codeOf({ operation: "op_x" })).toBe("OPERATION_NOT_FOUND");
  expect(await codeOf({ before: scene, after: "../elsewhere.unity" })).toBe("ASSET_NOT_FOUND");
  expect((await engineFor(copyExample()).call("diff")).error.code).toBe("NO_REPOSITORY");
});

test("pages stay under 4,000 tokens, start with a summary, and hold every change once", async () => {
  const big = largeScene(600, { roots: 5, breadth: 4 });
  const paths = Array.from({ length: 150 }, (_, at) => `Assets/Levels/Level ${at}.unity`);
  const small = unityYaml(gameObject(1, "Rock"));
  const root = makeProject(Object.assign(asset("Assets/Big.unity", big), ...paths.map((path) => asset(path, small))));
  commitAll(root);
  for (const path of ["Assets/Big.unity", ...paths]) editFile(root, path, [/m_Layer: 0/g, "m_Layer: 3"]);
  const engine = engineFor(root);
  const seen = [];
  let cursor;
  do {
    const { text, result } = await engine.call("diff", { cursor });
    expect(text).toMatch(/^HEAD → disk: 151 files, 750 values changed\./);
    expect(countTokens(text)).toBeLessThan(4000);
    if (!cursor) expect(text).toContain("\n  Assets/Levels/Level 1.unity: 1 change\n");
    seen.push(...result.files.flatMap(({ path, changes }) => changes.map(({ fileId }) => `${path} ${fileId}`)));
    cursor = result.nextCursor;
  } while (cursor);
  expect([seen.length, new Set(seen).size]).toEqual([750, 750]);

  const { nextCursor } = (await engine.call("diff")).result;
  writeFiles(root, { [paths[0]]: small });
  expect((await engine.call("diff", { cursor: nextCursor })).error.message).toContain("has changed");
}, 60_000);

test("an operation, its dry run and the dry run of its revert all speak of objects", async () => {
  const root = copyExample();
  const engine = engineFor(root);
  const write = { path: scene, content: readFileSync(join(root, scene), "utf8").replace("speed: 4.5", "speed: 9") };
  const dryRun = await engine.call("write_file", { ...write, dryRun: true });
  expect(dryRun.text).toContain("PlayerController speed: 4.5 → 9");
  expect(dryRun.result.steps[0].diffs[0].diff).toContain("\n+  speed: 9\n");
  const { operation } = await engine.call("write_file", write);
  expect((await engine.call("revert", { operation, dryRun: true })).text).toContain("PlayerController speed: 9 → 4.5");
  editFile(root, scene, ["lives: 3", "lives: 1"]);
  const { files } = (await engine.call("diff", { operation })).result;
  expect(files).toMatchObject([
    { path: scene, changes: [{ object: "Player", property: "speed", old: "4.5", new: "9" }] },
  ]);

  const moved = await engine.call("move_asset", { from: "Assets/Materials/Gold.mat", to: "Assets/Gold.mat" });
  expect(statuses(await engine.call("diff", { operation: moved.operation }))).toEqual(["moved Assets/Gold.mat"]);
});

test("markdown keeps names as text, and fits a pull request's comment", async () => {
  const root = editedExample();
  editFile(root, scene, ["m_Name: Ground", 'm_Name: "a|b `c` <img src=x> @team\\n# d"']);
  const engine = engineFor(root);
  const markdown = reportMarkdown((await engine.call("diff", { full: true })).result);
  expect(markdown).toContain("| `Player` | `PlayerController` `speed` | `4.5` | `6` |");
  expect(markdown).toContain("<code>a&#124;b &#96;c&#96; &#60;img src=x&#62; &#64;team↵# d</code>");

  writeFiles(root, asset("Assets/Big.unity", largeScene(3000, { roots: 5, breadth: 4 })));
  const long = reportMarkdown((await engine.call("diff", { full: true })).result);
  expect(long.length).toBeLessThan(65_536);
  expect(long).toMatch(/\d+ more changes did not fit/);
});

test("a person who is asked to approve a write, or a plan, sees its changes by object", async () => {
  const root = copyExample();
  const questions = [];
  const approve = async ({ changes }) => (questions.push(changes) === 1 ? "no" : "once");
  const engine = engineFor(root, { rules: [requireApproval({ tools: ["write_file"] })], approve });
  const args = { path: scene, content: readFileSync(join(root, scene), "utf8").replace("speed: 4.5", "speed: 9") };
  expect((await engine.call("write_file", args)).error.code).toBe("DENIED");
  expect((await engine.call("run_plan", { steps: [{ tool: "write_file", args }] })).status).toBe("success");
  const shown = `Replace ${scene}\n${scene}:\nPlayer\n  PlayerController speed: 4.5 → 9`;
  expect(questions.map(withoutIds)).toEqual([shown, shown]);
});
