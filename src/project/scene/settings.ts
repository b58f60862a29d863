import { join } from "node:path";
import { extensionOf } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { decodeTextOrBinary } from "../../formats/binary/index.ts";
import {
  child,
  detached,
  entriesOf,
  itemsOf,
  parsePlainYaml,
  readWhole,
  textOf,
  UnityFile,
  unlessUnreadable,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { lastSetupPath, readChosenScenes } from "./chosen-scenes.ts";

const builtInLayers = ["Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI"];

/** What open_scene chose or what was open last, else the first scene of the build, else the only scene. */
export function defaultScenes(catalog: AssetCatalog): string[] {
  const exists = (path: string | undefined): path is string => !!path && catalog.fileOf(path) !== undefined;
  const chosen = readChosenScenes(catalog.root).filter(exists);
  if (chosen.length > 0) return chosen;
  const lastOpen = listIn(catalog, lastSetupPath, "sceneSetups")
    .filter((setup) => textOf(child(setup, "isLoaded")) !== "0")
    .map((setup) => textOf(child(setup, "path")))
    .filter(exists);
  if (lastOpen.length > 0) return [...new Set(lastOpen)];

  const firstBuilt = listIn(catalog, "ProjectSettings/EditorBuildSettings.asset", "m_Scenes")
    .filter((scene) => textOf(child(scene, "enabled")) === "1")
    .map((scene) => catalog.pathOf(textOf(child(scene, "guid")) ?? "") ?? textOf(child(scene, "path")))
    .find(exists);
  if (firstBuilt) return [firstBuilt];

  const all = catalog.paths().filter((path) => extensionOf(path) === ".unity");
  const own = all.filter((path) => path.startsWith("Assets/"));
  const scenes = own.length > 0 ? own : all;
  if (scenes.length === 1) return scenes;
  if (scenes.length === 0) {
    throw new ScenewardError("ASSET_NOT_FOUND", "No scene is open, and the project has none.", {
      next: "Name a prefab as `scene`.",
    });
  }
  throw new ScenewardError("AMBIGUOUS", `No scene is open or in the build, and the project has ${scenes.length}.`, {
    next: "Name one as `scene`.",
    candidates: scenes.slice(0, 20),
  });
}

/** `tagManager` is that file, where the caller has a newer one than the disk's. */
export function layerNames(project: Pick<AssetCatalog, "root">, tagManager?: UnityFile): string[] {
  const saved = (): YamlNode | undefined => readSettings(project, "ProjectSettings/TagManager.asset");
  const layers = layersIn(tagManager ? tagManager.documents[0]?.parse() : unlessUnreadable(saved));
  return layers.length > 0 ? layers : builtInLayers;
}

/** By number. Before Unity 5 each layer had a key of its own. */
export function layersIn(tagManager: YamlNode | undefined): string[] {
  const keyed = entriesOf(tagManager).flatMap(({ key, value }) =>
    /^(?:Builtin|User) Layer \d+$/.test(key) ? value : [],
  );
  return [...itemsOf(child(tagManager, "layers")), ...keyed].map((layer) => detached(textOf(layer) ?? ""));
}

/** The fields of a settings file, whether it is text or binary. Every fault is an `UnreadableFile`. */
export function readSettings({ root }: Pick<AssetCatalog, "root">, path: string): YamlNode | undefined {
  const source = decodeTextOrBinary(path, readWhole(path, join(root, path)));
  return path.endsWith(".asset") ? new UnityFile(source).documents[0]?.parse() : parsePlainYaml(source);
}

/** These files only give defaults, so one that can't be read counts as empty. */
function listIn(catalog: AssetCatalog, path: string, field: string): readonly YamlNode[] {
  return itemsOf(
    child(
      unlessUnreadable(() => readSettings(catalog, path)),
      field,
    ),
  );
}
