import { describe, expect, test } from "vitest";
import { copyCase, hasCases } from "../support/shared-data.ts";
import { searchProject } from "./search-project.ts";
import { toolIn } from "./support.ts";

const finder = () => toolIn(searchProject(), "find_game_objects");
const names = ({ result }) => result.objects.map(({ name }) => name).sort();

test.each([
  [{ components: ["Sword"] }, ["Blade", "Chest", "Replica"]],
  [{ components: ["Props.Sword"] }, ["Replica"]],
  [{ components: ["Nowhere.Sword"] }, []],
  [{ components: ["game.item"] }, ["Blade", "Chest"]],
  [{ components: ["IUsable", "Collider"] }, ["Blade"]],
  [{ components: ["NetworkBehaviour"] }, ["Hero"]],
  [{ components: ["MonoBehaviour"] }, ["Blade", "Chest", "Hero", "Replica"]],
  [{ components: ["Item"], where: ["mass>2.5"] }, ["Chest"]],
  [{ where: ["mass >= 2.5", "mass!=7"] }, ["Blade", "Chest"]],
  [{ where: ["rarity=Rare"] }, ["Blade"]],
  [{ where: ["BoxCollider.isTrigger=true"] }, ["Blade"]],
  [{ where: ["weapon=Blade", "bag[0]=null", "bag.size=2", "title~oo"] }, ["Hero"]],
])("%j", async (args, expected) => {
  expect(names(await finder()(args))).toEqual(expected);
});

test("chosen properties come with each match, overrides applied", async () => {
  const answer = await finder()({ components: ["Item"], properties: ["mass", "position", "colour"] });
  const masses = answer.result.objects.map(({ name, properties }) => [name, properties.mass]);
  expect(Object.fromEntries(masses)).toEqual({ Blade: "2.5", Chest: "4" });
  expect(answer.text).toContain("mass: 2.5, position: {x: 0, y: 0, z: 0}");
  expect(answer.result.warnings).toEqual(["2 objects have no saved colour."]);
});

test("a search says what it may have missed", async () => {
  const find = finder();
  expect((await find({ components: ["Nowhere.Sword"] })).text).toMatch(
    /Near it: (Game|Props)\.Sword, (Game|Props)\.Sword/,
  );
  expect((await find({ components: ["Selectable"] })).text).toContain(
    "1 component has base classes that files don't show",
  );
  expect((await find({ components: ["Rigidbody"] })).result.warnings).toEqual([]);
});

test.each(["mass", "mass>heavy", "=1"])("%s is refused as a condition", async (condition) => {
  expect((await finder()({ where: [condition] })).error.code).toBe("INVALID_ARGUMENT");
});

describe.skipIf(!hasCases)("known cases", () => {
  test("namespace-ignored", async () => {
    const find = toolIn(copyCase("namespace-ignored"), "find_game_objects");
    expect(names(await find({ components: ["North.Twin"] }))).toEqual(["N"]);
    expect(names(await find({ components: ["Nowhere.Twin"] }))).toEqual([]);
  });

  test("unnamed-components", async () => {
    const find = toolIn(copyCase("unnamed-components"), "find_game_objects");
    for (const name of ["UIDocument", "Text"]) expect((await find({ components: [name] })).result.totalMatches).toBe(1);
    expect((await find({ components: ["NetworkObject"] })).text).toContain("1 component has no known name");
  });
});
