import type { Reference } from "../../formats/yaml/index.ts";

export const changeKinds = [
  "added",
  "deleted",
  "renamed",
  "moved",
  "reordered",
  "componentAdded",
  "componentRemoved",
  "changed",
] as const;

export type ChangeKind = (typeof changeKinds)[number];

/** One value, before and after. Null stands for a value that is not there, or that lies in a prefab that can't be read. */
export interface ValueChange {
  /** The serialized path. */
  property: string;
  old: string | null;
  new: string | null;
  /** Where the value is a reference, `old` or `new` is its name, and this is what the file says. */
  oldReference?: Reference;
  newReference?: Reference;
  /** For a colour or one of its channels: the whole colour, as `#rrggbbaa`. */
  oldColor?: string;
  newColor?: string;
}

/** A value of something that was added or deleted, or an element of a list whose length changed. */
export interface Detail extends ValueChange {
  component?: string;
}

export interface Change extends Partial<ValueChange> {
  kind: ChangeKind;
  /** A GameObject's hierarchy path. Any other object has its name, or else its type. */
  object: string;
  /** The GameObject's id, which other tools take. */
  id?: string;
  component?: string;
  /** The document that holds the change. For an override that is the prefab instance. */
  fileId?: string;
  /** For an override: its object's fileID in the source prefab, and what became of the override itself. */
  target?: string;
  override?: "added" | "changed" | "removed";
  /** For a GameObject that was added or deleted. */
  components?: string[];
  prefab?: string;
  /** How many GameObjects below a deleted one went with it. They are not listed apart. */
  descendants?: number;
  details?: Detail[];
  /** How many details were left out. */
  moreDetails?: number;
}

/** Differences that are counted and not listed. */
export interface Folded {
  /** Documents that only stand at another place in the file. */
  reorderedDocuments: number;
  /** Documents that are written differently and say the same, as when lines are wrapped anew. */
  rewritten: number;
  /** Fields that only one version has, since Unity or a script gained or lost them. */
  versionFields: number;
  /** Placeholders, sibling indexes and the like, in a file whose hierarchy is the same. */
  bookkeeping: number;
}

/** One GameObject of a file's hierarchy, in the order of the Hierarchy window. */
export interface TreeRow {
  name: string;
  depth: number;
  mark?: "added" | "deleted";
  isPrefab?: true;
  isInactive?: true;
  /** Indexes into the file's `changes`. */
  changes?: number[];
}

export function nothingFolded(): Folded {
  return { reorderedDocuments: 0, rewritten: 0, versionFields: 0, bookkeeping: 0 };
}
