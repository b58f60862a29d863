import { ScenewardError } from "../../common/errors.ts";
import { staleId } from "../../scene/locate-object.ts";
import { idPrefix } from "../../scene/object-id.ts";
import type { ObjectRef } from "../../scene/object-ref.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import type { ExpandedFile } from "./expanded-file.ts";
import { identityOf, isSceneOrPrefab, loadExpanded } from "./loader.ts";
import { defaultScenes } from "./settings.ts";

/** For a caller with many ids to find. */
export function filesByIdPrefix(catalog: AssetCatalog): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const path of catalog.paths().filter(isSceneOrPrefab)) {
    const prefix = idPrefix(identityOf(catalog, path));
    files.set(prefix, [...(files.get(prefix) ?? []), path]);
  }
  return files;
}

function filesWithPrefix(catalog: AssetCatalog, id: string): string[] {
  return catalog.paths().filter((path) => isSceneOrPrefab(path) && id.startsWith(idPrefix(identityOf(catalog, path))));
}

/** The scenes and prefabs that hold an object with this id. Only those that share its prefix are read. */
export function filesWithId(catalog: AssetCatalog, id: string): ExpandedFile[] {
  const found: ExpandedFile[] = [];
  let fault: ScenewardError | undefined;
  for (const path of filesWithPrefix(catalog, id)) {
    try {
      const file = loadExpanded(catalog, path);
      if (file.objects.some((object) => object.id === id)) found.push(file);
    } catch (error) {
      if (!(error instanceof ScenewardError)) throw error;
      fault ??= error;
    }
  }
  // The object may well be in the file that could not be read, so the id can't be called stale.
  if (found.length === 0 && fault) throw fault;
  return found;
}

/** Where files look for `reference`: in the given file, else wherever its id is, else in what is or was open. */
export function filesInScope(
  catalog: AssetCatalog,
  path: string,
  open: readonly string[],
  reference?: ObjectRef,
): ExpandedFile[] {
  if (path) return [loadExpanded(catalog, path)];
  const id = reference?.id;
  const homes = id ? filesWithId(catalog, id) : [];
  if (homes.length > 0) return homes;
  if (id && reference.path === undefined) throw staleId(id);
  try {
    const saved = open.filter((scene) => catalog.fileOf(scene));
    return (saved.length > 0 ? saved : defaultScenes(catalog)).map((scene) => loadExpanded(catalog, scene));
  } catch (error) {
    throw id && filesWithPrefix(catalog, id).length > 0 ? staleId(id) : error;
  }
}

/** Eleven letters without a `#` may be a name, so they are called a stale id only if they begin like one. */
export function beginsLikeAnId(catalog: AssetCatalog, id: string): boolean {
  return filesWithPrefix(catalog, id).length > 0;
}
