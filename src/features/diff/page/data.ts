import type { ChangeKind, TreeRow } from "../../../scene/diff/changes.ts";
import type { TableRow } from "../table-rows.ts";

/** All that the review page shows. Its script only ever puts these texts into text nodes. */
export interface PageData {
  from: string;
  to: string;
  headline: string;
  kinds: { kind: ChangeKind; label: string }[];
  notes: string[];
  files: PageFile[];
}

export interface PageFile {
  path: string;
  status: string;
  statusText: string;
  totalChanges: number;
  warning?: string;
  notes: string[];
  diff?: string;
  objects: PageObject[];
}

export interface PageObject extends Omit<TreeRow, "changes"> {
  rows?: TableRow[];
}
