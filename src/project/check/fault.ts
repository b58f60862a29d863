import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import { sha256 } from "../../common/hashes.ts";
import type { FindingKind, Severity } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";

/** A finding before its object is named. Naming expands the file, so only those that are shown get it. */
export interface Fault {
  kind: FindingKind;
  /** An error, unless this says otherwise. */
  severity?: Severity;
  path: string;
  line?: number;
  /** What tells it from the file's other faults of its kind. It holds no line, and no name of an object or a file. */
  subject?: string;
  /** The fileID of the object that has the fault. The message starts with that object's name. */
  holder?: string;
  /** The property that has the fault. Without `line`, the finding points at this field of `holder`. */
  field?: string;
  text: string;
}

/** What a check could not decide. Each set holds keys that stay the same from one check to the next. */
export class Doubts {
  /** GUIDs that no file has, and that a package which is not on disk may have. Each comes with its users. */
  readonly guids = new Map<string, Set<string>>();
  /** Methods and fields, as `Class.member`, that a base class whose source is not on disk may declare. */
  readonly members = new Set<string>();
  /** By path, why a file's content could not be checked. */
  readonly unread = new Map<string, string>();
}

export function severityOf(fault: Fault): Severity {
  return fault.severity ?? "error";
}

/** A file counts by its GUID, so a move keeps its fingerprints. */
export function fingerprintOf(index: AssetIndex, { kind, path, subject = "" }: Fault): string {
  const guid = index.guidOf(withoutMeta(path));
  const file = guid && kind !== "duplicateGuid" ? `${guid}${isMeta(path) ? ".meta" : ""}` : path;
  return sha256(`${kind}\n${file}\n${subject}`).slice(0, 20);
}
