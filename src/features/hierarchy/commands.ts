import { defineCommand } from "../../engine/command.ts";
import type { FindArgs } from "./find.ts";
import type { InspectArgs } from "./inspect.ts";

export const scenes = {
  list: defineCommand({
    name: "list_scenes",
    hazard: "read",
    target: ({ scene }: { scene?: string; root?: string }) => scene,
    run: async (args, context) => (await import("../../backends/scope.ts")).listScenes(context, args),
  }),
  find: defineCommand({
    name: "find_game_objects",
    hazard: "read",
    target: ({ scene }: FindArgs) => scene,
    run: async (args, context) => (await import("./find.ts")).find(context, args),
  }),
  inspect: defineCommand({
    name: "inspect",
    hazard: "read",
    target: ({ target }: InspectArgs) => target,
    run: async (args, context) => (await import("./inspect.ts")).inspect(context, args),
  }),
};
