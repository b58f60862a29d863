import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readText } from "../../../common/decode-text.ts";
import { check, Differs, Skipped } from "../check.ts";
import { scratchFolder } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import { type Scratch, scratchScene } from "../scratch.ts";
import { soon } from "../snippets.ts";

const searchPatienceMs = 10_000;
const searchPollMs = 250;

async function makeMaterial(scratch: Scratch, name: string): Promise<string> {
  const path = `${scratchFolder}/${name}.mat`;
  await scratch.call("create_asset", { path, type: "Material" });
  return path;
}

export const assetProbes: Probe[] = [
  {
    name: "material",
    belief: "A new material takes a colour, and is saved at once.",
    tools: ["create_asset", "set_properties"],
    async run(scratch) {
      const path = await makeMaterial(scratch, "Painted");
      await scratch.call("set_properties", { target: path, properties: { _Color: [1, 0.25, 0, 1] } });
      const isSaved = readText(join(scratch.app.folders.root, path)).includes("{r: 1, g: 0.25, b: 0, a: 1}");
      check("Its file has the colour", isSaved, true);
    },
  },
  {
    name: "material-stays-clean",
    belief: "A material that was saved and imported has no unsaved changes.",
    tools: ["create_asset", "run_tests", "build_player"],
    async run(scratch) {
      const path = await makeMaterial(scratch, "Clean");
      await scratch.call("import_assets", { paths: [path] });
      const isDirty = await scratch.code(`${soon}
        var material = AssetDatabase.LoadMainAssetAtPath("${path}");
        return await Soon(() => EditorUtility.IsDirty(material));`);
      check("It is dirty", isDirty, false);
    },
  },
  {
    name: "material-tables",
    belief: "A new material already stores each property of its shader.",
    tools: ["create_asset"],
    async run(scratch) {
      const path = await makeMaterial(scratch, "Tabled");
      const isFilled =
        await scratch.code(`var fresh = new Material(AssetDatabase.LoadAssetAtPath<Material>("${path}").shader);
        try { return new SerializedObject(fresh).FindProperty("m_SavedProperties.m_Colors").arraySize > 0; }
        finally { Object.DestroyImmediate(fresh); }`);
      check("It stores a colour", isFilled, true);
    },
  },
  {
    name: "primitive-material",
    belief: "A new primitive gets the material of the project's render pipeline.",
    tools: ["create_game_object"],
    async run(scratch) {
      if ((await scratch.code("UnityEngine.Rendering.GraphicsSettings.currentRenderPipeline != null")) !== true)
        throw new Skipped("The project uses the built-in pipeline.");
      const target = await scratch.make("Primitive", { primitive: "Cube" });
      const material = await scratch.read(target, "MeshRenderer", "m_Materials[0]");
      check("It is an asset of the project or a package", /^(Assets|Packages)\//.test(String(material)), true);
    },
  },
  {
    name: "pipeline-field",
    belief: "The setting for the render pipeline takes any script's object.",
    tools: ["set_properties"],
    async run(scratch) {
      const type =
        await scratch.code(`var settings = AssetDatabase.LoadMainAssetAtPath("ProjectSettings/GraphicsSettings.asset");
        return settings == null ? null : new SerializedObject(settings).FindProperty("m_CustomRenderPipeline")?.type;`);
      if (type === null) throw new Skipped("The project has no such setting.");
      check("Its type", type, "PPtr<MonoBehaviour>");
    },
  },
  {
    name: "files",
    belief: "Unity follows an asset that is moved, deleted and brought back.",
    tools: ["move_asset", "delete_assets", "revert"],
    async run(scratch) {
      const [from, to] = [await makeMaterial(scratch, "Moved"), `${scratchFolder}/Arrived.mat`];
      const target = await scratch.make("Dressed", { primitive: "Cube" });
      const usedMaterial = (): Promise<unknown> => scratch.read(target, "MeshRenderer", "m_Materials[0]");
      await scratch.edit("set_properties", { target, properties: { materials: [from] } });
      await scratch.call("move_asset", { from, to });
      check("The cube's material", await usedMaterial(), to);
      await scratch.save();
      await scratch.call("delete_assets", { paths: [to] });
      const operation = scratch.lastOperation;
      check("The deleted file exists", existsSync(join(scratch.app.folders.root, to)), false);
      check("The revert", await scratch.call("revert", { operation }), { notReverted: [] });
      await scratch.open(scratchScene);
      check("The cube's material after it", await usedMaterial(), to);
    },
  },
  {
    name: "search",
    belief: "Unity Search finds a new asset within ten seconds.",
    tools: ["unity_search"],
    async run(scratch) {
      const path = await makeMaterial(scratch, "Findable");
      const deadline = Date.now() + searchPatienceMs;
      for (;;) {
        const { source, hits } = await scratch.call("unity_search", { query: "Findable", providers: ["asset"] });
        if (source === "editor" && hits.some((hit) => hit.path === path)) return;
        if (Date.now() > deadline)
          throw source === "editor" ? new Differs("It was not found.") : new Skipped("Unity's index is not ready.");
        await sleep(searchPollMs);
      }
    },
  },
];
