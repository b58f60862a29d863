import type { AnyCommand } from "../command.ts";
import { assets } from "./assets.ts";
import { editorConsole } from "./console.ts";
import { control } from "./control.ts";
import { namedLogs } from "./named-logs.ts";
import { objects } from "./objects.ts";
import { operations } from "./operations.ts";
import { scenes } from "./scenes.ts";

/** The commands that exist. A Msg with any other is denied. */
export const commands: AnyCommand[] = [control, editorConsole, scenes, objects, assets, operations, namedLogs].flatMap(
  Object.values,
);
