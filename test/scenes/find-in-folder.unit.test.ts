import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toolsOn } from "../formats/support.ts";
import { copyExample, makeProject } from "../support/project.ts";
import { asset, behaviour, component, gameObject, yamlAsset } from "./fixtures.ts";

const prefab = (path) => yamlAsset(path, gameObject(10, "Crate"));
const crates = {
  ...prefab("Assets/Props/A.prefab"),
  ...prefab("Assets/Props/Old/B.prefab"),
  ...prefab("Assets/Props 2/C.prefab"),
};

test.each([{}, { everywhere: true }])("folder searches all below it, and nothing beside it: %o", async (more) => {
  const tools = toolsOn(makeProject(crates));
  const { objects, searched } = await tools.result("find_game_objects", { folder: "Assets/Props/", ...more });
  expect(objects.map(({ scene }) => scene)).toEqual(["Assets/Props/A.prefab", "Assets/Props/Old/B.prefab"]);
  expect(searched.files).toBe(2);
});

test("a folder that is not there, or comes with a scene, is an error and no empty answer", async () => {
  const tools = toolsOn(makeProject(crates));
  expect((await tools.error("find_game_objects", { folder: "Assets/Porps" })).code).toBe("ASSET_NOT_FOUND");
  expect((await tools.error("find_game_objects", { folder: "Assets/Props", scene: "A" })).code).toBe(
    "INVALID_ARGUMENT",
  );
});

test("a plan changes a folder's prefabs, and gives their instances in scenes no override", async () => {
  const root = copyExample();
  const read = (path) => readFileSync(join(root, path), "utf8");
  const scene = read("Assets/Scenes/Main.unity");
  await toolsOn(root).result("run_plan", {
    steps: [
      { id: "find", tool: "find_game_objects", args: { components: ["Pickup"], folder: "Assets/Prefabs" } },
      { tool: "set_properties", args: { targets: { fromStep: "find.objects[*].id" }, properties: { spinSpeed: 47 } } },
    ],
  });
  expect(read("Assets/Prefabs/Coin.prefab")).toContain("spinSpeed: 47");
  expect(read("Assets/Scenes/Main.unity")).toBe(scene);
});

test("a long list of components shows the one that was searched for", async () => {
  const scripts = Array.from({ length: 20 }, (_, at) => `Assets/Part${at}.cs`);
  const files = Object.assign(
    yamlAsset(
      "Assets/Player.prefab",
      gameObject(10, "Player", { components: [...scripts.keys(), 20].map((at) => 100 + at) }),
      ...scripts.map((script, at) => behaviour(script, 100 + at, 10)),
      component("Light", 120, 10),
    ),
    ...scripts.map((script) => asset(script)),
  );
  const tools = toolsOn(makeProject(files));
  const find = (type) => tools.text("find_game_objects", { scene: "Player.prefab", components: [type] });
  expect(await find("Light")).toMatch(/Player \[Light Part0 .* Part14 …5 more\]/);
  expect(await find("Part1")).toMatch(/Player \[Part0 Part1 .* Part15 …5 more\]/);
});
