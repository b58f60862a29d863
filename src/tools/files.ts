import type { Tool } from "../engine/tool.ts";

export const fileTools: Tool[] = [];
