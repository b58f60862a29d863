import { blockMap } from "../../../../formats/yaml/index.ts";
import { GameObject, type Instance, type Part } from "../../../../project/scene/parts.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import { localFileId, outerFileId, overrideTargetOf, setOverrides } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { forgetAdditions, writeAdditions } from "../structure/additions.ts";
import { referencesOut } from "../structure/create-prefab.ts";
import {
  copiesOf,
  destinationOf,
  documentsOf,
  dropUnusedStripped,
  localReference,
  mentionedIds,
  withContents,
  withReferences,
} from "../structure/documents.ts";
import { handleOf, placeAt } from "../structure/siblings.ts";

/** Moves what an instance adds into its prefab. What referred to it then refers to the instance's own copy. */
export function applyAdditions(site: EditSite, prefab: EditSite, instance: Instance, added: readonly Part[]): void {
  const { session, view, file } = site;
  const parts = added.flatMap(withContents);
  const cyclic = added.find((one) => withContents(one).some((part) => comesFrom(part, prefab.path)));
  if (cyclic)
    throw new Refusal("INVALID_ARGUMENT", "PREFAB_CYCLE", { name: cyclic.owner?.name ?? "", prefab: prefab.path });

  const originals = documentsOf(site, parts);
  const prefabView = prefab.view;
  const inInstance = new Map<string, string>();
  const { documents, newIds } = copiesOf(originals, destinationOf(prefab), (fileId, holder) => {
    const part = view.written.get(fileId);
    if (!part?.owner && file.document(fileId)) {
      throw needsUnity(`An added ${holder.typeName} uses an object of ${site.path} that can't go into the prefab.`);
    }
    const source = part?.instance === instance && part.source && prefabView.find(outerFileId(part.source));
    if (source) inInstance.set(fileId, localFileId(session, prefabView, source));
    return inInstance.get(fileId) ?? "0";
  });
  for (const document of documents) prefab.file.addDocument(document);
  for (const part of added) {
    if (part instanceof GameObject)
      placeAt(prefab, newIds.get(handleOf(part)) ?? "0", part.parent?.children.indexOf(part));
    else listComponent(prefab, part, newIds.get(part.fileId) ?? "0");
  }

  const moved = new Set(newIds.keys());
  forgetAdditions(site, instance.root, "m_AddedGameObjects", moved);
  forgetAdditions(site, instance.root, "m_AddedComponents", moved);
  for (const fileId of moved) file.removeDocument(fileId);
  const now = site.view;
  function successorOf(copyId: string): Part {
    const part = now.instances.get(instance.document.fileId)?.find(copyId);
    if (!part) throw needsUnity("Something refers to an added object that files don't show.");
    return part;
  }
  function redirect(fileId: string): string {
    const copyId = newIds.get(fileId);
    return copyId === undefined ? fileId : localFileId(session, now, successorOf(copyId));
  }
  for (const document of file.documents) {
    if (mentionedIds(document).some((fileId) => moved.has(fileId)))
      file.update(document.fileId, (old) => withReferences(old, redirect));
  }
  const inside = new Map([...inInstance, ...newIds]);
  for (const override of originals.flatMap((original) => referencesOut(original, inside))) {
    setOverrides(session, site.path, overrideTargetOf(successorOf(override.target)), [override]);
  }
  dropUnusedStripped(site, originals.flatMap(mentionedIds));
}

function comesFrom(part: Part, path: string): boolean {
  return part.source !== undefined && (part.source.owner?.file.path === path || comesFrom(part.source, path));
}

function listComponent(prefab: EditSite, { owner: added }: Part, fileId: string): void {
  const owner = added?.source && prefab.view.find(outerFileId(added.source))?.owner;
  if (!owner) throw needsUnity(`Files can't show ${added?.path} in ${prefab.path}.`);
  if (owner.instance) {
    const members = owner.attached.map((one) => (one.instance ? undefined : one.fileId));
    writeAdditions(prefab, owner, "m_AddedComponents", members);
  } else prefab.file.insert(owner.fileId, ["m_Component"], blockMap({ component: localReference(fileId) }));
}
