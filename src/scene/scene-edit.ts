/* The edits of `edit_objects`, and the result of each. Objects are named as docs/objects.md says. */

interface Addressed {
  target: string;
  /** An open scene, or any prefab. */
  scene?: string;
}

export interface OverrideChoice extends Addressed {
  component?: string;
  property?: string;
}

type Properties = Record<string, unknown>;

export interface EditArguments {
  create: {
    name?: string;
    parent?: string;
    scene?: string;
    primitive?: string;
    prefab?: string;
    position?: number[];
    rotation?: number[];
    scale?: number[];
  };
  add: Addressed & { type: string; properties?: Properties };
  set: Addressed & { component?: string; properties: Properties };
  move: Addressed & { parent?: string; index?: number; toScene?: string; keepLocal?: boolean };
  duplicate: Addressed & { name?: string };
  delete: { targets: string[]; scene?: string };
  revertOverrides: OverrideChoice;
  applyOverrides: OverrideChoice;
  createPrefab: Addressed & { path: string };
}

export type EditKind = keyof EditArguments;
export type SceneEdit = { [Kind in EditKind]: { kind: Kind } & EditArguments[Kind] }[EditKind];

export interface Edited {
  /** The scene or prefab that was changed. A prefab has been saved. */
  scene: string;
  /** Made in play mode, so gone when it ends. */
  temporary: boolean;
}

export interface PlacedObject extends Edited {
  id: string;
  name: string;
  path: string;
  position: number[];
  rotation: number[];
  scale: number[];
}

export interface EditResults {
  create: PlacedObject;
  add: Edited & { id: string; type: string; owner: string; alsoAdded: string[]; values: Properties };
  /** An asset has no id and no scene, and `path` is then its own. */
  set: { id?: string; type: string; path: string; scene?: string; temporary: boolean; values: Properties };
  move: PlacedObject & { index: number };
  duplicate: PlacedObject;
  delete: Edited & { deleted: string[] };
  revertOverrides: { id: string; path: string; scene: string; prefab: string; reverted: string[] };
  applyOverrides: { id: string; path: string; scene: string; prefab: string; applied: string[] };
  /** `id` and `scene` are those of the object that became an instance. */
  createPrefab: { path: string; variantOf?: string; id?: string; scene?: string };
}
