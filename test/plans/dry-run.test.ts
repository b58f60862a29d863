/* A plan's dry run with an Editor, which can only preview a step against what it holds now. */
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../editor/suite.ts";
import { write } from "../support/project-engine.ts";
import { withTests } from "../support/with-tests.ts";

const step = (tool, args = {}) => ({ tool, args });
const set = (target, properties) => step("set_properties", { target, properties });
let project;
const dryRun = async (...steps) => (await project.result("run_plan", { steps, dryRun: true })).steps;

beforeAll(async () => {
  project = await openProject(withTests(), { allow: ["run_tests"] });
});
afterAll(() => project.close());

test("it states nothing that the earlier steps would make false", async () => {
  const steps = await dryRun(
    write("Assets/Potions/A.cs", "class A {}"),
    step("create_asset", { path: "Assets/Potions/Red.mat", type: "Material" }),
    set("Player", { mass: 2 }),
    set("Player", { mass: 3 }),
    set("Player", { tag: "NotYet" }),
    step("save_scene"),
    step("run_tests"),
  );
  expect(steps.flatMap(({ problem }) => problem ?? [])).toEqual([]);
  expect(steps.flatMap(({ changes }) => changes)).toEqual([
    "Create the folder Assets/Potions",
    "Create Assets/Potions/A.cs",
    "Create the Material Assets/Potions/Red.mat",
    expect.stringContaining("mass: 70 → 2"),
    expect.stringContaining("mass: 2 → 3"),
    "Save Assets/Scenes/Main.unity, if it has changes by then",
    "Run the matching EditMode tests",
  ]);
});

test.each([
  [step("delete_objects", { targets: ["Pickups"] }), set("First Coin", { points: 2 }), "deletes Pickups"],
  [step("open_scene", { path: "Menu" }), step("create_game_object"), "what the Editor has open"],
  [set("Player", { "position.x": 4 }), set("Player", { position: [1, 2, 3] }), "also sets position.x"],
])("after %j it does not guess", async (first, second, why) => {
  expect((await dryRun(first, second))[1]).toMatchObject({ changes: [], unchecked: expect.stringContaining(why) });
});

test("a listener's misspelled method gets the nearest name", async () => {
  const [{ problem }] = await dryRun(set("Big Coin", { onCollected: [{ target: "Player", method: "AdLife" }] }));
  expect(problem.message).toContain("Did you mean AddLife?");
});
