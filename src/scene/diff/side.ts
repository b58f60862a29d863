import type { Reference, UnityFile } from "../../formats/yaml/index.ts";

/** A GameObject, with the file's prefab instances expanded. */
export interface DiffObject {
  readonly name: string;
  readonly path: string;
  readonly active: boolean;
  /** Its place in `FileSide.objects`; -1 for one that an instance removes. */
  readonly index: number;
  readonly parent: DiffObject | undefined;
  readonly children: readonly DiffObject[];
  readonly components: readonly string[];
  /** For the root of an instance: the source's path. */
  readonly prefab: string | undefined;
}

/** What a document or an override's target is, for a reader. */
export interface Location {
  /** A GameObject's hierarchy path. Any other object has its name, or else its type. */
  name: string;
  /** The GameObject that it is or belongs to. */
  object?: DiffObject;
  id?: string;
  component?: string;
  /** It lies somewhere in `object`, in a prefab or model that can't be read. `component` is then its fileID there. */
  isHidden?: true;
}

/** A value as a reader sees it. */
export interface ShownValue {
  text: string;
  reference?: Reference;
  color?: string;
}

export interface ReferenceNames {
  nameReference(reference: Reference): string;
}

/** One version of a file, with what the rest of the project knew of it at that time. */
export interface FileSide extends ReferenceNames {
  readonly yaml: UnityFile;
  /** Parents come before their children, and siblings in their order. */
  objects(): readonly DiffObject[];
  /** The same text for the same GameObject in both versions. */
  identityOf(object: DiffObject): string;
  locate(fileId: string): Location;
  locateTarget(instanceId: string, targetId: string): Location;
  locateObject(object: DiffObject): Location;
  /** What the source prefab gives a property, if that can be read. */
  inheritedValue(instanceId: string, targetId: string, property: string): ShownValue | undefined;
}
