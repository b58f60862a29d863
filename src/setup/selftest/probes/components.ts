import { hasCode } from "../../../common/errors.ts";
import { check, Skipped } from "../check.ts";
import type { Probe } from "../probe.ts";
import { type Scratch, scratchScene } from "../scratch.ts";
import { needScripts } from "../scratch-scripts.ts";

/** A project can turn off the module that holds a built-in component. */
async function addBuiltIn(scratch: Scratch, target: string, type: string): Promise<void> {
  await scratch.edit("add_component", { target, type }).catch((error) => {
    throw hasCode(error, "TYPE_NOT_FOUND") ? new Skipped(`The project has no ${type}.`) : error;
  });
}

function revertProbe(name: string, type: string, belief: string): Probe {
  return {
    name,
    belief,
    tools: ["revert", "add_component"],
    async run(scratch) {
      // With another operation's edit unsaved, the revert can't simply read the scene again.
      const target = await scratch.make(`With ${type}`);
      await addBuiltIn(scratch, target, type);
      check("The revert", await scratch.call("revert", { operation: scratch.lastOperation }), { notReverted: [] });
      check("What is left", (await scratch.call("inspect", { target })).objects, [
        { type: "GameObject" },
        { type: "Transform" },
      ]);
    },
  };
}

export const componentProbes: Probe[] = [
  revertProbe("rect-transform", "Canvas", "Taking a UI component back gives the object its Transform again."),
  revertProbe("particle-system", "ParticleSystem", "Taking a ParticleSystem back leaves nothing of it behind."),
  {
    name: "own-edit-in-ui-scene",
    belief: "What a canvas does when its scene opens is not taken for a person's edit.",
    tools: ["save_scene", "open_scene"],
    async run(scratch) {
      await addBuiltIn(scratch, await scratch.make("Overlay"), "Canvas");
      await scratch.edit("set_properties", { target: "Overlay", component: "Canvas", properties: { m_RenderMode: 0 } });
      await scratch.save();
      await scratch.open(scratchScene);
      await scratch.make("Caption", { parent: "Overlay" });
      check("The scene", await scratch.outline({ root: "Overlay" }), ["Overlay", "-Caption"]);
      check("The save", (await scratch.failure("save_scene", { scene: scratchScene }))?.code ?? "saved", "saved");
    },
  },
];

export const scriptedComponentProbes: Probe[] = [
  {
    name: "managed-reference",
    belief: "A SerializeReference field is set, and a dry run of that changes nothing.",
    tools: ["set_properties"],
    async run(scratch) {
      await needScripts(scratch);
      const target = await scratch.make("Managed");
      await scratch.edit("add_component", { target, type: "SelfTestCounter" });
      const change = { target, properties: { load: { $type: "SelfTestLoad", weight: 5 } } };
      const weight = (): Promise<unknown> => scratch.read(target, "SelfTestCounter", "load.weight");
      await scratch.edit("set_properties", { ...change, dryRun: true });
      check("Its value after the dry run", await weight(), "1");
      await scratch.edit("set_properties", change);
      check("Its value", await weight(), "5");
    },
  },
];
