import { check, Skipped } from "../check.ts";
import { scratchFolder } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import { type Scratch, scratchScene } from "../scratch.ts";
import { makePrefab } from "./prefabs.ts";

const idTools = ["get_hierarchy", "find_game_objects", "create_game_object"];

/** As text, since it has 64 bits. It is "0" for an object that has none. */
function fileIdOf(scratch: Scratch, name: string): Promise<unknown> {
  return scratch.code(`GlobalObjectId.GetGlobalObjectIdSlow(GameObject.Find("${name}")).targetObjectId.ToString()`);
}

export const idProbes: Probe[] = [
  {
    name: "file-ids",
    belief: "The Editor and the files give an object the same id, also in nested prefabs and variants.",
    tools: idTools,
    async run(scratch) {
      const [inner, outer] = [await makePrefab(scratch, "Inner"), await makePrefab(scratch, "Outer")];
      await scratch.edit("create_game_object", { prefab: inner, parent: "Outer", scene: outer });
      const variant = `${scratchFolder}/Variant.prefab`;
      await scratch.call("create_prefab", { target: outer, path: variant });
      await scratch.make("Variant", { prefab: variant });
      await scratch.save();
      const everything = { scene: scratchScene, maxDepth: 10, limit: 500 };
      const open = await scratch.call("get_hierarchy", everything);
      check("Asking for ids has left the scene", open, { scenes: [{ dirty: false }] });
      await scratch.call("new_scene", { path: `${scratchFolder}/Elsewhere.unity`, empty: true });
      const closed = await scratch.call("get_hierarchy", everything);
      check("The answers came from", [open.source, closed.source], ["editor", "files"]);
      const others = open.nodes.filter(({ id }, index) => id !== closed.nodes[index]?.id).map(({ name }) => name);
      check("The objects with two ids", others, []);
    },
  },
  {
    name: "unsaved-ids",
    belief: "A new object has a file id before its scene is saved.",
    tools: idTools,
    async run(scratch) {
      await scratch.make("Unsaved");
      check("It has one", /^[1-9]/.test(String(await fileIdOf(scratch, "Unsaved"))), true);
    },
  },
  {
    name: "ids-outlast-saving",
    belief: "Saving leaves a new object's file id as it was.",
    tools: [...idTools, "save_scene"],
    async run(scratch) {
      await scratch.make("Saved");
      const before = await fileIdOf(scratch, "Saved");
      if (!/^[1-9]/.test(String(before))) throw new Skipped("It had none before it was saved.");
      await scratch.save();
      check("It is the same", (await fileIdOf(scratch, "Saved")) === before, true);
    },
  },
  {
    name: "untitled-ids",
    belief: "The objects of an untitled scene have no file id.",
    tools: idTools,
    async run(scratch) {
      // The scene is gone again within the same tick, so that a clean-up never has to ask whose it is.
      const hasId =
        await scratch.code(`var scene = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Additive);
        try { return GlobalObjectId.GetGlobalObjectIdSlow(scene.GetRootGameObjects()[0]).targetObjectId != 0; }
        finally { EditorSceneManager.CloseScene(scene, true); }`);
      check("An object has one", hasId, false);
    },
  },
  {
    name: "prefab-mode-ids",
    belief: "An object in Prefab Mode has the GUID of its prefab.",
    tools: ["open_prefab"],
    async run(scratch) {
      const path = await makePrefab(scratch, "Staged");
      await scratch.call("open_prefab", { path });
      const isSame = await scratch.code(`var root = PrefabStageUtility.GetCurrentPrefabStage().prefabContentsRoot;
        return GlobalObjectId.GetGlobalObjectIdSlow(root).assetGUID.ToString() == AssetDatabase.AssetPathToGUID("${path}");`);
      check("It is the same", isSame, true);
    },
  },
];
