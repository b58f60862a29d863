import { addressOf, scenePathOf } from "../../backends/asset-names.ts";
import { defineChange, defineRead, type ProjectContext } from "../../backends/context.ts";
import { admitImplicitSave } from "../../backends/implicit-save.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { readAbout } from "../../backends/scope.ts";
import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { parseObjectRef } from "../../scene/object-ref.ts";
import { parsePropertyPath } from "../../scene/property-path.ts";
import type { OverrideChoice } from "../../scene/scene-edit.ts";
import { editCommand } from "../objects/edit-command.ts";
import { hazardOfUnsaved, type UnsavedChoice } from "../scenes/unsaved.ts";

/** Says what becomes of the prefab that is open, whose unsaved changes are about to be settled. */
async function leave({ unsaved, path }: UnsavedChoice & { path?: string }, context: ProjectContext): Promise<Preview> {
  const planned = PlannedChanges.of(context);
  if (planned) planned.changesWhatIsOpen = true;
  const open = (await context.editor.status()).editor?.scenes.find(({ prefabStage }) => prefabStage);
  if (open === undefined || open.path === path) return { changes: [] };
  const changes = [`Close ${open.path}`];
  if (!open.dirty) return { changes };
  await context.admit({ paths: [open.path] });
  if (unsaved === "discard") return { changes, notRevertible: `The unsaved changes of ${open.path} are discarded.` };
  await admitImplicitSave(context, [open.path]);
  const unchecked = unsaved ? undefined : "It is refused if the unsaved changes are a person's.";
  return { changes: [`Save ${open.path}`, ...changes], unchecked };
}

async function prefabPathOf(name: string, context: ProjectContext): Promise<string> {
  const path = (await context.assets()).resolve(name, [".prefab"]);
  if (!/\.prefab$/i.test(path)) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is no prefab.`);
  return path;
}

export const createPrefab = editCommand("create_prefab");
export const applyOverrides = editCommand("apply_overrides");

export const openPrefab = defineChange({
  name: "open_prefab",
  durability: "ledger",
  traceable: true,
  async prepare(given: UnsavedChoice & { path: string }, context) {
    const args = { ...given, path: await prefabPathOf(given.path, context) };
    const left = await leave(args, context);
    return {
      preview: async () => ({ ...left, changes: [...left.changes, `Open ${args.path} in Prefab Mode`] }),
      async apply() {
        const { path, id, settled } = await context.editor.change("openPrefab", args);
        return { path, id, settled };
      },
    };
  },
  hazardOf: (args) => hazardOfUnsaved(args),
  target: ({ path }) => path,
});

export const closePrefab = defineChange({
  name: "close_prefab",
  durability: "ledger",
  traceable: true,
  async prepare(args: UnsavedChoice, context) {
    const left = await leave(args, context);
    return {
      preview: async () => left,
      async apply() {
        const { path, settled } = await context.editor.change("closePrefab", args);
        return { path: path || null, settled };
      },
    };
  },
  hazardOf: hazardOfUnsaved,
});

export const listOverrides = defineRead({
  name: "list_overrides",
  async run(args: OverrideChoice & { limit: number }, context) {
    const target = parseObjectRef(args.target, args.component);
    const address = await addressOf({ scene: await scenePathOf(args.scene, context), target }, context);
    const property = args.property ? parsePropertyPath(args.property) : [];
    return readAbout(context, address, (backend, scene) =>
      backend.overrides({ ...address, scene }, property, args.limit),
    );
  },
  target: ({ target }) => target,
});
