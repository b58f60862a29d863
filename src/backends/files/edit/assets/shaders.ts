/* The shaders that files can name: those on disk, and the default ones of two render pipelines. */
import { extensionOf, isAssetPath } from "../../../../common/asset-path.ts";
import { orUndefined, ScenewardError } from "../../../../common/errors.ts";
import { type ShaderProperties, shaderNameIn, shaderPropertiesIn } from "../../../../formats/shaderlab.ts";
import type { TypedReference } from "../../../../formats/yaml/index.ts";
import { decodeLines } from "../../../../formats/yaml/index.ts";
import type { AssetCatalog } from "../../../../project/asset-catalog.ts";
import { readAssetBytes } from "../../../../project/scene/read-asset.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import { builtInExtra } from "../forms/form.ts";

export interface Shader {
  name: string;
  reference: TypedReference;
  /** Undefined if the file's text doesn't tell them. */
  properties?: ShaderProperties;
  /** It has more properties than these. */
  isPartial?: true;
}

const commonTextures = [
  "_BumpMap",
  "_DetailAlbedoMap",
  "_DetailMask",
  "_DetailNormalMap",
  "_EmissionMap",
  "_MainTex",
  "_MetallicGlossMap",
  "_OcclusionMap",
  "_ParallaxMap",
];
const commonFloats = {
  _BumpScale: 1,
  _Cutoff: 0.5,
  _DetailNormalMapScale: 1,
  _DstBlend: 0,
  _Metallic: 0,
  _OcclusionStrength: 1,
  _SmoothnessTextureChannel: 0,
  _SpecularHighlights: 1,
  _SrcBlend: 1,
  _ZWrite: 1,
};
const commonColors = { _Color: [1, 1, 1, 1], _EmissionColor: [0, 0, 0, 1] };

const commonSwitches = [
  ...commonTextures.filter((name) => name !== "_MainTex"),
  "_SmoothnessTextureChannel",
  "_SpecularHighlights",
];

export const standard: Shader = {
  name: "Standard",
  reference: { fileId: "46", guid: builtInExtra, type: "0" },
  properties: {
    textures: commonTextures,
    integers: {},
    floats: {
      ...commonFloats,
      _GlossMapScale: 1,
      _Glossiness: 0.5,
      _GlossyReflections: 1,
      _Mode: 0,
      _Parallax: 0.02,
      _UVSec: 0,
    },
    colors: commonColors,
    main: {},
    hidden: ["_Mode", "_SrcBlend", "_DstBlend", "_ZWrite"],
    switches: [...commonSwitches, "_Mode", "_GlossyReflections"],
  },
};

/** For a project whose packages are not on disk. It has the main properties, and Unity takes the rest from the shader. */
export const universalLit: Shader = {
  name: "Universal Render Pipeline/Lit",
  reference: { fileId: "4800000", guid: "933532a4fcc9baf4fa0491de14d08ed7" },
  properties: {
    textures: [...commonTextures, "_BaseMap", "_SpecGlossMap"],
    integers: {},
    floats: {
      ...commonFloats,
      _AlphaClip: 0,
      _Blend: 0,
      _Cull: 2,
      _EnvironmentReflections: 1,
      _Parallax: 0.005,
      _ReceiveShadows: 1,
      _Smoothness: 0.5,
      _Surface: 0,
      _WorkflowMode: 1,
    },
    colors: { ...commonColors, _BaseColor: [1, 1, 1, 1], _SpecColor: [0.2, 0.2, 0.2, 1] },
    main: { _Color: "_BaseColor", _MainTex: "_BaseMap" },
    hidden: ["_Color", "_MainTex", "_SrcBlend", "_DstBlend", "_ZWrite"],
    switches: [
      ...commonSwitches,
      "_AlphaClip",
      "_Blend",
      "_EnvironmentReflections",
      "_ReceiveShadows",
      "_SpecGlossMap",
      "_Surface",
      "_WorkflowMode",
    ],
  },
  isPartial: true,
};

/** By the name that Shader.Find takes, or by its file's path. */
export function findShader(catalog: AssetCatalog, name: string): Shader {
  if (name === standard.name || name === `built-in::${standard.name}`) return standard;
  if (isAssetPath(name)) return shaderAt(catalog, catalog.resolve(name));
  const textAt = (path: string): string => orUndefined(() => decodeLines(readAssetBytes(catalog, path))) ?? "";
  const names = new Map(
    catalog
      .paths()
      .filter((path) => extensionOf(path) === ".shader")
      .map((path) => [path, shaderNameIn(textAt(path))]),
  );
  const paths = [...names.keys()].filter((path) => names.get(path) === name);
  if (paths.length > 1)
    throw new ScenewardError("AMBIGUOUS", `Several shaders are called "${name}".`, { candidates: paths });
  if (paths[0]) return shaderAt(catalog, paths[0]);
  const hasUniversal = catalog.absentPackages.includes("com.unity.render-pipelines.universal");
  if (name === universalLit.name && hasUniversal) return universalLit;
  const known = [standard.name, ...(hasUniversal ? [universalLit.name] : []), ...names.values()];
  const word = name.slice(name.lastIndexOf("/") + 1).toLowerCase();
  throw new ScenewardError(
    "ASSET_NOT_FOUND",
    `No .shader file on disk is called "${name}". Of Unity's own shaders, files know only Standard.`,
    {
      candidates: known.flatMap((one) => (one?.toLowerCase().includes(word) ? one : [])).slice(0, 10),
      next: "Name a shader of the project, or ask the user to choose it in Unity.",
    },
  );
}

/** The shader that a material refers to, if files can tell which it is. */
export function shaderOf(catalog: AssetCatalog, { guid = "", fileId }: TypedReference): Shader | undefined {
  const path = catalog.pathOf(guid);
  if (path && extensionOf(path) === ".shader" && catalog.fileOf(path)) return shaderAt(catalog, path);
  return [standard, universalLit].find(({ reference }) => reference.guid === guid && reference.fileId === fileId);
}

function shaderAt(catalog: AssetCatalog, path: string): Shader {
  const [file, guid] = [catalog.fileOf(path), catalog.guidOf(path)];
  if (extensionOf(path) === ".shadergraph") throw needsUnity(`Only Unity's import tells the properties of ${path}.`);
  if (extensionOf(path) !== ".shader" || !file) throw new ScenewardError("INVALID_ARGUMENT", `${path} is no shader.`);
  if (!guid) throw needsUnity(`${path} has no .meta yet, so nothing can refer to it.`);
  const text = decodeLines(readAssetBytes(catalog, path));
  const name = shaderNameIn(text);
  const properties = name === undefined ? undefined : shaderPropertiesIn(text);
  return { name: name ?? path, reference: { fileId: "4800000", guid }, properties };
}
