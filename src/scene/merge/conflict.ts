export const sides = ["ours", "theirs"] as const;
export type Side = (typeof sides)[number];

export interface Three<T> {
  base: T;
  ours: T;
  theirs: T;
}

export function otherSide(side: Side): Side {
  return side === "ours" ? "theirs" : "ours";
}

export function mapThree<T, U>(three: Three<T>, map: (value: T) => U): Three<U> {
  return { base: map(three.base), ours: map(three.ours), theirs: map(three.theirs) };
}

export function listThree<T>({ base, ours, theirs }: Three<T>): T[] {
  return [base, ours, theirs];
}

/** The side that holds every change, or undefined if the two made different ones. */
export function changedSide<T>({ base, ours, theirs }: Three<T>): Side | undefined {
  if (ours === theirs || theirs === base) return "ours";
  return ours === base ? "theirs" : undefined;
}

/** docs/merge.md explains each. */
export type ConflictKind = "value" | "list" | "order" | "deleted" | "parent" | "loop" | "duplicate" | "object" | "file";

export type ChoiceName = Side | "both" | "value";

export type Choice = Side | "both" | { value: unknown };

/** By the conflict's id. */
export type Choices = Readonly<Record<string, Choice>>;

/** Its three values are for reading. Null means that the version has no such value or object. */
export interface Conflict extends Three<string | null> {
  /** The same three versions always give the same id. */
  id: string;
  kind: ConflictKind;
  /** The path in the hierarchy, or the name of an asset. It is empty for the whole file. */
  object: string;
  component?: string;
  fileId?: string;
  /** The serialized path. */
  property?: string;
  reason: string;
  choices: ChoiceName[];
}
