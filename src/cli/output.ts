import type { ErrorReport } from "../common/errors.ts";
import { errorText } from "../engine/answer-text.ts";

export const exitCodes = {
  success: 0,
  /** The call was answered, and the answer is bad news: compile errors, or findings. */
  findings: 1,
  error: 2,
  cancelled: 130,
};

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function reportFailure(error: ErrorReport, json: boolean): void {
  if (json) print(JSON.stringify({ error }));
  else process.stderr.write(`${errorText(error)}\n`);
}
