import { scenePathOf } from "../../backends/asset-names.ts";
import { defineChange, defineRead, type ProjectContext } from "../../backends/context.ts";
import { addressOf } from "../../backends/editor/to-editor.ts";
import type { Preview } from "../../common/effects.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { fromValue } from "../../link/values.ts";
import type { OverrideChoice } from "../../scene/scene-edit.ts";
import { editCommand } from "../objects/edit-command.ts";
import { hazardOfUnsaved, type UnsavedChoice } from "../scenes/unsaved.ts";

export interface ListedOverride {
  kind: string;
  target: string;
  property?: string;
  value?: unknown;
  prefabValue?: unknown;
}

/** Says what becomes of the prefab that is open, whose unsaved changes are about to be settled. */
async function leave({ unsaved, path }: UnsavedChoice & { path?: string }, context: ProjectContext): Promise<Preview> {
  const open = (await context.editor.status()).editor?.scenes.find(({ prefabStage }) => prefabStage);
  if (open === undefined || open.path === path) return { changes: [] };
  const changes = [`Close ${open.path}`];
  if (!open.dirty) return { changes };
  await context.admit({ paths: [open.path] });
  if (unsaved === "discard") return { changes, notRevertible: `The unsaved changes of ${open.path} are discarded.` };
  const unchecked = unsaved ? undefined : "It is refused if the unsaved changes are a person's.";
  return { changes: [`Save ${open.path}`, ...changes], unchecked };
}

async function prefabPathOf(name: string, context: ProjectContext): Promise<string> {
  const path = (await context.assets()).resolve(name, [".prefab"]);
  if (!/\.prefab$/i.test(path)) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is no prefab.`);
  return path;
}

export const createPrefab = editCommand("create_prefab", "createPrefab");
export const applyOverrides = editCommand("apply_overrides", "applyOverrides");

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
    const home = args.scene && (await scenePathOf(args.scene, context));
    const { scene, target } = await addressOf({ ...args, scene: home }, context);
    const reply = await context.editor
      .read("listOverrides", { scene, target, property: args.property, limit: args.limit })
      .catch((error) => {
        if (!hasCode(error, "NO_EDITOR", "PACKAGE_MISSING")) throw error;
        const next = "Use inspect, which needs no Editor and marks overridden properties with *.";
        throw new ScenewardError(error.code, error.message, { next });
      });
    const overrides = reply.overrides.map(
      ({ kind, target, property, value, prefabValue }): ListedOverride =>
        property
          ? { kind, target, property, value: fromValue(value), prefabValue: fromValue(prefabValue) }
          : { kind, target },
    );
    return { prefab: reply.prefab, total: reply.total, overrides };
  },
  target: ({ target }) => target,
});
