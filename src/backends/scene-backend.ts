import type { ScenewardError } from "../common/errors.ts";
import type { PreparedChange } from "../engine/command.ts";
import type { Inspection, InspectQuery } from "../scene/inspection.ts";
import type { ObjectRef } from "../scene/object-ref.ts";
import type { PropertyPath } from "../scene/property-path.ts";
import type { EditKind, EditResults, Override, ParsedEdit } from "../scene/scene-edit.ts";
import type { SceneListing } from "../scene/scene-listing.ts";

/** An object, and the path of the scene or prefab to look in. That is empty for what is open, and for an asset. */
export interface Address {
  scene: string;
  target: ObjectRef;
}

export interface Listings {
  scenes: SceneListing[];
  /** The names of the project's 32 layers. */
  layers(): string[];
}

export interface OverrideList {
  /** The source of the outermost instance. */
  prefab: string;
  total: number;
  overrides: Override[];
  /** What files can't show of them. */
  warnings?: string[];
}

/** Edits run in order until one fails. Those before it are kept, and have their results. */
export interface EditsRun {
  results: EditResults[EditKind][];
  failure?: ScenewardError;
}

/** What the Editor and the files each do with scenes, prefabs and assets. `withSceneBackend` chooses between them. */
export interface SceneBackend {
  /** With no scene, files look for the one that holds `about`. */
  list(scene: string, about?: ObjectRef): Promise<Listings>;
  /** A GameObject and all its components, or all objects of an asset. The caller picks the target's part. */
  inspect(address: Address, query: InspectQuery): Promise<Inspection>;
  /** With an empty property, all overrides of the target and of what is below it. */
  overrides(address: Address, property: PropertyPath, limit: number): Promise<OverrideList>;
  /** With `allOrNone`, an edit that would fail is found before the first is made, and its failure is thrown. */
  prepare(edits: readonly ParsedEdit[], allOrNone?: boolean): Promise<PreparedChange<EditsRun>>;
}
