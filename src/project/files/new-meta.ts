import { extensionOf, isWithin } from "../../common/asset-path.ts";
import { randomBytes } from "../../common/hashes.ts";
import { isImported } from "./tree.ts";

/** An importer's name, and the fields that Unity writes between `externalObjects` and `userData`. */
type Importer = readonly [name: string, ...fields: string[]];

function native(mainObjectFileId: number): Importer {
  return ["NativeFormatImporter", `mainObjectFileID: ${mainObjectFileId}`];
}

const textImporter: Importer = ["TextScriptImporter"];

const importers: Readonly<Record<string, Importer>> = {
  ".cs": [
    "MonoImporter",
    "serializedVersion: 2",
    "defaultReferences: []",
    "executionOrder: 0",
    "icon: {instanceID: 0}",
  ],
  ".unity": ["DefaultImporter"],
  ".prefab": ["PrefabImporter"],
  ".asset": native(11400000),
  ".mat": native(2100000),
  ".anim": native(7400000),
  ".controller": native(9100000),
  ".asmdef": ["AssemblyDefinitionImporter"],
  ".shader": ["ShaderImporter", "defaultTextures: []", "nonModifiableTextures: []"],
  ".hlsl": ["ShaderIncludeImporter"],
  ".txt": textImporter,
  ".json": textImporter,
  ".md": textImporter,
  ".xml": textImporter,
};

/** Unity also passes over these names, and takes a folder with one of these extensions for one plug-in. */
const withoutMetas = /\/cvs(\/|$)|\.tmp$|\.(androidlib|bundle|framework|plugin|xcframework)\//i;

/** Whether Unity would give a `.meta` to a new file or folder at this path. It deletes one that belongs to nothing. */
export function needsMeta(path: string): boolean {
  return isImported(path) && !withoutMetas.test(path);
}

export interface NewMeta {
  guid: string;
  bytes: Buffer;
}

/**
 * The `.meta` of a new file or folder, with a new GUID. Where the importer's settings are not known, it holds only the
 * GUID, and Unity adds them when it imports the file. An `.asset` is taken for a ScriptableObject.
 */
export function newMeta(path: string, { isFolder = false } = {}): NewMeta {
  const guid = randomBytes(16).toString("hex");
  const isCopiedAsItIs = isFolder || isWithin(path, "Assets/StreamingAssets");
  const [name, ...fields] = (isCopiedAsItIs ? ["DefaultImporter"] : importers[extensionOf(path)]) ?? [];
  const settings = ["externalObjects: {}", ...fields, "userData: ", "assetBundleName: ", "assetBundleVariant: "];
  const lines = [
    "fileFormatVersion: 2",
    `guid: ${guid}`,
    ...(isFolder ? ["folderAsset: yes"] : []),
    ...(name ? [`${name}:`, ...settings.map((line) => `  ${line}`)] : []),
  ];
  return { guid, bytes: Buffer.from(`${lines.join("\n")}\n`) };
}
