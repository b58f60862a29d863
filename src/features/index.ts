import type { Family } from "../engine/family.ts";
import { Toolbox } from "../engine/toolbox.ts";
import { assets } from "./assets/tools.ts";
import { builds } from "./builds/tools.ts";
import { catalog } from "./catalog/tools.ts";
import { check } from "./check/tools.ts";
import { code } from "./code/tools.ts";
import { editorConsole } from "./console/tools.ts";
import { customTools } from "./custom-tools/tools.ts";
import { diffs } from "./diff/tools.ts";
import { editor } from "./editor/tools.ts";
import { files } from "./files/tools.ts";
import { hierarchy } from "./hierarchy/tools.ts";
import { merge } from "./merge/tools.ts";
import { migrate } from "./migrate/tools.ts";
import { namedLogs } from "./named-logs/tools.ts";
import { objects } from "./objects/tools.ts";
import { operations } from "./operations/tools.ts";
import { packages } from "./packages/tools.ts";
import { plans } from "./plans/tools.ts";
import { play } from "./play/tools.ts";
import { playTests } from "./play-test/tools.ts";
import { prefabs } from "./prefabs/tools.ts";
import { profiles } from "./profile/tools.ts";
import { projectInfo } from "./project-info/tools.ts";
import { scenes } from "./scenes/tools.ts";
import { tests } from "./tests/tools.ts";

/** The families that need no Unity project. */
export const plainFamilies: readonly Family[] = [plans, operations, catalog];

/** Every family, in the order of the tool reference. */
export const unityFamilies: readonly Family[] = [
  projectInfo,
  editor,
  editorConsole,
  hierarchy,
  objects,
  scenes,
  prefabs,
  assets,
  diffs,
  check,
  files,
  merge,
  migrate,
  tests,
  play,
  playTests,
  profiles,
  builds,
  packages,
  code,
  namedLogs,
  customTools,
  ...plainFamilies,
];

/** Every built-in tool, for those who only describe them. */
export function createToolbox(): Toolbox {
  const toolbox = new Toolbox();
  for (const family of unityFamilies) toolbox.add(family.tools(toolbox), { builtIn: true });
  return toolbox;
}
