import { diskAdvice } from "./disk-advice.ts";
import type { RevertReport } from "./effects.ts";

/** Every error code, with the next step that goes with it unless the place that raises it knows a better one. */
const nextSteps = {
  INVALID_ARGUMENT: "Correct the argument and call again.",
  UNKNOWN_TOOL: "get_tool_details lists every tool.",
  DENIED: "Ask the user whether this should be allowed.",
  READ_ONLY: "Use a tool that only reads, or ask the user to make this change.",
  APPROVAL_REQUIRED: "Ask the user to approve this tool.",
  RATE_LIMITED: "Wait, then call again.",
  WRONG_STATE: "Bring the Editor into the state that the project's policy asks for.",
  POLICY_BROKEN: "Ask the user to repair that file. Reads still work.",
  PROJECT_BUSY: "Call again when that operation has ended.",
  UNAUTHENTICATED: "Send the server's token as `Authorization: Bearer <token>`.",
  INSTALL_FAILED: "Mend the cause and run `sceneward init` again.",
  NOT_A_PROJECT: "Run this inside a Unity project, or name one with --project.",

  NO_EDITOR: "Ask the user to open the project in Unity. Reads and most edits work on files meanwhile.",
  PACKAGE_MISSING: "Run `sceneward init` in the project, then let Unity refresh.",
  EDITOR_STARTING: "Call again in a few seconds.",
  EDITOR_COMPILING: "Wait; calls made now run when the compile ends.",
  EDITOR_IMPORTING: "Wait; calls made now run when the import ends.",
  EDITOR_RELOADING: "Wait; calls made now run when the new domain is up.",
  EDITOR_BLOCKED: "Ask the user to look for an open dialog in Unity, then call again. Do not end the Editor.",
  SAFE_MODE: "Read the errors with get_console_logs and fix the scripts; Unity leaves Safe Mode once they compile.",
  USER_DISCONNECTED: "Ask the user to turn it on under Tools > Sceneward in Unity.",
  SCHEMA_MISMATCH: "Run `sceneward init` in the project, so that both halves come from one release.",
  EDITOR_DIED: "Ask the user to open the project in Unity again. Reads and most edits work on files meanwhile.",
  LINK_REFUSED: "Open this project in its own Editor, or declare the Editor's path for it in UNITY_PROJECT_ROOT.",
  UNSUPPORTED: "This Editor does not offer that command; use another way.",
  EDITOR_ERROR: "Read get_console_logs for what Unity reported.",

  NOT_RUN: "Nothing changed, so it is safe to call again.",
  OUTCOME_UNKNOWN: "Look at the project to see whether the change is there before you repeat it.",
  CANCELLED: "Call again if it is still wanted.",
  TIMEOUT: "Check the Editor with ping, then call again.",
  INTERRUPTED: "Call again.",
  STOPPED: "What it had done is kept; revert takes it back.",
  STEP_FAILED: "Mend the cause, then call run_plan with retry and the steps to replace.",
  REQUEST_ID_REUSED: "Use a new requestId for a different call.",
  LOG_NOT_FOUND: "get_logs lists the logs.",
  OPERATION_NOT_FOUND: "list_operations shows the operations that are kept.",

  SCENE_NOT_OPEN: "Open it with open_scene, or name one that is open; get_hierarchy shows them.",
  SCENE_CHANGED_ON_DISK:
    "Leave play mode and Prefab Mode; for unsaved changes, ask the user to choose between them and the file.",
  UNSAVED_WORK: "Ask the user to save or discard their changes in Unity, then call again.",
  PATH_REFUSED: "Use a path inside Assets, Packages or ProjectSettings.",
  ALREADY_EXISTS: "Use another path, or change the one that is there.",
  FILE_CHANGED: "Read the file again, and base the change on what it holds now.",
  WRITE_FAILED: "Ask the user to check the file out, or to close what holds it.",
  TYPE_NOT_FOUND: "Check the name; a new script needs a compile first.",
  NOT_IN_THIS_MODE: "Enter or leave play mode with set_play_mode, then call again.",
  COMPILE_FAILED: "Correct the code and call again.",
  CODE_FAILED: "Correct the cause of the exception and call again.",
  ASSET_NOT_FOUND: "Find the asset's path with unity_search.",
  OBJECT_NOT_FOUND: "Find the object with find_game_objects or get_hierarchy.",
  PROPERTY_NOT_FOUND: "Inspect the object without a property path to see its properties.",
  STALE_ID: "Find the object again with find_game_objects or get_hierarchy.",
  AMBIGUOUS: "Call again with one of the candidates.",
  UNREADABLE_FILE: "Repair the file, or restore it from version control.",
  LIMIT_EXCEEDED: "Ask for less at a time.",
  NO_REPOSITORY: "Use this in a project that Git tracks.",
  REVISION_NOT_FOUND: "Name a branch, a tag or a commit that `git log` shows.",
  GIT_FAILED: "Mend what Git reports, then call again.",

  STORE_FAILED: "Free some disk space or repair the folder's permissions, then call again.",
  INTERNAL: "This is a fault in Sceneward. Its log has the details.",
} as const;

