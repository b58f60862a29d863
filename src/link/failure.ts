import { isErrorCode, ScenewardError } from "../common/errors.ts";
import type { Failure, FailureReason } from "../generated/sceneward/v1/common_pb.ts";

/** A failure that the Editor gave. Its reason and fields are for our own code, and are no part of its report. */
export class EditorFailure extends ScenewardError {
  readonly reason: FailureReason;
  readonly fields: Readonly<Record<string, string>>;

  constructor({ code, message, candidates, reason, fields }: Failure) {
    super(isErrorCode(code) ? code : "EDITOR_ERROR", message, { candidates });
    this.reason = reason;
    this.fields = fields;
  }
}

export function hasReason(error: unknown, reason: FailureReason): error is EditorFailure {
  return error instanceof EditorFailure && error.reason === reason;
}
