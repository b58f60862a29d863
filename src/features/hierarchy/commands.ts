import { defineRead } from "../../backends/context.ts";
import { type FindArgs, find } from "./find.ts";
import { type InspectArgs, inspect } from "./inspect.ts";
import { type ListArgs, listScenes } from "./list.ts";

export const list = defineRead({
  name: "list_scenes",
  run: (args: ListArgs, context) => listScenes(context, args),
  target: ({ scene }) => scene,
});

export const findObjects = defineRead({
  name: "find_game_objects",
  run: (args: FindArgs, context) => find(context, args),
  target: ({ scene }) => scene,
});

export const inspectObject = defineRead({
  name: "inspect",
  run: (args: InspectArgs, context) => inspect(context, args),
  target: ({ target }) => target,
});
