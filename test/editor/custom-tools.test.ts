import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { openProject } from "./suite.ts";

const sample = readFileSync(join(repositoryRoot, "examples/custom-tool/PlaceRowTool.cs"), "utf8");
let project;

beforeAll(async () => {
  project = await openProject();
});

afterAll(() => project?.close());

test("the sample is a tool after a compile, and its row is there after saving and reopening", async () => {
  const { result, call } = project;
  await result("open_scene", { path: "Assets/Scenes/Main.unity" });
  await result("write_file", { path: "Assets/Editor/PlaceRowTool.cs", content: sample });
  expect((await result("compile")).success).toBe(true);

  const row = { prefab: "Assets/Prefabs/Coin.prefab", parent: "Ground", step: [0, 0, 2] };
  expect((await call("place_row", { ...row, count: 0 })).error.message).toContain("count must be from 1 to 100");
  const { value } = await result("place_row", row);
  expect(value.placed).toHaveLength(3);
  await result("save_scene");
  await result("open_scene", { path: "Assets/Scenes/Menu.unity" });
  await result("open_scene", { path: "Assets/Scenes/Main.unity" });

  const { nodes } = await result("get_hierarchy", { maxDepth: 1 });
  const ground = nodes.findIndex(({ name }) => name === "Ground");
  const coins = nodes.slice(ground + 1, ground + 4);
  expect(coins).toMatchObject(Array(3).fill({ name: "Coin", depth: 1 }));
  const last = await result("inspect", {
    target: `#${coins[2].id}`,
    component: "Transform",
    property: "m_LocalPosition.z",
  });
  expect(last.objects).toMatchObject([{ properties: [{ value: "4" }] }]);
});

test("the manual shows the sample as it is", () => {
  const manual = readFileSync(join(repositoryRoot, "docs/custom-tools.md"), "utf8");
  expect(manual).toContain(sample.slice(sample.indexOf("[ToolDescription"), sample.indexOf("    public object Run")));
});
