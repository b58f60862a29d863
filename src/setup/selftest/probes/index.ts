import type { Probe } from "../probe.ts";
import { assetProbes } from "./assets.ts";
import { changeEventProbes } from "./change-events.ts";
import { codeProbes } from "./code.ts";
import { compileProbes } from "./compile.ts";
import { componentProbes, scriptedComponentProbes } from "./components.ts";
import { editorProbes } from "./editor.ts";
import { editProbes } from "./edits.ts";
import { idProbes } from "./ids.ts";
import { pictureProbes } from "./pictures.ts";
import { playProbes } from "./play.ts";
import { prefabProbes } from "./prefabs.ts";
import { testProbes } from "./tests.ts";
import { undoProbes } from "./undo.ts";

/** In the order that they run in. The quick ones come first, and those that reload last. Each also runs alone. */
export const probes: readonly Probe[] = [
  ...codeProbes,
  ...editorProbes,
  ...editProbes,
  ...undoProbes,
  ...componentProbes,
  ...changeEventProbes,
  ...prefabProbes,
  ...idProbes,
  ...assetProbes,
  ...pictureProbes,
  ...compileProbes,
  ...scriptedComponentProbes,
  ...playProbes,
  ...testProbes,
];
