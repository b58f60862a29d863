import { escapeControls, markLineBreaks } from "../common/control-characters.ts";
import type { ErrorReport } from "../common/errors.ts";
import { errorText } from "../engine/answer-text.ts";

export const exitCodes = {
  success: 0,
  /** The call was answered, and the answer is bad news: compile errors, failed tests, findings. */
  findings: 1,
  error: 2,
  paused: 3,
  cancelled: 130,
};

function styled(code: number, text: string, stream: NodeJS.WriteStream): string {
  return stream.isTTY && stream.hasColors() ? `\u001b[${code}m${text}\u001b[0m` : text;
}

export function emphasis(text: string): string {
  return styled(1, text, process.stdout);
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printProgress(message: string): void {
  process.stderr.write(`${styled(2, escapeControls(message), process.stderr)}\n`);
}

export function printProblem(text: string): void {
  process.stderr.write(
    `${escapeControls(text).replace(/^[A-Z_]+(?=:)/, (code) => styled(31, code, process.stderr))}\n`,
  );
}

export function reportFailure(error: ErrorReport, json: boolean): void {
  if (json) print(JSON.stringify({ error }));
  else printProblem(errorText(markLineBreaks(error)));
}
