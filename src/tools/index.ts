import type { Tool } from "../engine/tool.ts";
import { assetTools } from "./assets.ts";
import { consoleTools } from "./console.ts";
import { editorTools } from "./editor.ts";
import { namedLogTools } from "./named-logs.ts";
import { objectTools } from "./objects.ts";
import { operationTools } from "./operations.ts";
import { sceneTools } from "./scenes.ts";

export const tools: readonly Tool[] = [
  ...editorTools,
  ...consoleTools,
  ...sceneTools,
  ...objectTools,
  ...assetTools,
  ...namedLogTools,
  ...operationTools((name) => tools.find((tool) => tool.name === name)),
];
