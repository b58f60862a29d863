import { join } from "node:path";
import { readText } from "../../../common/decode-text.ts";
import { check } from "../check.ts";
import { scratchFolder } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import type { Scratch } from "../scratch.ts";
import { nudge, soon } from "../snippets.ts";

/** Makes a prefab with one child, called Part, and leaves an instance of it in the scratch scene. */
export async function makePrefab(scratch: Scratch, name: string): Promise<string> {
  const path = `${scratchFolder}/${name}.prefab`;
  const target = await scratch.make(name);
  await scratch.make("Part", { parent: target });
  await scratch.edit("create_prefab", { target, path });
  return path;
}

export const prefabProbes: Probe[] = [
  {
    name: "prefab",
    belief: "A prefab is made, and an instance's overrides are listed, applied and reverted.",
    tools: ["create_prefab", "list_overrides", "apply_overrides", "revert_overrides"],
    async run(scratch) {
      const path = await makePrefab(scratch, "Crate");
      const target = "Crate/Part";
      const overrides = async (): Promise<unknown[]> => (await scratch.call("list_overrides", { target })).overrides;
      await scratch.edit("set_properties", { target, properties: { "position.x": 4 } });
      check("The overrides", await overrides(), [{ kind: "property" }]);
      await scratch.edit("apply_overrides", { target });
      check("The prefab's x", await scratch.read("Part", "Transform", "m_LocalPosition.x", path), "4");
      await scratch.edit("set_properties", { target, properties: { "position.x": 7 } });
      await scratch.edit("revert_overrides", { target });
      check("The overrides that are left", await overrides(), []);
      check("The instance's x", await scratch.read(target, "Transform", "m_LocalPosition.x"), "4");
    },
  },
  {
    name: "closed-prefab",
    belief: "An object is copied inside a prefab that is not open, and instances follow.",
    tools: ["duplicate_object"],
    async run(scratch) {
      const path = await makePrefab(scratch, "Barrel");
      await scratch.edit("duplicate_object", { target: "Part", name: "Hoop", scene: path });
      check("The prefab", await scratch.outline({ scene: path }), ["Barrel", "-Part", "-Hoop"]);
      check("Its instance", await scratch.outline({ root: "Barrel" }), ["Barrel", "-Part", "-Hoop"]);
      check("A stray copy is in the scene", (await scratch.outline()).includes("Hoop"), false);
    },
  },
  {
    name: "prefab-mode",
    belief: "An edit in Prefab Mode reaches the file, and leaves nothing unsaved.",
    tools: ["open_prefab", "close_prefab"],
    async run(scratch) {
      const path = await makePrefab(scratch, "Lamp");
      await scratch.call("open_prefab", { path });
      await scratch.edit("create_game_object", { name: "Bulb", parent: "Lamp", scene: path });
      check("The file has it", readText(join(scratch.app.folders.root, path)).includes("Bulb"), true);
      check("Leaving Prefab Mode", await scratch.call("close_prefab"), { path, settled: [] });
    },
  },
  {
    name: "prefab-auto-save",
    belief: "Prefab Mode saves by itself, as it does with Auto Save on.",
    tools: ["close_prefab"],
    async run(scratch) {
      await scratch.call("open_prefab", { path: await makePrefab(scratch, "Stool") });
      const isSaved = await scratch.code(`${soon}
        ${nudge}
        var root = PrefabStageUtility.GetCurrentPrefabStage().prefabContentsRoot;
        Nudge(root.transform.GetChild(0).gameObject);
        return await Soon(() => !root.scene.isDirty);`);
      check("It was saved", isSaved, true);
    },
  },
];
