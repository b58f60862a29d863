import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { type CommandContext, defineCommand } from "../command.ts";
import type { OverrideChoice } from "../edits/scene-edit.ts";
import type { Hazard } from "../msg.ts";
import { editCommand } from "./objects.ts";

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

export const prefabs = {
  create: editCommand("create_prefab", "createPrefab"),
  applyOverrides: editCommand("apply_overrides", "applyOverrides"),

  open: defineCommand({
    name: "open_prefab",
    hazard: "write",
    hazardOf: (args: Leaving & { path: string }) => hazardOfLeaving(args),
    target: ({ path }) => path,
    async run(args, context) {
      await leave(args, context);
      const { path, id, settled } = await context.editor.change("openPrefab", args);
      return { path, id, settled };
    },
    async preview(args, context) {
      const path = (await context.assets()).resolve(args.path);
      if (!/\.prefab$/i.test(path)) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is no prefab.`);
      const left = await leave(args, context);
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
      const [{ addressOf }, { fromValue }] = await Promise.all([
        import("../edits/to-editor.ts"),
        import("../../editor/values.ts"),
      ]);
      const { scene, target } = await addressOf(args, context);
      const reply = await context.editor.read("listOverrides", {
        scene,
        target,
        property: args.property,
        limit: args.limit,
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
