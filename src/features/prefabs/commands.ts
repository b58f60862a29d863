import type { Preview } from "../../common/effects.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { type CommandContext, defineCommand } from "../../engine/command.ts";
import type { Hazard } from "../../engine/msg.ts";
import type { OverrideChoice } from "../../scene/scene-edit.ts";
import { editCommand } from "../objects/commands.ts";

export interface Leaving {
  unsaved?: "save" | "discard";
}

export interface ListedOverride {
  kind: string;
  target: string;
  property?: string;
  value?: unknown;
  prefabValue?: unknown;
}

export function hazardOfLeaving({ unsaved }: Leaving): Hazard {
  return unsaved === undefined ? "write" : "danger";
}

/** Says what becomes of the prefab that is open, whose unsaved changes are about to be settled. */
async function leave({ unsaved, path }: Leaving & { path?: string }, context: CommandContext): Promise<Preview> {
  const open = (await context.editor.status()).editor?.scenes.find(({ prefabStage }) => prefabStage);
  if (open === undefined || open.path === path) return { changes: [] };
  const changes = [`Close ${open.path}`];
  if (!open.dirty) return { changes };
  await context.admit({ paths: [open.path] });
  if (unsaved === "discard") return { changes, notRevertible: `The unsaved changes of ${open.path} are discarded.` };
  const unchecked = unsaved ? undefined : "It is refused if the unsaved changes are a person's.";
  return { changes: [`Save ${open.path}`, ...changes], unchecked };
}

async function prefabPathOf(name: string, context: CommandContext): Promise<string> {
  const path = (await context.assets()).resolve(name, [".prefab"]);
  if (!/\.prefab$/i.test(path)) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is no prefab.`);
  return path;
}

export const prefabs = {
  create: editCommand("create_prefab", "createPrefab"),
  applyOverrides: editCommand("apply_overrides", "applyOverrides"),

  open: defineCommand({
    name: "open_prefab",
    hazard: "write",
    hazardOf: (args: Leaving & { path: string }) => hazardOfLeaving(args),
    target: ({ path }) => path,
    async run(given, context) {
      const args = { ...given, path: await prefabPathOf(given.path, context) };
      await leave(args, context);
      const { path, id, settled } = await context.editor.change("openPrefab", args);
      return { path, id, settled };
    },
    async preview(args, context) {
      const path = await prefabPathOf(args.path, context);
      const left = await leave({ ...args, path }, context);
      return { ...left, changes: [...left.changes, `Open ${path} in Prefab Mode`] };
    },
  }),

  close: defineCommand({
    name: "close_prefab",
    hazard: "write",
    hazardOf: hazardOfLeaving,
    async run(args: Leaving, context) {
      await leave(args, context);
      const { path, settled } = await context.editor.change("closePrefab", args);
      return { path: path || null, settled };
    },
    preview: leave,
  }),

  listOverrides: defineCommand({
    name: "list_overrides",
    hazard: "read",
    target: ({ target }: OverrideChoice & { limit: number }) => target,
    async run(args, context) {
      const [{ addressOf }, { fromValue }, { scenePathOf }] = await Promise.all([
        import("../../backends/editor/to-editor.ts"),
        import("../../link/values.ts"),
        import("../../backends/asset-names.ts"),
      ]);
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
  }),
};
