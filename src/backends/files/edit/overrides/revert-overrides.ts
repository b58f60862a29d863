import { itemsOf, listValue, referenceOf, valueAt, withValueAt } from "../../../../formats/yaml/index.ts";
import type { Instance, Part } from "../../../../project/scene/parts.ts";
import type { EditFacts, ParsedEdit } from "../../../../scene/scene-edit.ts";
import { outerFileId, overrideTargetOf, removeOverrides } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { deleteParts } from "../structure/delete-objects.ts";
import { type Difference, findDifferences, removalLists } from "./differences.ts";

export async function revertOverrides(
  { targets, property }: ParsedEdit<"revertOverrides">,
  site: EditSite,
): Promise<EditFacts> {
  const { instance, prefab, found } = await findDifferences(site, targets[0], property);
  for (const { part, paths } of found) if (paths.length > 0) forgetOverrides(site, part, paths);
  forgetRemovals(site, instance, partsOf(found, "removed"));
  const added = partsOf(found, "added").flatMap((part) => site.view.find(outerFileId(part)) ?? []);
  if (added.length > 0) await deleteParts(site, added);
  return site.facts(site.view.find(outerFileId(instance.root)), {
    prefab,
    overrides: found.map(({ listed }) => listed),
  });
}

export function partsOf(found: readonly Difference[], kind: "added" | "removed"): Part[] {
  return found.flatMap(({ listed, part }) => (listed.kind === kind ? part : []));
}

export function forgetOverrides(site: EditSite, part: Part, paths: readonly string[]): void {
  const forgotten = new Set(paths);
  removeOverrides(site.session, site.path, overrideTargetOf(part), (path) => forgotten.has(path));
}

export function forgetRemovals(site: EditSite, instance: Instance, parts: readonly Part[]): void {
  if (parts.length === 0) return;
  for (const list of removalLists) {
    const path = ["m_Modification", list];
    site.file.update(instance.document.fileId, (old) => {
      const items = itemsOf(valueAt(old, path));
      const kept = items.filter(
        (item) => !parts.some((part) => part === instance.find(referenceOf(item)?.fileId ?? "0")),
      );
      return kept.length === items.length ? old : withValueAt(old, path, listValue(kept));
    });
  }
}
