import type { Tool } from "../engine/tool.ts";

export const sceneControlTools: Tool[] = [];
