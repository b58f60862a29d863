import type { Tool } from "../../engine/tool.ts";
import { checkProject } from "./check-tool.ts";
import { findReferences, getDependencies, resolveAssets } from "./reference-tools.ts";
import { getProviderDetails, unitySearch } from "./search-tools.ts";

export const assetTools: Tool[] = [
  unitySearch,
  getProviderDetails,
  findReferences,
  getDependencies,
  resolveAssets,
  checkProject,
];
