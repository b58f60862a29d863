import { extensionOf, stemOf } from "../../../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../../../common/errors.ts";
import { formatOf, isModel, typeByExtension } from "../../../../project/asset-types.ts";
import { typeOfDocument } from "../../../../project/scene/describe.ts";
import type { ExpandedFile } from "../../../../project/scene/expanded-file.ts";
import { loadExpanded } from "../../../../project/scene/loader.ts";
import { subAssetsOf } from "../../../../project/scene/sub-assets.ts";
import { type Candidate, candidateOf } from "../find-object.ts";
import { outerFileId } from "../instances.ts";
import type { EditSession } from "../session.ts";

/** The main object of an imported file has its class's number times 100000 as its fileID. */
const mainIds: Record<string, string> = {
  AudioClip: "8300000",
  ComputeShader: "7200000",
  DefaultAsset: "102900000",
  Font: "12800000",
  MonoScript: "11500000",
  SceneAsset: "102900000",
  Shader: "4800000",
  TextAsset: "4900000",
  VideoClip: "32900000",
};

export interface AssetObjects {
  /** The main object comes first, if it is known. */
  objects: Candidate[];
  /** The asset has no others. */
  isComplete: boolean;
}

export function objectsOfAsset(session: EditSession, path: string): AssetObjects {
  const { catalog } = session;
  const extension = extensionOf(path);
  const type = catalog.fileOf(path) ? typeByExtension(path) : "DefaultAsset";
  const isSerialized = formatOf(path) === "serialized" && extension !== ".unity";
  const fileId = isSerialized || formatOf(path) === "guidText" || extension === ".dll" ? undefined : mainIds[type];
  if (fileId) return { objects: [{ type, fileId, name: stemOf(path) }], isComplete: type !== "Font" };
  const mayHaveObjects = isSerialized || isModel(path) || !formatOf(path);
  const file = mayHaveObjects ? unlessThrown(ScenewardError, () => loadExpanded(catalog, path)) : undefined;
  const inside = subAssetsOf(catalog, path);
  return { objects: file ? objectsOfFile(file) : inside.list(), isComplete: inside.coverage === "exact" };
}

function objectsOfFile(file: ExpandedFile): Candidate[] {
  const parts = file.objects
    .flatMap((object) => [object, ...object.attached])
    .map((part) => ({ ...candidateOf(part), name: part.owner?.name, fileId: outerFileId(part) }));
  const others = file.yaml.documents
    .filter(({ fileId, stripped }) => !stripped && !file.objectOf(fileId))
    .map((document) => {
      const { fileId, classId } = document;
      const name = document.text("m_Name");
      const rank = 2 * Number(fileId === `${classId}00000`) + Number(name === file.name);
      return {
        type: typeOfDocument(file.catalog, document),
        scriptGuid: document.reference("m_Script")?.guid,
        name,
        fileId,
        rank,
      };
    });
  return [...parts, ...others.sort((a, b) => b.rank - a.rank)];
}

/** Unity reads its own formats as they are, apart from prefabs and scenes, and imports the rest. */
export function referenceTypeOf(path: string): string {
  const isImported = [".prefab", ".unity", ".vfx", ".spriteatlasv2"].includes(extensionOf(path));
  return formatOf(path) === "serialized" && !isImported ? "2" : "3";
}
