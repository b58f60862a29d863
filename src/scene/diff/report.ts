import type { Change, ChangeKind, Folded, TreeRow } from "./changes.ts";

/** The files on disk that a change to a prefab shows in. */
export interface Reach {
  /** Scenes and prefabs that hold an instance of it, at any depth. A variant is one. */
  instances: string[];
  /** Other files that refer to it or to one of those prefabs, as a spawner does. */
  references: string[];
  unreadFiles: number;
}

export interface FileReport {
  path: string;
  status: "added" | "deleted" | "modified" | "moved";
  /** For a moved file: where it was, and whether its content changed too. */
  from?: string;
  edited?: true;
  /** On all pages. A file that is not of Unity's format has none, and is only listed. */
  totalChanges: number;
  changes: Change[];
  /** An earlier page has this file's start. */
  continued?: true;
  folded?: Folded;
  /** The names behind `folded.versionFields`. */
  versionFields?: string[];
  /** Why a file of Unity's format could not be compared by object. */
  notCompared?: string;
  /** A unified diff, if one was asked for. */
  diff?: string;
  reaches?: Reach;
  tree?: TreeRow[];
}

export interface DiffSummary {
  files: number;
  changes: number;
  byKind: Partial<Record<ChangeKind, number>>;
  folded: Folded;
  /** How many files have `notCompared`. */
  notCompared: number;
}

export interface DiffReport {
  from: string;
  to: string;
  /** Of all pages. */
  summary: DiffSummary;
  /** On the first of several pages: the files, as many as fit. */
  overview?: Omit<FileReport, "changes">[];
  files: FileReport[];
  /** What was not compared, apart from files. */
  notes: string[];
  /** How many entries later pages hold. */
  omitted: number;
  nextCursor?: string;
}
