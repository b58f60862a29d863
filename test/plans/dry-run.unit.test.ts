/* What a plan's dry run foretells with no Editor, and how like steps are folded. */
import { expect, test } from "vitest";
import { copyExample, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, move, remove, write } from "../support/project-engine.ts";

const step = (tool, args, id) => ({ tool, args, id });
const set = (target, properties) => step("set_properties", { target, properties });
const script = (name, base, fields) =>
  write(`Assets/Potions/${name}.cs`, `public class ${name} : UnityEngine.${base} { ${fields} }`);

async function dryRun(...steps) {
  const game = engineFor(copyExample());
  const before = projectBytes(game.root);
  const { result, text, error } = await game.engine.call("run_plan", { steps, dryRun: true });
  expect(error).toBeUndefined();
  expect(projectBytes(game.root)).toEqual(before);
  return { ...game, text, steps: result.steps };
}

test("scripts, assets and ids of earlier steps are there for the later ones", async () => {
  const plan = [
    step("create_folder", { path: "Assets/Potions" }),
    script("PotionData", "ScriptableObject", "public int heal = 1;"),
    script("Potion", "MonoBehaviour", "public PotionData data; public int uses = 2;"),
    step("create_asset", { path: "Assets/Potions/Small.asset", type: "PotionData", properties: { heal: 5 } }, "small"),
    set({ fromStep: "small.path" }, { heal: 6 }),
    step("create_game_object", { name: "Flask" }, "flask"),
    step("add_component", { target: { fromStep: "flask.id" }, type: "Potion" }, "potion"),
    set({ fromStep: "potion.id" }, { uses: 3, data: { fromStep: "small.path" } }),
    set("Flask", { uses: 4 }),
    step("save_scene", {}),
  ];
  const { steps, text, plan: run } = await dryRun(...plan);
  expect(steps.flatMap(({ problem, unchecked, asThingsStand }) => problem ?? unchecked ?? asThingsStand ?? [])).toEqual(
    [],
  );
  expect(text.match(/Create the folder/g)).toHaveLength(1);
  expect(text).toContain("heal: 5 → 6");
  expect(steps[7].changes.join()).toContain("uses: 2 → 3");
  expect(steps[8].diffs[0].diff.match(/^[-+] .*/gm)).toEqual(["-  uses: 3", "+  uses: 4"]);
  await run(...plan);
});

test("a slip after steps that are foreseen is a failure", async () => {
  const { steps, text } = await dryRun(
    script("Potion", "MonoBehaviour", ""),
    step("add_component", { target: "Player", type: "Potoin" }),
  );
  expect(steps[1].problem).toMatchObject({ code: "TYPE_NOT_FOUND", next: expect.not.stringContaining("compile") });
  expect(text).toContain("It would fail.");
});

test("a diff is against what the earlier steps leave, or is left out", async () => {
  const [a, pickup] = ["Assets/a.txt", "Assets/Scripts/Pickup.cs"];
  const { steps } = await dryRun(
    write(a, "one\n"),
    write(a, "two\n"),
    remove(pickup),
    write(pickup),
    set("Player", { mass: 2 }),
  );
  expect(steps[1].changes).toEqual([`Replace ${a}`]);
  expect(steps[1].diffs[0].diff).toContain("-one\n+two");
  expect(steps[3]).toMatchObject({ changes: [], unchecked: `An earlier step changes ${pickup}.` });
  expect(steps[4].asThingsStand).toBe(true);
});

test("what a move would mend is no failure, and a read after it is not vouched for", async () => {
  const { steps } = await dryRun(
    move("Assets/Materials/Gold.mat", "Assets/Ore.mat"),
    set("Assets/Ore.mat", { _Metallic: 0 }),
    step("get_hierarchy", {}),
  );
  expect(steps.map(({ problem, unchecked }) => [problem, Boolean(unchecked)])).toEqual([
    [undefined, false],
    [undefined, true],
    [undefined, true],
  ]);
});

test("a rename is previewed with the script that an earlier step writes", async () => {
  const pickup = "Assets/Scripts/Pickup.cs";
  const code = engineFor(copyExample()).read(pickup).replaceAll("points", "worth");
  const { steps } = await dryRun(
    write(pickup, code),
    step("migrate_member", { script: "Pickup", from: "points", to: "worth" }),
  );
  expect(steps[1].problem).toBeUndefined();
  expect(steps[1].changes).toContain("Replace Assets/Prefabs/Coin.prefab");
});

test.each([
  ["compile", {}],
  ["import_assets", {}],
  ["clear_console", {}],
  ["set_play_mode", { mode: "play" }],
  ["run_tests", {}],
  ["add_packages", { packages: ["com.unity.ugui"] }],
])("the dry run of %s says that it can only fail with no Editor", async (tool, args) => {
  const { result } = await engineFor(copyExample()).engine.call(tool, { ...args, dryRun: true });
  expect(result.steps[0].problem?.code).toBe("NO_EDITOR");
});

test("thirty like steps fold, and the new ids stay", async () => {
  const plan = Array.from({ length: 30 }, (_, index) => step("create_game_object", { name: `Post ${index}` }));
  const { text, engine } = await dryRun(...plan);
  expect(text).toContain("2..30. create_game_object: 29 more like it");
  expect(text.split("\n").length).toBeLessThan(16);
  const ran = await engine.call("run_plan", { steps: plan });
  expect(ran.text.split("\n").length).toBeLessThan(7);
  for (const { result } of ran.result.steps) expect(ran.text).toContain(`#${result.id}`);
});

test("a revert's dry run gives a line to each thing that it would keep, and says when nothing is left", async () => {
  const { engine, plan, root } = engineFor(copyExample());
  const operation = await plan(write("Assets/a.txt"), write("Assets/b.txt"));
  const foretold = async () => (await engine.call("revert", { operation, dryRun: true })).text;
  writeFiles(root, { "Assets/a.txt": "mine", "Assets/b.txt": "mine" });
  expect((await foretold()).match(/^ {2}would keep Assets\/[ab]\.txt: .*$/gm)).toHaveLength(2);
  writeFiles(root, { "Assets/a.txt": "new", "Assets/b.txt": "new" });
  await engine.call("revert", { operation });
  expect(await foretold()).toContain("No change is foreseen.");
});

test("a plan asks once for a compile, and its revert's dry run leaves out the files that go", async () => {
  const { engine } = engineFor(copyExample());
  const steps = [script("A", "MonoBehaviour", "int secret;"), script("B", "MonoBehaviour", "")];
  const { text, operation } = await engine.call("run_plan", { steps });
  expect(text.match(/Call compile/g)).toHaveLength(1);
  const revert = await engine.call("revert", { operation, dryRun: true });
  expect(revert.text).toContain("Assets/Potions/A.cs");
  expect(revert.text).not.toContain("secret");
});
