import type { DocumentTable } from "./document-table.ts";

/** By GUID: how many uses there are, then the byte offsets of the first few. */
export type Mentions = Record<string, [count: number, ...offsets: number[]]>;

/** One entry in a UnityEvent's list. */
export interface EventCall {
  /** Where its method's name starts, in bytes. */
  offset: number;
  method: string;
  /** The GUID of the called component's script, or of the called asset. */
  target?: string;
  /** The class that declares the method, without its namespace. Older files don't have it. */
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

export const factsFormat = 3;

export function emptyFacts(): FileFacts {
  return {
    references: Object.create(null),
    strings: Object.create(null),
    calls: [],
    documents: { starts: [], idHashes: [] },
  };
}
