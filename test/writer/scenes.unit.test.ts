import { expect, test } from "vitest";
import { projectBytes } from "../support/project-bytes.ts";
import { main, openExample } from "./support.ts";

const menu = "Assets/Scenes/Menu.unity";

test("with no Editor, a plan opens a scene, edits it and saves it", async () => {
  const { result, call, read, root } = openExample();
  const before = projectBytes(root);
  const [{ path: target }] = (await result("find_game_objects", { scene: "Menu" })).objects;
  const steps = [
    { tool: "open_scene", args: { path: "Menu" } },
    { tool: "set_properties", args: { target, properties: { name: "Renamed" } } },
    { tool: "save_scene" },
  ];
  const activeScene = async () => (await result("save_scene", {})).scene;
  expect((await call("run_plan", { steps, dryRun: true })).text).toContain(`"Renamed" in ${menu}`);
  expect(await activeScene()).toBe(main);

  const { operation, status } = await call("run_plan", { steps });
  expect(status).toBe("success");
  expect({ ...projectBytes(root), [menu]: "" }).toEqual({ ...before, [menu]: "" });
  expect(read(menu)).toContain("m_Name: Renamed");
  expect(await activeScene()).toBe(menu);

  expect(await result("revert", { operation })).toMatchObject({ complete: true });
  expect(projectBytes(root)).toEqual(before);
  expect(await activeScene()).toBe(main);
});

test("several scenes can be chosen, and one that isn't there can't", async () => {
  const { result } = openExample();
  const open = async (tool, args) => (await result(tool, args)).open.map(({ path }) => path);
  expect(await open("open_scene", { path: "Menu", additive: true })).toEqual([main, menu]);
  expect(await open("set_active_scene", { scene: "Menu" })).toEqual([menu, main]);
  expect(await open("close_scene", { scene: "Main" })).toEqual([menu]);
  await expect(result("close_scene", { scene: "Main" })).rejects.toMatchObject({ code: "SCENE_NOT_OPEN" });
  await expect(result("open_scene", { path: "Nowhere" })).rejects.toMatchObject({ code: "ASSET_NOT_FOUND" });
  await expect(result("save_scene", { scene: "Nowhere" })).rejects.toMatchObject({ code: "ASSET_NOT_FOUND" });
});
