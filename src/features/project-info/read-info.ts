import { byText, isMeta, stemOf } from "../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { readScriptLayout } from "../../compiler/assembly-definitions.ts";
import { child, itemsOf, type Reference, referenceOf, textOf, type YamlNode } from "../../formats/yaml/index.ts";
import { projectUnityVersion } from "../../link/installs.ts";
import { isModel, typeByExtension } from "../../project/asset-types.ts";
import type { AssetIndex } from "../../project/index/asset-index.ts";
import { typeOfDocument } from "../../project/scene/describe.ts";
import { readAsset } from "../../project/scene/read-asset.ts";
import { layersIn, readSettings } from "../../project/scene/settings.ts";
import { listPackagesFromFiles } from "../packages/package-list.ts";

/** What the project's files say, as they were last saved. A field is absent when its file is missing or can't be read. */
export interface ProjectInfo {
  unityVersion?: string;
  productName?: string;
  /** "Built-in", "URP", "HDRP", or what is known of another. */
  renderPipeline?: string;
  inputSystem?: "Input Manager" | "Input System" | "Both";
  serializationMode?: "Mixed" | "Force Binary" | "Force Text";
  buildScenes?: { path: string; enabled: boolean; missing?: true }[];
  /** The project's own, the largest first. */
  assemblies: { name: string; scripts: number }[];
  /** Those that the manifest names or that are embedded, without Unity's built-in modules. */
  packages?: { name: string; version: string }[];
  /** How many packages are not on disk, as in a fresh clone. */
  absentPackages: number;
  /** The project's own, without Unity's. */
  tags?: string[];
  layers?: { index: number; name: string }[];
  /** Of Assets and of the packages that the project can edit. */
  size: { files: number; bytes: number; byKind: Record<string, number> };
  warnings: string[];
}

const inputSystems = ["Input Manager", "Input System", "Both"] as const;
const serializationModes = ["Mixed", "Force Binary", "Force Text"] as const;
const pipelines = [
  { name: "URP", class: "UniversalRenderPipelineAsset", package: "com.unity.render-pipelines.universal" },
  { name: "HDRP", class: "HDRenderPipelineAsset", package: "com.unity.render-pipelines.high-definition" },
];
const kindsByType: Record<string, string> = {
  SceneAsset: "scenes",
  GameObject: "prefabs",
  MonoScript: "scripts",
  Material: "materials",
  Texture2D: "textures",
  AudioClip: "sounds",
};

export function readProjectInfo(index: AssetIndex): ProjectInfo {
  const warnings: string[] = [];
  function unlessFaulty<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ScenewardError)) throw error;
      warnings.push(error.message);
      return undefined;
    }
  }
  function settings(name: string): YamlNode | undefined {
    const path = `ProjectSettings/${name}.asset`;
    return index.fileOf(path) ? unlessFaulty(() => readSettings(index, path)) : undefined;
  }

  const player = settings("ProjectSettings");
  const tagManager = settings("TagManager");
  const build = settings("EditorBuildSettings");
  const graphics = settings("GraphicsSettings");
  const packages = unlessFaulty(() => listPackagesFromFiles(index.root));
  const installed = new Set(packages?.map(({ name }) => name));
  return {
    unityVersion: projectUnityVersion(index.root),
    productName: textOf(child(player, "productName")),
    renderPipeline: graphics && renderPipelineOf(index, graphics, settings("QualitySettings"), installed),
    inputSystem: player && inputSystemOf(player),
    serializationMode: serializationModes[Number(textOf(child(settings("EditorSettings"), "m_SerializationMode")))],
    buildScenes: build && buildScenesOf(index, build),
    assemblies: assembliesOf(index),
    packages: packages
      ?.filter(({ name, direct }) => direct && !name.startsWith("com.unity.modules."))
      .map(({ name, version }) => ({ name, version })),
    absentPackages: index.absentPackages.length,
    tags: tagManager && itemsOf(child(tagManager, "tags")).flatMap((tag) => textOf(tag) || []),
    layers: tagManager && layersIn(tagManager).flatMap((name, layer) => (name ? { index: layer, name } : [])),
    size: sizeOf(index),
    warnings,
  };
}

