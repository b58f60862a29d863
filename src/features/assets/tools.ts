import type { Family } from "../../engine/family.ts";
import { findReferences, getDependencies, resolveAssets } from "./reference-tools.ts";
import { getProviderDetails, unitySearch } from "./search-tools.ts";

export const assets: Family = {
  tools: () => [unitySearch, getProviderDetails, findReferences, getDependencies, resolveAssets],
  commands: () => import("./commands.ts"),
};