export type ErrorCode = keyof typeof nextSteps;

/** These take their next step from their cause, if that is an error of the disk. */
const diskCodes: readonly ErrorCode[] = ["WRITE_FAILED", "STORE_FAILED", "INSTALL_FAILED", "INTERNAL"];

/** An error as every entrance shows it and as the journal keeps it. */
export interface ErrorReport {
  code: ErrorCode;
  message: string;
  next: string;
  candidates?: string[];
  /** What became of the changes that the operation had made before it failed. */
  revert?: RevertReport;
}

export class ScenewardError extends Error {
  readonly next: string;
  readonly candidates: string[] | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    details: { next?: string; candidates?: string[]; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.name = "ScenewardError";
    this.next = details.next ?? (diskCodes.includes(code) ? diskAdvice(details.cause) : undefined) ?? nextSteps[code];
    this.candidates = details.candidates?.length ? details.candidates : undefined;
  }

  static from({ code, message, next, candidates }: ErrorReport): ScenewardError {
    return new ScenewardError(code, message, { next, candidates });
  }

  report(): ErrorReport {
    const { code, message, next, candidates } = this;
    return candidates ? { code, message, next, candidates } : { code, message, next };
  }
}

export const errorCodes: readonly ErrorCode[] = Object.keys(nextSteps).filter(isErrorCode);

/** An error's report, for where nothing is thrown and a stack trace would be wasted. */
export function reportOf(code: ErrorCode, message: string, next: string = nextSteps[code]): ErrorReport {
  return { code, message, next };
}

export function isErrorCode(code: string): code is ErrorCode {
  return Object.hasOwn(nextSteps, code);
}

export function hasCode<Code extends ErrorCode>(
  error: unknown,
  ...codes: Code[]
): error is ScenewardError & { code: Code } {
  return error instanceof ScenewardError && codes.some((code) => code === error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of one of Node's own errors, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  // Not `instanceof Error`: errors of node:vm come from another realm.
  const code = typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
  return typeof code === "string" ? code : undefined;
}

/** What was thrown, as an error with a code. One that has none is a fault of ours, unless the disk is full. */
export function asScenewardError(error: unknown): ScenewardError {
  if (error instanceof ScenewardError) return error;
  return new ScenewardError(isDiskFull(error) ? "WRITE_FAILED" : "INTERNAL", messageOf(error), { cause: error });
}

export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes(systemCode(error) ?? "");
}

/** Undefined if `read` throws. Use it only where the cause makes no difference to the caller. */
export function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined if `read` throws an error of this class. Any other is passed on. */
export function unlessThrown<T>(expected: new (...args: never[]) => Error, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof expected) return undefined;
    throw error;
  }
}
