import { readdirSync } from "node:fs";
import { join } from "node:path";
import { check } from "../check.ts";
import { editorOf, scratchFolder } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import { type Scratch, scratchScene } from "../scratch.ts";

async function openScenes({ app }: Scratch): Promise<string[]> {
  const { scenes } = await editorOf(app);
  return scenes.map(({ path, active, dirty }) => `${path}${active ? " active" : ""}${dirty ? " dirty" : ""}`);
}

export const editProbes: Probe[] = [
  {
    name: "edit",
    belief: "Objects are made, changed, moved, copied and deleted, and a save keeps that.",
    tools: [
      ...["create_game_object", "add_component", "set_properties"],
      ...["move_object", "duplicate_object", "delete_objects"],
    ],
    async run(scratch) {
      const shelf = await scratch.make("Shelf", { position: [10, 0, 0] });
      const jar = await scratch.make("Jar", { position: [11, 0, 0] });
      await scratch.make("Crumb", { parent: shelf });
      await scratch.edit("add_component", { target: jar, type: "Light", properties: { range: 2.5 } });
      await scratch.edit("set_properties", { target: jar, properties: { "position.y": 5 } });
      await scratch.edit("move_object", { target: jar, parent: shelf });
      await scratch.edit("duplicate_object", { target: jar, name: "Pot" });
      await scratch.edit("delete_objects", { targets: ["Shelf/Crumb"] });
      await scratch.save();
      await scratch.open(scratchScene);
      check("The hierarchy", await scratch.outline({ root: "Shelf" }), ["Shelf", "-Jar", "-Pot"]);
      check("The copy's range", await scratch.read("Shelf/Pot", "Light", "m_Range"), "2.5");
      check("Its x", await scratch.read("Shelf/Jar", "Transform", "m_LocalPosition.x"), "1");
      check("Its y", await scratch.read("Shelf/Jar", "Transform", "m_LocalPosition.y"), "5");
    },
  },
  {
    name: "scenes",
    belief: "A new scene is edited, saved, closed and opened again.",
    tools: ["new_scene", "open_scene", "close_scene", "set_active_scene", "save_scene"],
    async run(scratch) {
      const cave = `${scratchFolder}/洞窟 1.unity`;
      await scratch.save();
      await scratch.call("new_scene", { path: cave, additive: true, empty: true });
      check("What is open", await openScenes(scratch), [scratchScene, `${cave} active`]);
      await scratch.edit("create_game_object", { name: "Bat", scene: cave });
      check("The save", await scratch.call("save_scene"), { saved: [cave] });
      await scratch.call("set_active_scene", { scene: scratchScene });
      await scratch.call("close_scene", { scene: cave });
      check("What is open after closing", await openScenes(scratch), [`${scratchScene} active`]);
      await scratch.call("open_scene", { path: cave, additive: true });
      check("Its objects", await scratch.call("get_hierarchy", { scene: cave }), {
        source: "editor",
        nodes: [{ name: "Bat" }],
      });
    },
  },
  {
    name: "revert",
    belief: "A revert of the only edit leaves the scene clean, and keeps a copy of it.",
    tools: ["revert", "run_plan"],
    async run(scratch) {
      await scratch.save();
      await scratch.make("Regretted");
      const { complete, recovery } = await scratch.call("revert", { operation: scratch.lastOperation });
      check("It is complete", complete, true);
      check("The object is left", (await scratch.outline()).includes("Regretted"), false);
      check("What is open", await openScenes(scratch), [`${scratchScene} active`]);
      const copies = recovery && readdirSync(join(scratch.app.folders.root, recovery, scratchFolder));
      check("The copies", copies, ["SelfTest.unity"]);
    },
  },
  {
    name: "plan",
    belief: "A plan that fails takes back its own edits, and no others.",
    tools: ["run_plan"],
    async run(scratch) {
      const target = await scratch.make("Planned", { position: [1, 0, 0] });
      const steps = [
        { tool: "set_properties", args: { target, properties: { "position.x": 9 } } },
        { tool: "create_game_object", args: { name: "Half planned", parent: target } },
        { tool: "set_properties", args: { target, properties: { noSuchProperty: 1 } } },
      ];
      const error = await scratch.failure("run_plan", { steps });
      check("It failed at its last step", error?.message.includes("noSuchProperty"), true);
      check("The hierarchy", await scratch.outline({ root: target }), ["Planned"]);
      check("Its x", await scratch.read(target, "Transform", "m_LocalPosition.x"), "1");
    },
  },
];
