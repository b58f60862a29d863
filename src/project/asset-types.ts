import { extensionOf } from "../common/asset-path.ts";

/** Unity's own format: YAML, unless it was saved as binary. */
const serialized: Record<string, string> = {
  SceneAsset: "unity",
  GameObject: "prefab",
  Material: "mat",
  AnimationClip: "anim",
  AnimatorController: "controller",
  AnimatorOverrideController: "overridecontroller",
  AvatarMask: "mask",
  AudioMixer: "mixer",
  PhysicMaterial: "physicmaterial",
  PhysicsMaterial: "physicsmaterial",
  PhysicsMaterial2D: "physicsmaterial2d",
  RenderTexture: "rendertexture",
  Cubemap: "cubemap",
  Flare: "flare",
  Font: "fontsettings",
  GUISkin: "guiskin",
  LightingSettings: "lighting",
  LightmapParameters: "giparams",
  Preset: "preset",
  TimelineAsset: "playable",
  SignalAsset: "signal",
  SpriteAtlas: "spriteatlas spriteatlasv2",
  TerrainLayer: "terrainlayer",
  ShaderVariantCollection: "shadervariants",
  VisualEffectAsset: "vfx",
  SceneTemplateAsset: "scenetemplate",
  "": "asset",
};

/** Text of other formats that names assets by GUID. */
const guidText: Record<string, string> = {
  AssemblyDefinitionAsset: "asmdef",
  AssemblyDefinitionReferenceAsset: "asmref",
  Shader: "shadergraph",
  SubGraphAsset: "shadersubgraph",
  VisualTreeAsset: "uxml",
  StyleSheet: "uss",
  ThemeStyleSheet: "tss",
};

const source: Record<string, string> = {
  MonoScript: "cs",
  Shader: "shader",
  ComputeShader: "compute",
  ShaderInclude: "cginc hlsl glslinc",
  InputActionAsset: "inputactions",
  TextAsset: "txt json xml csv md html htm yaml fnt",
};

const models = "fbx obj blend dae 3ds dxf ma mb max c4d";

const media: Record<string, string> = {
  Texture2D: "png jpg jpeg tga psd psb tif tiff gif bmp exr hdr iff pict dds ktx",
  AudioClip: "wav mp3 ogg aif aiff flac mod it s3m xm",
  VideoClip: "mp4 mov webm avi m4v mpg mpeg ogv wmv",
  Font: "ttf otf",
  GameObject: models,
  TextAsset: "bytes",
  DefaultAsset: "dll so a dylib aar jar pdb mdb pdf zip",
};

const tables = { serialized, guidText, source, media };

export type Format = keyof typeof tables;

const known = new Map<string, { format: Format; type: string }>(
  Object.entries(tables).flatMap(([format, table]) =>
    Object.entries(table).flatMap(([type, extensions]) =>
      extensions.split(" ").map((extension) => [`.${extension}`, { format: format as Format, type }] as const),
    ),
  ),
);

/** Undefined for an extension that is not known here, such as a package's own. */
export function formatOf(path: string): Format | undefined {
  return known.get(extensionOf(path))?.format;
}

/** The type of the main object that Unity makes of the file; empty where the extension doesn't tell. */
export function typeByExtension(path: string): string {
  return known.get(extensionOf(path))?.type ?? "";
}

export function isModel(path: string): boolean {
  return models.split(" ").includes(extensionOf(path).slice(1));
}

export function typesKnownByExtension(): string[] {
  return [...known.values()].map(({ type }) => type);
}
