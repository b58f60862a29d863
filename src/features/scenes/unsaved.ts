import type { Hazard } from "../../engine/msg.ts";

/** What to do with a person's unsaved work that is in the way. */
export interface UnsavedChoice {
  unsaved?: "save" | "discard";
}

/** Saving or discarding a person's work needs their approval. */
export function hazardOfUnsaved({ unsaved }: UnsavedChoice): Hazard {
  return unsaved === undefined ? "write" : "danger";
}

export const unsavedRisk = "It may save or discard changes that you have not saved.";
