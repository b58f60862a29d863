import { child, itemsOf, type Reference, referenceOf, textOf, type YamlNode } from "../yaml/index.ts";

/** The settings in a model's `.meta` that decide which objects Unity makes of it. */
export interface ImportSettings {
  /** Ids are computed from an object's whole path. Before Unity 2019.3 they came from its name alone. */
  idsFromPaths: boolean;
  preserveHierarchy: boolean;
  sortByName: boolean;
  addColliders: boolean;
  importCameras: boolean;
  importLights: boolean;
  importBlendShapes: boolean;
  importSkins: boolean;
  /** The bones are left out of the hierarchy. */
  optimizeGameObjects: boolean;
  rootComponent: "Animator" | "Animation" | undefined;
  createsAvatar: boolean;
  /** The materials lie inside the model, where others are extracted to files or not imported. */
  embedsMaterials: boolean;
  remappedMaterials: Map<string, Reference | undefined>;
  importClips: boolean;
  /** The clips that the user has cut from the takes. With none, each take is a clip. */
  clips: { name: string; fileId?: string }[];
}

const rig = { none: "0", legacy: "1", generic: "2", humanoid: "3" };

/** A setting that an older `.meta` lacks counts as what Unity did before it had that setting. */
export function importSettings(importer: YamlNode | undefined): ImportSettings {
  const value = (...keys: string[]): string | undefined => textOf(child(importer, ...keys));
  const mesh = (key: string): string | undefined => value("meshes", key);
  const rigType = value("animationType") ?? rig.generic;
  const avatarSetup = value("avatarSetup") ?? (!importer ? "0" : value("copyAvatar") === "1" ? "2" : "1");
  const hasAvatar = (rigType === rig.generic || rigType === rig.humanoid) && avatarSetup !== "0";
  const materialMode = value("materials", "materialImportMode") ?? value("materials", "importMaterials");
  const remaps = itemsOf(child(importer, "externalObjects")).filter(
    (item) => textOf(child(item, "first", "type")) === "UnityEngine:Material",
  );
  return {
    idsFromPaths: !importer || mesh("fileIdsGeneration") === "2",
    preserveHierarchy: mesh("preserveHierarchy") === "1",
    sortByName: mesh("sortHierarchyByName") !== "0",
    addColliders: mesh("addColliders") === "1",
    importCameras: !importer || mesh("importCameras") === "1",
    importLights: !importer || mesh("importLights") === "1",
    importBlendShapes: mesh("importBlendShapes") !== "0",
    importSkins: rigType !== rig.none,
    optimizeGameObjects: hasAvatar && value("animations", "optimizeGameObjects") === "1",
    rootComponent: hasAvatar ? "Animator" : rigType === rig.legacy ? "Animation" : undefined,
    createsAvatar: hasAvatar && avatarSetup === "1",
    embedsMaterials: materialMode !== "0" && (!importer || value("materials", "materialLocation") === "1"),
    remappedMaterials: new Map(
      remaps.map((item) => [textOf(child(item, "first", "name")) ?? "", referenceOf(child(item, "second"))]),
    ),
    importClips: rigType !== rig.none && value("importAnimation") !== "0",
    clips: itemsOf(child(importer, "animations", "clipAnimations")).map((clip) => ({
      name: textOf(child(clip, "name")) ?? "",
      fileId: /^-?[1-9]\d{0,18}$/.exec(textOf(child(clip, "internalID")) ?? "")?.[0],
    })),
  };
}
