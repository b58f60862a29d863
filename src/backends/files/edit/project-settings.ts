import { join } from "node:path";
import type { WriteStyle } from "../../../formats/yaml/emit.ts";
import { itemsOf, textOf, UnityFile, unlessUnreadable } from "../../../formats/yaml/index.ts";
import { projectUnityVersion } from "../../../link/installs.ts";

/** The version of Unity that saves this project's files, which decides the form of what is new. */
export class UnityVersion {
  readonly #year: number;
  readonly #release: number;

  /** A project that names none is taken for the oldest that Sceneward supports. */
  constructor(root: string) {
    const [year = 2022, release = 3] = projectUnityVersion(root)?.split(".").map(Number) ?? [];
    [this.#year, this.#release] = [year, release];
  }

  /** Unity 6 is the year 6000. */
  isAtLeast(year: number, release = 0): boolean {
    return this.#year === year ? this.#release >= release : this.#year > year;
  }
}

export function writeStyleOf(root: string, version: UnityVersion): WriteStyle {
  const path = "ProjectSettings/EditorSettings.asset";
  const oneLine = unlessUnreadable(() =>
    UnityFile.read(path, join(root, path)).documents[0]?.text("m_SerializeInlineMappingsOnOneLine"),
  );
  return { wrapsFlowMaps: oneLine !== "1", quotesBrackets: version.isAtLeast(6000) };
}

export const tagManagerPath = "ProjectSettings/TagManager.asset";

const builtInTags = ["Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player", "GameController"];

export function tagsIn(tagManager: UnityFile | undefined): string[] {
  return [...builtInTags, ...itemsOf(tagManager?.documents[0]?.field("tags")).flatMap((tag) => textOf(tag) ?? [])];
}
