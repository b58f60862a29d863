/* What refers to objects that are about to go. */
import { stemOf } from "../../../../common/asset-path.ts";
import { itemsOf, type UnityDocument } from "../../../../formats/yaml/index.ts";
import type { ExpandedFile } from "../../../../project/scene/expanded-file.ts";
import { Component, type Part } from "../../../../project/scene/parts.ts";
import { toModification } from "../../../../project/scene/skim.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import { labelOf } from "../find-object.ts";
import { outerFileId } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { leavesOf } from "../values/changed-overrides.ts";
import { partHolder } from "../values/open-holder.ts";
import { isInherited, mentionedIds, withReferences } from "./documents.ts";

const mostListed = 20;

export function listed(names: readonly string[]): string {
  const more = names.length > mostListed ? ` and ${names.length - mostListed} more` : "";
  return names.slice(0, mostListed).join(", ") + more;
}

/** Such as `Door::Hinge target`, also where the field is an override in an instance's document. */
export function fieldLabel(view: ExpandedFile, holder: UnityDocument, path: string): string {
  const index = /^m_Modification\.m_Modifications\[(\d+)\]/.exec(path)?.[1];
  const item = itemsOf(holder.field("m_Modifications", 2))[Number(index)];
  const override = item && toModification(item);
  const instance = view.instances.get(holder.fileId);
  const part = override ? (instance?.find(override.target) ?? instance?.root) : view.written.get(holder.fileId);
  const field = (override?.propertyPath ?? path).replaceAll(".Array.data[", "[");
  return `${part?.owner ? labelOf(part) : holder.typeName} ${field}`;
}

export const linksToParent = /^(m_Father|m_GameObject|m_Modification\.m_TransformParent)$/;

/** Empties every reference in the file to the removed documents, and returns the fields that held one. */
export function clearReferences(site: EditSite, view: ExpandedFile, removed: ReadonlySet<string>): string[] {
  const cleared: string[] = [];
  for (const document of site.file.documents) {
    if (!mentionedIds(document).some((fileId) => removed.has(fileId))) continue;
    site.file.update(document.fileId, (old) =>
      withReferences(old, (fileId, path) => {
        if (!removed.has(fileId)) return fileId;
        if (document.stripped) return "0";
        if (linksToParent.test(path))
          throw needsUnity(`The object ${document.fileId} would be left without its parent.`);
        cleared.push(fieldLabel(view, document, path));
        return "0";
      }),
    );
  }
  return cleared;
}

/** The fields that an instance has from its source, and that name one of these parts of it. */
export function inheritedReferrers(site: EditSite, gone: ReadonlySet<Part>): string[] {
  const { view, session } = site;
  const instances = new Set(
    [...gone].flatMap(({ instance }) => (instance && !gone.has(instance.root) ? instance : [])),
  );
  if (instances.size === 0) return [];
  return view.objects
    .filter(({ instance }) => instance && instances.has(instance))
    .flatMap(({ attached }) => attached)
    .filter((part) => part instanceof Component && isInherited(part) && !part.isTransform && !gone.has(part))
    .flatMap((part) => {
      const holder = partHolder(session, view, part, undefined);
      return [...leavesOf(holder.fields)].flatMap(([path, { field }]) => {
        const named = field.reference?.level ? holder.partOf(field) : undefined;
        return named && gone.has(named) ? `${labelOf(part)} ${path.replaceAll(".Array.data[", "[")}` : [];
      });
    });
}

/** Warns of the other files that name these parts of a prefab: in a reference, an override or an addition. */
export async function warnOfOtherFiles(site: EditSite, gone: readonly Part[]): Promise<void> {
  if (!site.isPrefab) return;
  const { session, path } = site;
  const { guid } = site.view;
  const fileIds = new Set(gone.map(outerFileId));
  const reference = new RegExp(`fileID: (-?\\d+),\\s+guid: ${guid}`, "g");
  const others = (await session.usersOf(path)).filter((user) => user !== path && session.catalog.fileOf(user));
  const users: string[] = [];
  const naming: string[] = [];
  for (const user of others) {
    const named = Array.from(session.bytesOf(user).toString().matchAll(reference), ([, fileId = ""]) => fileId);
    if (named.length > 0) users.push(user);
    if (named.some((fileId) => fileIds.has(fileId))) naming.push(user);
  }
  if (naming.length > 0) site.warnings.add(`These files still name what has left the prefab: ${listed(naming)}.`);
  if (users.some((user) => user.endsWith(".prefab"))) {
    site.warnings.add(`Files that reach ${stemOf(path)} only through another prefab were not searched for references.`);
  }
}
