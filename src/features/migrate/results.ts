import type { UnreadFiles } from "../../project/asset-results.ts";

export interface MigrateArgs {
  script: string;
  from: string;
  to: string;
}

export type UseKind = "values" | "overrides" | "curves" | "listeners" | "animationEvents";

/** A use of the old name that stays as it is. */
export interface LeftUse {
  path: string;
  line?: number;
  why: string;
}

export interface Migration {
  /** The full name of the class. */
  class: string;
  from: string;
  to: string;
  /** Nothing was left, and every file was read. */
  complete: boolean;
  renamed: Record<UseKind, number>;
  totalFiles: number;
  /** The first of the files that changed. */
  files: string[];
  totalLeft: number;
  /** The first of those that were left. */
  left: LeftUse[];
  unread: UnreadFiles;
  warnings: string[];
  notImported?: string;
}
