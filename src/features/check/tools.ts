import type { Family } from "../../engine/family.ts";
import { checkProject, writeBaseline } from "./check-tool.ts";
import { findUnusedAssets } from "./unused-tool.ts";

export const check: Family = {
  tools: () => [checkProject, writeBaseline, findUnusedAssets],
  commands: () => import("./commands.ts"),
};