/** Before Unity 2020.2 two switches stood for the one setting. */
function inputSystemOf(player: YamlNode): ProjectInfo["inputSystem"] {
  const value = (key: string): string | undefined => textOf(child(player, key));
  const handler = value("activeInputHandler");
  if (handler !== undefined) return inputSystems[Number(handler)];
  if (value("enableNativePlatformBackendsForNewInputSystem") !== "1") return "Input Manager";
  return value("disableOldInputManagerSupport") === "1" ? "Input System" : "Both";
}

/** A quality level's own pipeline goes before the default one, so a project can use several. */
function renderPipelineOf(
  index: AssetIndex,
  graphics: YamlNode,
  quality: YamlNode | undefined,
  installed: Set<string>,
): string {
  const usual = referenceOf(child(graphics, "m_CustomRenderPipeline"));
  const byLevel = itemsOf(child(quality, "m_QualitySettings")).map((level) =>
    referenceOf(child(level, "customRenderPipeline")),
  );
  const used = byLevel.length > 0 ? byLevel.map((own) => (own?.guid ? own : usual)) : [usual];
  return [...new Set(used.map((asset) => pipelineName(index, asset, installed)))].join(" and ");
}

function pipelineName(index: AssetIndex, asset: Reference | undefined, installed: Set<string>): string {
  if (!asset?.guid) return "Built-in";
  const path = index.pathOf(asset.guid);
  if (!path) return "one whose asset is not on disk";
  const document = unlessThrown(ScenewardError, () => readAsset(index, path).yaml.document(asset.fileId));
  const type = document && typeOfDocument(index, document);
  // In a fresh clone the pipeline's script is not on disk, and only the list of packages tells which it is.
  const isNamed = type !== undefined && /^\w+$/.test(type);
  const candidates = pipelines.filter((known) => (isNamed ? known.class === type : installed.has(known.package)));
  return (candidates.length === 1 ? candidates[0]?.name : undefined) ?? `custom (${isNamed ? type : stemOf(path)})`;
}

function buildScenesOf(index: AssetIndex, build: YamlNode): ProjectInfo["buildScenes"] {
  return itemsOf(child(build, "m_Scenes")).map((scene) => {
    const path = index.pathOf(textOf(child(scene, "guid")) ?? "") ?? textOf(child(scene, "path")) ?? "";
    return { path, enabled: textOf(child(scene, "enabled")) === "1", missing: index.fileOf(path) ? undefined : true };
  });
}

function assembliesOf(index: AssetIndex): ProjectInfo["assemblies"] {
  const { sources } = readScriptLayout({
    paths: () => index.paths().filter((path) => !index.entryOf(path)?.immutable),
    fileOf: (path) => index.fileOf(path),
    pathOf: (guid) => index.pathOf(guid),
  });
  return [...sources]
    .map(([name, files]) => ({ name, scripts: files.length }))
    .sort((a, b) => b.scripts - a.scripts || byText(a.name, b.name));
}

function sizeOf(index: AssetIndex): ProjectInfo["size"] {
  const byKind = Object.fromEntries([...Object.values(kindsByType), "models"].map((kind) => [kind, 0]));
  const size = { files: 0, bytes: 0, byKind };
  for (const { path, isFolder, immutable, size: bytes } of index.entries()) {
    if (isFolder || immutable || isMeta(path) || path.startsWith("ProjectSettings/")) continue;
    size.files++;
    size.bytes += bytes;
    const kind = isModel(path) ? "models" : kindsByType[typeByExtension(path)];
    if (kind) byKind[kind] = (byKind[kind] ?? 0) + 1;
  }
  return size;
}
