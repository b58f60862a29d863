import { posix } from "node:path";
import { extensionOf, nameOf } from "../../common/asset-path.ts";
import { isRecord, readJson } from "../../common/json.ts";
import type { TypeCatalog } from "../../scene/type-catalog.ts";
import { formatOf, typeByExtension } from "../asset-types.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { ScriptFacts } from "../scripts/script-facts.ts";

/** Unity, a build or Editor code reads what is in these folders without any reference to it. */
const specialFolder =
  /\/(Resources|StreamingAssets|Editor|Editor Default Resources|Gizmos|Plugins|WebGLTemplates|ScriptTemplates|TextMesh Pro|AddressableAssetsData)\//i;
/** Unity finds these by their type, or they are code. */
const foundByType = new Set(
  "MonoScript DefaultAsset AssemblyDefinitionAsset AssemblyDefinitionReferenceAsset SpriteAtlas Preset SceneTemplateAsset".split(
    " ",
  ),
);
const documentEndings = [".md", ".html", ".htm", ".xml", ".yaml"];
const documentName =
  /licen[cs]e|read ?me|notice|copying|copyright|attribution|credits|change ?log|\/ofl|\/package\.json$/i;

/** Whether the file is content that only a reference or a name brings into use. Any other file counts as used. */
export function canBeUnused(path: string): boolean {
  if (!path.startsWith("Assets/") || !formatOf(path) || specialFolder.test(path)) return false;
  const type = typeByExtension(path);
  if (foundByType.has(type) || documentEndings.includes(extensionOf(path))) return false;
  return type !== "TextAsset" || !documentName.test(path);
}

/** The folders of assemblies that only the Editor or tests load. */
export function editorAssemblyFolders(index: AssetIndex): string[] {
  return index.paths().flatMap((path) => {
    const json =
      path.startsWith("Assets/") && path.endsWith(".asmdef") ? readJson(index.fileOf(path) ?? "") : undefined;
    if (!isRecord(json)) return [];
    const isTests = /UNITY_INCLUDE_TESTS|TestAssemblies/.test(
      `${json.defineConstraints} ${json.optionalUnityReferences}`,
    );
    return isTests || String(json.includePlatforms) === "Editor" ? [posix.dirname(path)] : [];
  });
}

/** A package puts its own resources into a folder that has its name, and its code finds them there. */
export function packageResourceFolders(index: AssetIndex): string[] {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const folders = [...index.entries()].filter(({ path, isFolder }) => isFolder && path.split("/").length === 2);
  const mounted = folders.filter(({ path }) => path.startsWith("Packages/")).map(({ path }) => path);

  const names = [...mounted, ...index.absentPackages].map((name) => plain(name.split(".").slice(2).join("")));
  return folders
    .map(({ path }) => path)
    .filter((path) => path.startsWith("Assets/") && names.includes(plain(nameOf(path))));
}

/** Tells which ScriptableObjects code may look up by their class, with no reference to them. */
export class TypeSearches {
  readonly #words = new Set<string>();
  #mayFindAny = false;

  constructor(
    readonly index: AssetIndex,
    readonly types: TypeCatalog,
    readonly editorFolders: readonly string[],
  ) {}

  addScript({ identifiers, strings }: ScriptFacts): void {
    if (!/\n(FindAssets|FindAssetGUIDs|FindObjectsOfTypeAll)\n/.test(identifiers)) return;
    for (const word of `${identifiers} ${strings}`.split(/[^\p{L}\p{N}_]+/u)) this.#words.add(word.toLowerCase());
    const isGeneric = /\bt: ?(\{|$)/m.test(strings) && /\n(T|T[A-Z][a-z]\w*|Type)\n/.test(identifiers);
    this.#mayFindAny ||= isGeneric || /\bt: ?ScriptableObject/i.test(strings);
  }

  /** Packages and Editor code find their settings by type, so only the game's own classes can be ruled out. */
  mayFind(scriptGuid: string): boolean {
    const script = this.index.pathOf(scriptGuid);
    const type = this.types.ofScript(scriptGuid);
    if (this.#mayFindAny || !script?.startsWith("Assets/") || !type || type.unknownBase !== undefined) return true;
    if (/\/Editor\//i.test(script) || this.editorFolders.some((folder) => script.startsWith(`${folder}/`))) return true;
    return [type, ...type.bases].some(
      ({ name, origin, paths }) =>
        origin === "script" &&
        (this.#words.has(name.toLowerCase()) || paths.some((path) => !path.startsWith("Assets/"))),
    );
  }
}
