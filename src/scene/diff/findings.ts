import { unlessUnreadable } from "../../formats/yaml/index.ts";
import { type Change, type ChangeKind, type Detail, type Folded, nothingFolded } from "./changes.ts";
import type { DiffObject, FileSide, Location } from "./side.ts";

/** A change, with what is not part of an answer. */
export interface Finding {
  change: Change;
  /** The GameObject that it is shown on. */
  object?: DiffObject;
  /** Details cost a parse, so they are made only for the changes that are shown. */
  explain?(): Detail[];
}

export type ChangeFacts = Omit<Change, "kind" | "object" | "id"> & Pick<Finding, "explain">;

export interface CompareOptions {
  /** List the fields that only one version has, instead of counting them. */
  unfold?: boolean;
}

interface ScriptField {
  fileId: string;
  property: string;
  /** For `versionFields`. */
  name: string;
  value: string;
}

const fewestAlike = 3;

/** The change as an answer holds it, with at most `limit` details for each component. */
export function explained({ change, explain }: Finding, limit: number): Change {
  if (!explain) return change;
  const all = unlessUnreadable(explain) ?? [{ property: "(values)", old: null, new: "(they can't be read)" }];
  const counts = new Map<string | undefined, number>();
  const details = all.filter(({ component }) => {
    const count = counts.get(component) ?? 0;
    counts.set(component, count + 1);
    return count < limit && counts.size <= limit;
  });
  return { ...change, details, moreDetails: all.length - details.length || undefined };
}

/** What the comparison of one file has found so far. */
export class Findings {
  all: Finding[] = [];
  readonly folded: Folded = nothingFolded();
  /** The names behind `folded.versionFields`. */
  readonly versionFields = new Set<string>();
  /** Rises with all that is found, listed or not, so a caller can tell whether a document had any real difference. */
  count = 0;

  /** By script and path: the fields that came or went with a value. */
  readonly #scriptFields = new Map<string, ScriptField[]>();

  constructor(private readonly options: CompareOptions) {}

  add(kind: ChangeKind, { name, id, component, object }: Location, { explain, ...facts }: ChangeFacts = {}): void {
    this.count++;
    this.all.push({ change: { kind, object: name, id, component, ...facts }, object, explain });
  }

  /** False if the caller has to list the field after all. */
  foldVersionField(name: string): boolean {
    if (this.options.unfold) return false;
    this.count++;
    this.folded.versionFields++;
    this.versionFields.add(name);
    return true;
  }

  noteScriptField(script: string, field: ScriptField): void {
    const key = `${script} ${field.property}`;
    const others = this.#scriptFields.get(key);
    if (others) others.push(field);
    else this.#scriptFields.set(key, [field]);
  }

  /** A field that comes or goes with one value on several objects, and never with another, has the script's default. */
  foldScriptDefaults(): void {
    const folded = new Set<string>();
    for (const fields of this.#scriptFields.values()) {
      if (fields.length < fewestAlike || new Set(fields.map(({ value }) => value)).size > 1) continue;
      for (const { fileId, property, name } of fields)
        if (this.foldVersionField(name)) folded.add(`${fileId} ${property}`);
    }
    if (folded.size > 0) this.all = this.all.filter(({ change }) => !folded.has(`${change.fileId} ${change.property}`));
  }

  foldBookkeeping(): void {
    this.count++;
    this.folded.bookkeeping++;
  }
}

/** Both versions of a file. */
export interface Sides {
  before: FileSide;
  after: FileSide;
}
