import { Toolbox } from "../engine/toolbox.ts";
import { assetTools } from "./assets.ts";
import { buildTools } from "./builds.ts";
import { catalogTools } from "./catalog.ts";
import { codeTools } from "./code.ts";
import { consoleTools } from "./console.ts";
import { editorTools } from "./editor.ts";
import { fileTools } from "./files.ts";
import { namedLogTools } from "./named-logs.ts";
import { objectTools } from "./objects.ts";
import { operationTools } from "./operations.ts";
import { planTools } from "./plans.ts";
import { playTools } from "./play.ts";
import { prefabTools } from "./prefabs.ts";
import { sceneControlTools } from "./scene-control.ts";
import { sceneTools } from "./scenes.ts";
import { testTools } from "./tests.ts";

/** Every built-in tool. */
export function createToolbox(): Toolbox {
  const toolbox = new Toolbox();
  toolbox.add([
    ...editorTools,
    ...consoleTools,
    ...sceneTools,
    ...objectTools,
    ...sceneControlTools,
    ...prefabTools,
    ...assetTools,
    ...fileTools,
    ...testTools,
    ...playTools,
    ...buildTools,
    ...codeTools,
    ...namedLogTools,
    ...planTools(toolbox),
    ...operationTools(toolbox),
    ...catalogTools(toolbox),
  ]);
  return toolbox;
}
