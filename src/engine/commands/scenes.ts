import { defineCommand } from "../command.ts";
import type { FindArgs } from "../reads/find.ts";
import type { InspectArgs } from "../reads/inspect.ts";

export const scenes = {
  list: defineCommand({
    name: "list_scenes",
    hazard: "read",
    target: ({ scene }: { scene?: string; root?: string }) => scene,
    run: async (args, context) => (await import("../reads/scope.ts")).listScenes(context, args),
  }),
  find: defineCommand({
    name: "find_game_objects",
    hazard: "read",
    target: ({ scene }: FindArgs) => scene,
    run: async (args, context) => (await import("../reads/find.ts")).find(context, args),
  }),
  inspect: defineCommand({
    name: "inspect",
    hazard: "read",
    target: ({ target }: InspectArgs) => target,
    run: async (args, context) => (await import("../reads/inspect.ts")).inspect(context, args),
  }),
};
