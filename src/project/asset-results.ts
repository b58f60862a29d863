import type * as wire from "../generated/sceneward/v1/assets_pb.ts";

/** One place where a file uses an asset. */
export interface AssetUse {
  /** The GameObject's name, or its hierarchy path when one file was asked for. */
  object?: string;
  id?: string;
  /** The component, or whatever else holds the field. */
  type?: string;
  /** A property path. */
  field?: string;
  /** The source of the prefab instance in which the use lies. Without `id`, `object` is then that instance. */
  prefab?: string;
  /** The field is a prefab override. */
  override?: true;
  /** Given in a script, and when one file was asked for. */
  line?: number;
  /** That line of a script. */
  code?: string;
}

export interface FileUses {
  path: string;
  count: number;
  uses: AssetUse[];
}

export interface EventUse extends AssetUse {
  path: string;
  method: string;
  /** Absent for a UnityEvent's listener. */
  kind?: "animation" | "ultEvent";
  /** The class of the object that is called, where the files tell. */
  target?: string;
}

/** Files whose references can't be seen, with the first few. */
export interface UnreadFiles {
  total: number;
  files: { path: string; cause: string }[];
}

/** The lists of files that `find_references` gives. Each has its total, as `files` has `totalFiles`. */
export type UseList =
  "files" | "stringFiles" | "valueFiles" | "subclassFiles" | "folderFiles" | "loadFiles" | "codeFiles";

export interface ReferenceTotals extends Record<`total${Capitalize<UseList>}`, number> {
  asset?: string;
  guid?: string;
  /** What `valueFiles` hold, such as "the tag Enemy". */
  subject?: string;
  byExtension: Record<string, number>;
  totalEventCalls: number;
  /** How often each method is called, for the most called. */
  methods: { name: string; count: number }[];
  totalSubclasses: number;
  /** The first of them. */
  subclasses: { name: string; path: string }[];
  /** The kinds of use that the search can't see. */
  notSearched: string[];
  unread: UnreadFiles;
}

export type ReferenceRow = { list: UseList; item: FileUses } | { list: "eventCalls"; item: EventUse };

/** `unverified` means that the GUID is not on disk, but may belong to a package that is not on disk either. */
export type GuidStatus = "found" | "builtIn" | "missing" | "unverified";

export interface Dependency {
  guid: string;
  path?: string;
  status: GuidStatus;
  /** The file that uses it, unless that is the asset itself. */
  via?: string;
  /** It is named only in a string, which does not by itself put it into a build. */
  inString?: true;
}

export interface ResolvedAsset {
  input: string;
  status: GuidStatus | "ambiguous";
  path?: string;
  guid?: string;
  candidates?: string[];
  /** Why `guid` may not be the one that Unity uses. */
  warning?: string;
}

export const findingKinds = [
  "mergeConflict",
  "lfsPointer",
  "unreadable",
  "duplicateGuid",
  "missingScript",
  "brokenReference",
  "missingMeta",
  "orphanedMeta",
  "deadListener",
  "deadAnimationEvent",
  "undefinedTag",
  "staleBuildScene",
  "orphanedValue",
  "orphanedOverride",
] as const;

export type FindingKind = (typeof findingKinds)[number];

export type Severity = "error" | "warning";

export interface Finding {
  kind: FindingKind;
  severity: Severity;
  path: string;
  line?: number;
  message: string;
  /** It stays the same when lines shift, and when the file or its objects are renamed. */
  fingerprint: string;
  /** The file's path from the repository's root, where that differs from `path`. */
  repositoryPath?: string;
}

export interface SearchHit {
  provider: string;
  name: string;
  path: string;
  type?: string;
  guid?: string;
  id?: string;
}

export interface SearchQuery {
  query: string;
  providers: string[];
  types: string[];
  extensions: string[];
  path?: string;
}

export interface SearchOutcome {
  total: number;
  /** The first hits. There may be fewer than `total`. */
  hits: SearchHit[];
  /** What was not understood, not applied or left out. */
  warnings: string[];
}

export const saveFormats = ["json", "csv", "tsv"] as const;
export type SaveFormat = (typeof saveFormats)[number];

export type SearchProvider = Omit<wire.SearchProvider, "$typeName">;
