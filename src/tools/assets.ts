import type { Tool } from "../engine/tool.ts";
import { checkProject } from "./assets/check.ts";
import { findReferences, getDependencies, resolveAssets } from "./assets/references.ts";
import { getProviderDetails, unitySearch } from "./assets/search.ts";

export const assetTools: Tool[] = [
  unitySearch,
  getProviderDetails,
  findReferences,
  getDependencies,
  resolveAssets,
  checkProject,
];
