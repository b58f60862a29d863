import { asGuid } from "../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { child, itemsOf, textOf, type UnityFile } from "../../formats/yaml/index.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { readAsset } from "../scene/read-asset.ts";
import type { Fault } from "./fault.ts";
import type { FileObjects } from "./object-collector.ts";

export const buildSettingsPath = "ProjectSettings/EditorBuildSettings.asset";
const tagManagerPath = "ProjectSettings/TagManager.asset";
const builtInTags = ["Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player", "GameController"];

/** Undefined for a file that is not there or can't be read. The second is a finding of its own. */
function readSettings<T>(index: AssetIndex, path: string, pick: (file: UnityFile) => T): T | undefined {
  return unlessThrown(ScenewardError, () => pick(readAsset(index, path).yaml));
}

export function definedTags(index: AssetIndex): Set<string> | undefined {
  return readSettings(index, tagManagerPath, ({ documents }) => {
    const own = itemsOf(documents[0]?.field("tags")).flatMap((tag) => textOf(tag) ?? []);
    return new Set([...builtInTags, ...own]);
  });
}

export function checkTags(path: string, { tags }: FileObjects, defined: ReadonlySet<string>): Fault[] {
  return [...tags]
    .filter(([tag]) => !defined.has(tag))
    .map(([tag, { holder, line }]) => ({
      kind: "undefinedTag",
      path,
      line,
      holder,
      subject: tag,
      text: `has the tag "${tag}", which is not in ${tagManagerPath}.`,
    }));
}

export interface BuildScene {
  path: string;
  /** Old projects have none. */
  guid: string | undefined;
  enabled: boolean;
  line: number;
}

export function buildScenes(index: AssetIndex): BuildScene[] | undefined {
  return readSettings(index, buildSettingsPath, scenesInBuild);
}

function scenesInBuild({ documents, source }: UnityFile): BuildScene[] {
  return itemsOf(documents[0]?.field("m_Scenes")).map((scene) => ({
    path: textOf(child(scene, "path")) ?? "",
    guid: asGuid(textOf(child(scene, "guid"))?.replace(/^0+$/, "") ?? ""),
    enabled: textOf(child(scene, "enabled")) !== "0",
    line: source.lineAt((child(scene, "path") ?? scene).offset),
  }));
}

/** `isUnverified` tells of a GUID that the check of references has left open. */
export function checkBuildScenes(index: AssetIndex, isUnverified: (guid: string) => boolean): Fault[] {
  return (buildScenes(index) ?? []).flatMap(({ path, guid, enabled, line }, at): Fault[] => {
    const actual = guid && index.pathOf(guid);
    if (actual === path || path === "") return [];
    const where = {
      kind: "staleBuildScene",
      path: buildSettingsPath,
      line,
      field: `m_Scenes[${at}].path`,
      subject: path,
    } as const;
    if (actual) return [{ ...where, severity: "warning", text: `is ${path}, but that scene is now at ${actual}.` }];
    // A GUID that is known to be broken has its own finding, and a package's scene may only be absent.
    if (index.entryOf(path) || (guid && !isUnverified(guid)) || !path.startsWith("Assets/")) return [];
    return [{ ...where, severity: enabled ? "error" : "warning", text: `is ${path}, which is not there.` }];
  });
}
