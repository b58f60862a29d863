import type { Side } from "./conflict.ts";

/**
 * What a conflict between objects makes follow one side. Deleting or moving an object changes several documents, which
 * have to be settled alike. Each map is by fileID, and its first entry for one stands.
 */
export class Pins {
  /** Whether the object exists, and with that the lists that hold it and the references to it. */
  readonly existence = new Map<string, Side>();
  /** Its parent, its place relative to that parent, and the lists that hold it. */
  readonly placement = new Map<string, Side>();
  /** All its fields. */
  readonly content = new Map<string, Side>();
  /** An instance's overrides and removal of one object of its source. The key is the instance, a space, the target. */
  readonly targets = new Map<string, Side>();

  get size(): number {
    return this.existence.size + this.placement.size + this.content.size + this.targets.size;
  }

  add(kind: "existence" | "placement" | "content" | "targets", keys: Iterable<string>, side: Side): void {
    for (const key of keys) if (!this[kind].has(key)) this[kind].set(key, side);
  }

  sideOf(fileId: string): Side | undefined {
    return this.existence.get(fileId) ?? this.placement.get(fileId);
  }

  /** Whether a pin may bear on a document, given the fileIDs that it refers to. */
  bearOn(fileId: string, referred: () => Iterable<string>): boolean {
    if (this.size === 0) return false;
    if (this.placement.has(fileId) || [...this.targets.keys()].some((key) => key.startsWith(`${fileId} `))) return true;
    return [...referred()].some((id) => this.sideOf(id));
  }
}
