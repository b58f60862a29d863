import { addressOf } from "../../backends/asset-names.ts";
import { defineRead } from "../../backends/context.ts";
import { filesWithId } from "../../project/scene/scope.ts";
import { parseObjectRef } from "../../scene/object-ref.ts";
import { editCommand } from "./edit-command.ts";

export const editObjects = editCommand("edit_objects");

/** For each target, the scene or prefab that its id or path shows it to be in, and else "". */
export const findFilesOfTargets = defineRead({
  name: "find_files_of_targets",
  async run(targets: string[], context) {
    const index = await context.assets();
    const files: string[] = [];
    for (const target of targets.map((text) => parseObjectRef(text))) {
      const [home, other] = target.id ? filesWithId(index, target.id) : [];
      files.push(home && !other ? home.path : (await addressOf({ scene: "", target }, context)).scene);
    }
    return files;
  },
});
