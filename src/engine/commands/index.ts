import type { AnyCommand } from "../command.ts";
import { assets } from "./assets.ts";
import { builds } from "./builds.ts";
import { code } from "./code.ts";
import { editorConsole } from "./console.ts";
import { control } from "./control.ts";
import { customTools } from "./custom-tools.ts";
import { files } from "./files.ts";
import { namedLogs } from "./named-logs.ts";
import { objects } from "./objects.ts";
import { operations } from "./operations.ts";
import { play } from "./play.ts";
import { prefabs } from "./prefabs.ts";
import { sceneControl } from "./scene-control.ts";
import { scenes } from "./scenes.ts";
import { tests } from "./tests.ts";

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
