import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { detached, type UnityDocument } from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { unityClassName } from "./class-names.ts";
import { loadExpanded } from "./loader.ts";
import type { PartFile } from "./parts.ts";
import { scriptName } from "./script-names.ts";

export interface FileObject {
  /** "GameObject", a component's or script's short name, "PrefabInstance", or a type such as "Material". */
  type: string;
  /** Of the GameObject, where there is one; else the object's own m_Name, if any. */
  name?: string;
  /** The GameObject's id and hierarchy path. For a prefab instance, those of its root. */
  id?: string;
  path?: string;
}

/**
 * Names the object that has this fileID in a scene, prefab or other YAML asset. Undefined when there is none, or
 * when the file can't be read. It is cached, so it is cheap to call for many objects of one file.
 */
export function describeFileObject(catalog: AssetCatalog, path: string, fileId: string): FileObject | undefined {
  return unlessThrown(ScenewardError, () => describeIn(loadExpanded(catalog, path), fileId));
}

/** The same for a caller that passes over every file. The file is read on first use, and is not cached. */
export function describerOf(catalog: AssetCatalog, path: string): (fileId: string) => FileObject | undefined {
  let file: PartFile | undefined;
  return (fileId) =>
    unlessThrown(ScenewardError, () => {
      file ??= loadExpanded(catalog, path, { inPassing: true });
      return describeIn(file, fileId);
    });
}

export function describeIn(file: PartFile, fileId: string): FileObject | undefined {
  const document = file.yaml.document(fileId);
  const part = document ? file.written.get(fileId) : file.find(fileId);
  const type = part?.typeName ?? (document && typeOfDocument(file.catalog, document));
  if (type === undefined) return undefined;
  const object = part?.owner ?? file.objectOf(fileId);
  if (object) return { type: detached(type), name: detached(object.name), id: object.id, path: detached(object.path) };
  const name = document?.text("m_Name");
  return name ? { type: detached(type), name: detached(name) } : { type: detached(type) };
}

export function typeOfDocument(catalog: AssetCatalog, document: UnityDocument): string {
  if (document.typeName === "Prefab") return "PrefabInstance";
  const script = document.typeName === "MonoBehaviour" ? document.reference("m_Script") : undefined;
  return script ? scriptName(catalog, script, document) : unityClassName(document);
}
