import type { UnsavedChoice } from "./unsaved.ts";

export type SceneVerb = "newScene" | "openScene" | "closeScene" | "setActiveScene" | "saveScene";

export interface SceneChange extends UnsavedChoice {
  path?: string;
  scene?: string;
  additive?: boolean;
  empty?: boolean;
}

export interface ChangedScenes {
  /** The path of the scene that it was about; "" for an untitled one. */
  scene: string;
  done: string[];
  saved: string[];
  open: { path: string; active: boolean; dirty: boolean }[];
  source: "editor" | "files";
}
