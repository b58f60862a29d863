import type { AnyCommand } from "../engine/command.ts";
import { assets } from "./assets/commands.ts";
import { builds } from "./builds/commands.ts";
import { code } from "./code/commands.ts";
import { editorConsole } from "./console/commands.ts";
import { customTools } from "./custom-tools/commands.ts";
import { control } from "./editor/commands.ts";
import { files } from "./files/commands.ts";
import { scenes } from "./hierarchy/commands.ts";
import { namedLogs } from "./named-logs/commands.ts";
import { objects } from "./objects/commands.ts";
import { operations } from "./operations/commands.ts";
import { play } from "./play/commands.ts";
import { prefabs } from "./prefabs/commands.ts";
import { sceneControl } from "./scenes/commands.ts";
import { tests } from "./tests/commands.ts";

const families = [
  control,
  editorConsole,
  scenes,
  objects,
  sceneControl,
  prefabs,
  assets,
  files,
  tests,
  play,
  builds,
  code,
  customTools,
  namedLogs,
  operations,
];

/** The commands that exist. A Msg with any other is denied. */
export const commands: AnyCommand[] = families.flatMap(Object.values);
