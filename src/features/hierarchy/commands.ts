import { defineRead } from "../../backends/context.ts";
import { find } from "./find.ts";
import { inspect } from "./inspect.ts";
import { listScenes } from "./list.ts";

export const list = defineRead({ name: "list_scenes", run: listScenes, target: ({ scene }) => scene });

export const findObjects = defineRead({ name: "find_game_objects", run: find, target: ({ scene }) => scene });

export const inspectObject = defineRead({ name: "inspect", run: inspect, target: ({ target }) => target });
