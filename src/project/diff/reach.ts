import { byText, withoutMeta } from "../../common/asset-path.ts";
import { prefabInstanceClass, UnityFile, unlessUnreadable } from "../../formats/yaml/index.ts";
import type { Reach } from "../../scene/diff/report.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { ReferenceIndex, type ScannedFile } from "../references/reference-index.ts";
import { unreadAmong } from "../references/unread-files.ts";
import { isSceneOrPrefab } from "../scene/loader.ts";
import { sourceGuidOf } from "../scene/prefab-instance.ts";

/** Gives a function that says which files on disk a change to the prefab with a GUID shows in. */
export async function reachFinder(index: AssetIndex, signal: AbortSignal): Promise<(guid: string) => Reach> {
  const files = await ReferenceIndex.of(index).all(signal);
  const unreadFiles = unreadAmong(files).total;
  const sources = new Map<ScannedFile, Set<string | undefined>>();
  const holdsInstance = (file: ScannedFile, guid: string): boolean => {
    const { path, file: place } = file.entry;
    if (!isSceneOrPrefab(path)) return false;
    if (!sources.has(file)) {
      const read = (): (string | undefined)[] =>
        UnityFile.read(path, place)
          .documents.filter(({ classId }) => classId === prefabInstanceClass)
          .map(sourceGuidOf);
      sources.set(file, new Set(unlessUnreadable(read)));
    }
    return sources.get(file)?.has(guid) === true;
  };

  return (start) => {
    const guids = new Set([start]);
    const [instances, users] = [new Set<string>(), new Set<string>()];
    for (const guid of guids) {
      for (const file of files) {
        if (!(guid in file.facts.references) && !(guid in file.facts.strings)) continue;
        const path = withoutMeta(file.entry.path);
        users.add(path);
        if (!holdsInstance(file, guid)) continue;
        instances.add(path);
        const holder = path.endsWith(".prefab") ? index.guidOf(path) : undefined;
        if (holder) guids.add(holder);
      }
    }
    const references = [...users].filter((path) => !instances.has(path) && index.guidOf(path) !== start);
    return { instances: [...instances].sort(byText), references: references.sort(byText), unreadFiles };
  };
}
