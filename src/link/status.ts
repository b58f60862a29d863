import { type ErrorCode, type ErrorReport, reportOf, ScenewardError } from "../common/errors.ts";
import type { OpenScene } from "./endpoint.ts";

const states = {
  no_editor: { code: "NO_EDITOR", message: "No Editor has this project open." },
  package_missing: {
    code: "PACKAGE_MISSING",
    message: "The Editor is open, but the project lacks Sceneward's package.",
  },
  starting: { code: "EDITOR_STARTING", message: "The Editor is starting." },
  compiling: { code: "EDITOR_COMPILING", message: "The Editor is compiling scripts." },
  importing: { code: "EDITOR_IMPORTING", message: "The Editor is importing assets." },
  reloading: { code: "EDITOR_RELOADING", message: "The Editor is reloading its scripts." },
  blocked: { code: "EDITOR_BLOCKED", message: "The Editor's main thread is blocked, by a dialog or by long work." },
  safe_mode: { code: "SAFE_MODE", message: "The Editor is probably in Safe Mode: its log ends in compile errors." },
  turned_off: { code: "USER_DISCONNECTED", message: "The user has turned Sceneward off in the Editor." },
  schema_mismatch: { code: "SCHEMA_MISMATCH", message: "The server and the Unity package are of different releases." },
  died: { code: "EDITOR_DIED", message: "The Editor ended without a word: it crashed or was killed." },
  refused: { code: "LINK_REFUSED", message: "The Editor refused the connection." },
} as const satisfies Record<string, { code: ErrorCode; message: string }>;

export type LinkState = keyof typeof states | "ready";

/** What is known of an Editor that is there, or that will be back after a reload. */
export interface EditorFacts {
  version?: string;
  packageVersion?: string;
  playMode: "editing" | "playing" | "paused";
  /** In play mode. It is up to a second old. */
  game?: { frame: number; focused: boolean; runsInBackground: boolean };
  compileFailed?: boolean;
  scenes: OpenScene[];
  clients?: string[];
}

export interface LinkStatus {
  state: LinkState;
  /** Replaces the state's usual message. */
  message?: string;
  next?: string;
  editor?: EditorFacts;
  /** The command of ours that blocks the main thread, by its name in ipc.proto. */
  heldBy?: string;
  /** The Editor runs and listens, but we can't connect. It may still report the outcome of a change later. */
  unreachable?: boolean;
  /** Its process can't be seen from here, so nobody knows whether it still runs. */
  hidden?: boolean;
}

export function statusReport({ state, message, next }: LinkStatus): ErrorReport | undefined {
  return state === "ready" ? undefined : reportOf(states[state].code, message ?? states[state].message, next);
}

export function statusError(status: LinkStatus): ScenewardError | undefined {
  const report = statusReport(status);
  return report && ScenewardError.from(report);
}

/** Whether an Editor that has no connection is still running, and can reconnect without a person's help. */
export function mayReturn({ state, unreachable }: LinkStatus): boolean {
  return state === "reloading" || state === "blocked" || unreachable === true;
}

/** Whether the Editor holds something of this scene that its file can't show. "" stands for whatever is open. */
export function differsFromFiles(editor: EditorFacts | undefined, scene: string | undefined): boolean {
  if (editor === undefined || scene === undefined) return false;
  return editor.scenes.some(
    (open) =>
      (scene === "" || open.path === scene) && (open.dirty || open.path === "" || editor.playMode !== "editing"),
  );
}

export function isStateError(error: unknown): error is ScenewardError {
  return error instanceof ScenewardError && Object.values(states).some(({ code }) => code === error.code);
}
