import { someLines, someNames } from "../../common/more-lines.ts";
import { clip, oneLine, plural } from "../../common/text-budget.ts";
import type { LoggedInTest, Picture, PlayTestResult } from "./result.ts";

const shownDeliveries = 12;
const shownValues = 20;

function logLine({ type, frame, message, at }: LoggedInTest): string {
  return `[${type}, frame ${frame}] ${oneLine(message)}${at ? ` (${clip(at, 200)})` : ""}`;
}

function pictureLine({ step, file, camera, whyNone = "" }: Picture): string {
  const title = step === undefined ? "Picture of the failure" : `Picture of step ${step}`;
  if (file === undefined) return `${title}: none. ${oneLine(whyNone)}`;
  return `${title}${camera ? `, from ${clip(camera, 100)} without overlay UI` : ""}: ${file}`;
}

function recordLine({ query, values }: PlayTestResult["recorded"][number]): string {
  // A long series is thinned evenly, so that its end shows too.
  const stride = Math.ceil(values.length / shownValues);
  const shown = values.filter((_, index) => index % stride === 0 || index === values.length - 1);
  const series = shown.map(({ frame, value }) => `${frame}: ${clip(JSON.stringify(value), 80)}`).join(", ");
  return `${clip(query, 200)} by frame${stride > 1 ? `, ${shown.length} of ${values.length} changes` : ""}: ${series}`;
}

function verdict({ failure, steps, checks, frames, gameSeconds }: PlayTestResult): string {
  if (failure !== undefined)
    return `Failed${failure.step ? ` at step ${failure.step} of ${steps}` : ""}, frame ${failure.frame}. ${failure.message}`;
  const caveat = checks === 0 ? " No step expects anything, so this says only that no error was logged." : "";
  return `Passed: ${plural(steps, "step")} in ${plural(frames, "frame")} (${gameSeconds} s of game time).${caveat}`;
}

export function playTestText(result: PlayTestResult): string {
  const { passed, delivered, recorded, errors, logs, pictures, playMode, notes } = result;
  // After a failure the last input matters most.
  const inputs = delivered.slice(passed ? 0 : -shownDeliveries).map(({ what }) => clip(what, 120));
  const deliveries = `${inputs.length < delivered.length ? "…, " : ""}${someNames(inputs, shownDeliveries)}`;
  return [
    verdict(result),
    ...someLines(errors.map(logLine), { budget: 500, noun: "error" }),
    ...(delivered.length > 0 ? [`Delivered: ${deliveries}`] : []),
    ...someLines(recorded.filter(({ values }) => values.length > 0).map(recordLine), { budget: 1400, noun: "record" }),
    ...someLines((passed ? [] : logs.slice(-5)).map(logLine), { budget: 400, noun: "line" }),
    ...someLines(pictures.map(pictureLine), { budget: 600, noun: "picture" }),
    ...(playMode.before === "editing"
      ? []
      : [`The game was running already, and is ${playMode.after === "editing" ? "over" : playMode.after} now.`]),
    ...notes,
  ].join("\n");
}
