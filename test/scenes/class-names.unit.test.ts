import { expect, test } from "vitest";
import { toolsOn } from "../formats/support.ts";
import { makeProject } from "../support/project.ts";
import { gameObject, yamlAsset } from "./fixtures.ts";

test("a component that is saved as Behaviour is found, shown and edited by its class", async () => {
  const flareLayer = "--- !u!124 &20\nBehaviour:\n  m_GameObject: {fileID: 10}\n  m_Enabled: 1\n";
  const scene = "Assets/Eye.prefab";
  const tools = toolsOn(makeProject(yamlAsset(scene, gameObject(10, "Eye", { components: [20] }), flareLayer)));
  expect(await tools.text("find_game_objects", { scene, components: ["FlareLayer"] })).toContain("Eye [FlareLayer]");
  expect((await tools.result("find_game_objects", { scene, components: ["Behaviour"] })).totalMatches).toBe(1);
  await tools.result("set_properties", { scene, target: "Eye::FlareLayer", properties: { m_Enabled: false } });
  expect((await tools.result("read_file", { path: scene })).content).toContain(flareLayer.replace(": 1\n", ": 0\n"));
});
