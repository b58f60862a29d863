import type { GivenField } from "./given-value.ts";
import type { ObjectRef } from "./object-ref.ts";
import type { PropertyPath } from "./property-path.ts";

interface Addressed {
  target: string;
  /** A scene or prefab. */
  scene?: string;
}

export interface OverrideChoice extends Addressed {
  component?: string;
  property?: string;
}

type Properties = Record<string, unknown>;

export type UiKind = "Canvas" | "Panel" | "Image" | "Text" | "Button" | "Toggle" | "Slider" | "InputField";

export interface EditArguments {
  create: {
    name?: string;
    parent?: string;
    scene?: string;
    primitive?: string;
    prefab?: string;
    ui?: UiKind;
    text?: string;
    /** By type. One that the object has already only gets the properties. */
    components?: Record<string, Properties>;
    position?: number[];
    rotation?: number[];
    scale?: number[];
  };
  add: Addressed & { type: string; properties?: Properties };
  set: Addressed & { component?: string; fileId?: string; properties: Properties };
  move: Addressed & { parent?: string; index?: number; toScene?: string; keepLocal?: boolean };
  duplicate: Addressed & { name?: string };
  delete: { targets: string[]; scene?: string };
  revertOverrides: OverrideChoice;
  applyOverrides: OverrideChoice;
  createPrefab: Addressed & { path: string };
}

export type EditKind = keyof EditArguments;

/** An edit as a tool gives it, and as the journal keeps it. */
export type SceneEdit<Kind extends EditKind = EditKind> = { [One in Kind]: { kind: One } & EditArguments[One] }[Kind];

export function targetsOf(edit: SceneEdit): string[] {
  if (edit.kind === "create") return edit.parent ? [edit.parent] : [];
  return edit.kind === "delete" ? edit.targets : [edit.target];
}

/** An edit as a back end gets it. Its scenes and assets are named by their paths. */
export interface ParsedEdit<Kind extends EditKind = EditKind> {
  given: SceneEdit<Kind>;
  /** Empty for what is open, and for an edit of an asset. */
  scene: string;
  /** For `create`, the parent, if there is one. Only `delete` has several. */
  targets: ObjectRef[];
  newParent?: ObjectRef;
  values: GivenField[];
  property: PropertyPath;
  /** For `create`. The key of each value starts with its component's type. */
  components?: GivenComponent[];
  ui?: NewUi;
}

export interface GivenComponent {
  type: string;
  values: GivenField[];
}

export interface NewPart {
  name: string;
  /** The index of an earlier part. */
  parent: number;
  components: GivenComponent[];
}

/** Each list is one tree of GameObjects, with its root first. */
export interface NewUi {
  parts: NewPart[];
  /** Made if the object has no Canvas to go in. Empty if it is a Canvas itself. */
  canvas: NewPart[];
  /** Made along with a Canvas, if there is none. */
  eventSystem: NewPart[];
}

/** One way in which an instance differs from its prefab. */
export interface Override {
  /** "property", "added" or "removed". */
  kind: string;
  target: string;
  property?: string;
  value?: unknown;
  prefabValue?: unknown;
}

/** What a back end found out about an edit. A preview has only what is known before the edit is made. */
export interface EditFacts extends Omit<PlacedObject, "scene"> {
  /** Undefined for an asset, whose own path is then `path`. */
  scene?: string;
  /** The scene that the object left for `scene`, if it did. */
  leftScenes: string[];
  index: number;
  type: string;
  /** The names that the target and the new parent had before the edit. */
  target: string;
  parent?: string;
  values: { key: string; before?: unknown; after: unknown }[];
  /** What was deleted, or the components or GameObjects that a new one required. */
  items: string[];
  overrides: Override[];
  /** The prefab that was made or whose overrides these are, and the base of a new variant. */
  prefab: string;
  basePrefab: string;
  /** What the files could not settle. */
  warnings?: string[];
}

/** What every edit's result says. An edit of the files is saved at once. */
export interface EditOutcome {
  source: "editor" | "files";
  warnings?: string[];
}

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

export type PrefabInstance = Pick<EditFacts, "id" | "path" | "prefab"> & { scene: string };

export interface EditResults {
  /** `alsoCreated` has the paths of a Canvas and an EventSystem that had to be made. */
  create: PlacedObject & { alsoCreated?: string[]; values?: Properties };
  add: Edited & { id: string; type: string; owner: string; alsoAdded: string[]; values: Properties };
  /** An asset has no id and no scene, and `path` is then its own. */
  set: { id?: string; type: string; path: string; scene?: string; temporary: boolean; values: Properties };
  move: PlacedObject & { index: number };
  duplicate: PlacedObject;
  delete: Edited & { deleted: string[] };
  revertOverrides: PrefabInstance & { reverted: string[] };
  applyOverrides: PrefabInstance & { applied: string[] };
  /** `id` and `scene` are those of the object that became an instance. */
  createPrefab: { path: string; variantOf?: string; id?: string; scene?: string };
}
