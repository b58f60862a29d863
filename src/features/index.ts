import { Toolbox } from "../engine/toolbox.ts";
import { assetTools } from "./assets/tools.ts";
import { buildTools } from "./builds/tools.ts";
import { catalogTools } from "./catalog/tools.ts";
import { codeTools } from "./code/tools.ts";
import { consoleTools } from "./console/tools.ts";
import { editorTools } from "./editor/tools.ts";
import { fileTools } from "./files/tools.ts";
import { sceneTools } from "./hierarchy/tools.ts";
import { namedLogTools } from "./named-logs/tools.ts";
import { objectTools } from "./objects/tools.ts";
import { operationTools } from "./operations/tools.ts";
import { planTools } from "./plans/tools.ts";
import { playTools } from "./play/tools.ts";
import { prefabTools } from "./prefabs/tools.ts";
import { sceneControlTools } from "./scenes/tools.ts";
import { testTools } from "./tests/tools.ts";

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
