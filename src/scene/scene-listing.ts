/** What both back ends say of a scene or prefab. Outlines, searches and paging are computed from this alone. */
export interface SceneListing {
  /** Empty for a scene that was never saved. */
  path: string;
  name: string;
  /** It has changes that are not in its file. */
  dirty: boolean;
  /** Depth first, in the Hierarchy window's order. */
  objects: readonly SceneObject[];
  /** What is wrong in the files but did not stop the listing, each with file and line. */
  warnings: readonly string[];
}

export interface SceneObject {
  readonly id: string;
  readonly name: string;
  readonly depth: number;
  /** Its own switch, whatever its parents' are. */
  readonly active: boolean;
  readonly tag: string;
  readonly layer: number;
  /** Short type names in the Inspector's order, the Transform included. */
  readonly components: readonly string[];
  /** From the Editor: for each component, the full names of its class, its bases and its interfaces. */
  readonly lineages?: readonly (readonly string[])[];
  /** On the root of a prefab instance: the path of its source. */
  readonly prefab?: string;
  /** On the one node that stands for a source that files can't show: why, as "model" or "not on disk". */
  readonly unreadable?: string;
  readonly selected?: boolean;
}

/** Stands in `components` for a MonoBehaviour that has no script. */
export const missingScript = "(missing script)";

/** Stands for the path of the open scene that was never saved. */
export const untitledScene = "Untitled";

/** A scene as a sentence names it. */
export function sceneName(path: string | undefined): string {
  return path || "the untitled scene";
}
