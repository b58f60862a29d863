/** What a change to files leaves for Unity to do. */
export interface Imported {
  /** Why an Editor that is there has not yet taken the change in. */
  notImported?: string;
  /** Code has changed, and may not be loaded yet. */
  needsCompile: boolean;
}
