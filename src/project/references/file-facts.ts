import type { DocumentTable } from "./document-table.ts";

/** By GUID: how many uses there are, then the byte offsets of the first few. */
export type Mentions = Record<string, [count: number, ...offsets: number[]]>;

/** A saved call of a method by its name. */
export interface EventCall {
  /** Where its method's name starts, in bytes. */
  offset: number;
  method: string;
  /** Absent for a UnityEvent's listener. */
  kind?: "animation" | "ultEvent";
  /** The GUID of the called component's script, or of the called asset. */
  target?: string;
  /** The called object's fileID, if it is in the asset `target`. */
  targetId?: string;
  /** The class that declared the method when the listener was set, without its namespace. Older files don't have it. */
  targetClass?: string;
}

/**
 * What the index keeps of one file: enough to count, and to find the few bytes that describe a use.
 * Change `factsFormat` with it.
 */
export interface FileFacts {
  references: Mentions;
  /** GUIDs that stand in strings, or in text that is not Unity's YAML. */
  strings: Mentions;
  calls: EventCall[];
  documents: DocumentTable;
  /** The offsets are those of the text once it is UTF-8 with "\n" line ends, not those on disk. */
  converted?: true;
  /** It is not YAML, so has no fields. */
  plain?: true;
  /** Why references in it can't be seen. */
  unread?: string;
}

export const factsFormat = 5;

export function emptyFacts(): FileFacts {
  return {
    references: Object.create(null),
    strings: Object.create(null),
    calls: [],
    documents: { starts: [], idHashes: [] },
  };
}
