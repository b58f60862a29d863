import { rootName } from "../../formats/fbx/model-ids.ts";
import { detached, type UnreadableFile, unlessUnreadable } from "../../formats/yaml/index.ts";
import { listedObjects } from "../../formats/yaml/meta.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import type { UnreadableSource } from "./prefab-instance.ts";
import { readImporter } from "./read-asset.ts";

/**
 * Stands for a model that is not an FBX, or that can't be read. Every model's root has the same fileIDs, unless it was
 * first imported before Unity 2019. Then its `.meta` has them.
 */
export function unreadModel(catalog: AssetCatalog, path: string, fault?: UnreadableFile): UnreadableSource {
  const listed = listedObjects(unlessUnreadable(() => readImporter(catalog, path))?.value);
  const rootOf = (wanted: number, usual: string): string =>
    detached(listed.find(({ classId, name }) => classId === wanted && name === rootName)?.fileId ?? usual);
  const root = { gameObject: rootOf(1, "919132149155446097"), transform: rootOf(4, "-8679921383154817045") };
  // Some checkouts leave media out as empty files, which is nothing to warn about.
  return { path, why: "model", root, warning: fault?.kind === "empty" ? undefined : fault?.message };
}
