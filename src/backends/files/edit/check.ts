import { extensionOf } from "../../../common/asset-path.ts";
import { ScenewardError } from "../../../common/errors.ts";
import type { EditableFile } from "../../../formats/yaml/editable-file.ts";
import { gameObjectClass, type UnityDocument, UnityFile, YamlSource } from "../../../formats/yaml/index.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { expandGiven } from "../../../project/scene/loader.ts";

/**
 * Reads an edited file back from its new bytes, and throws if the edits broke it. Faults that it had before are left
 * to check_project. With a catalog, its instances are expanded too, which finds cycles of parents and of prefabs.
 */
export function checkEdited(edited: EditableFile, bytes: Buffer, catalog: AssetCatalog | undefined): void {
  const { path, original, changedIds } = edited;
  const now = new UnityFile(YamlSource.decode(path, bytes));
  if (now.documents.length !== edited.documents.length) throw broken(path, "some of its documents would be lost");
  const concerned = new Set(changedIds);
  for (const fileId of changedIds) {
    const [before, after] = [original, now].map((file) => localReferences(file.document(fileId)?.body ?? ""));
    for (const [one, other] of [
      [before, after],
      [after, before],
    ]) {
      for (const target of one ?? []) if (!other?.has(target)) concerned.add(target);
    }
  }
  const removed = new Set(changedIds.filter((fileId) => !now.document(fileId)));
  const orphaned = removed.size > 0 && [...localReferences(now.source.text)].find((fileId) => removed.has(fileId));
  if (orphaned) throw broken(path, `something would still refer to the removed object ${orphaned}`);

  const known = new Set(faultsOf(original, concerned));
  const fault =
    faultsOf(now, concerned).find((one) => !known.has(one)) ?? (catalog && newWarning(catalog, original, now));
  if (fault) throw broken(path, fault);
}

function broken(path: string, fault: string): ScenewardError {
  return new ScenewardError("WRITE_FAILED", `${path} was left as it is, since after this edit ${fault}.`, {
    next: "Check the edit's values, or ask the user to make this change in Unity.",
  });
}

/** A reference starts a value. In a user's text, which this doesn't tell apart, that hardly ever happens. */
function localReferences(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(/[:-] \{fileID: (-?[1-9]\d*)\}/g), ([, fileId = ""]) => fileId));
}

function faultsOf(file: UnityFile, fileIds: ReadonlySet<string>): string[] {
  const lists = new Map<string, ReadonlySet<string>>();
  function listed(holder: UnityDocument, field: string): ReadonlySet<string> {
    const list = lists.get(holder.fileId) ?? new Set(holder.localIds(field));
    lists.set(holder.fileId, list);
    return list;
  }
  const faults: string[] = [];
  for (const fileId of fileIds) {
    const document = file.document(fileId);
    if (!document) continue;
    for (const target of localReferences(document.body)) {
      if (!file.document(target)) faults.push(`${fileId} would refer to ${target}, which is not in the file`);
    }
    const links = [
      ["m_Children", parentOf(file, document), "parent"],
      ["m_Component", document.stripped ? undefined : document.localId("m_GameObject"), "GameObject"],
    ] as const;
    for (const [field, holderId, role] of links) {
      const holder = file.document(holderId ?? "");
      if (holder && !holder.stripped && !listed(holder, field).has(fileId) && !isInsideInstance(file, document)) {
        faults.push(`the ${role} of ${fileId} would not list it`);
      }
    }
    if (document.stripped) continue;
    if (document.classId === gameObjectClass) {
      for (const inner of listed(document, "m_Component")) {
        if (file.document(inner)?.localId("m_GameObject") !== fileId)
          faults.push(`${fileId} would list another's component ${inner}`);
      }
    } else if (isTransform(document)) {
      for (const inner of listed(document, "m_Children")) {
        if (parentOf(file, file.document(inner)) !== fileId)
          faults.push(`${fileId} would list another's child ${inner}`);
      }
    }
  }
  return faults;
}

function isTransform({ typeName }: UnityDocument): boolean {
  return typeName === "Transform" || typeName === "RectTransform";
}

/** A stripped transform counts as its instance's root. */
function parentOf(file: UnityFile, document: UnityDocument | undefined): string | undefined {
  if (!document || !isTransform(document)) return undefined;
  if (!document.stripped) return document.localId("m_Father");
  return file.document(document.localId("m_PrefabInstance") ?? "")?.localId("m_TransformParent", 2);
}

/** Only an instance's root is listed by the parent, so a stripped transform is fine if another of its instance is. */
function isInsideInstance(file: UnityFile, document: UnityDocument): boolean {
  if (!document.stripped) return false;
  const instance = document.localId("m_PrefabInstance");
  const siblings = file.document(parentOf(file, document) ?? "")?.localIds("m_Children") ?? [];
  return siblings.some((fileId) => file.document(fileId)?.localId("m_PrefabInstance") === instance);
}

function newWarning(catalog: AssetCatalog, original: UnityFile, now: UnityFile): string | undefined {
  const { warnings, objects, path } = expandGiven(catalog, now);
  const rootsOf = (all: typeof objects): number => all.filter(({ depth }) => depth === 0).length;
  const hasOneRoot = extensionOf(path) !== ".prefab" || rootsOf(objects) === 1;
  if (warnings.length === 0 && hasOneRoot) return undefined;
  const before = expandGiven(catalog, original);
  if (!hasOneRoot && rootsOf(before.objects) === 1) return `it would have ${rootsOf(objects)} roots`;
  const reasonsIn = (all: readonly string[]): string[] =>
    all
      .filter((warning) => warning.startsWith(`${path}:`))
      .map((warning) => warning.slice(path.length).replace(/^:\d+: |\.$/g, ""));
  const known = reasonsIn(before.warnings);
  return reasonsIn(warnings).find((reason) => !known.includes(reason));
}
