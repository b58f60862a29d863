import { worded } from "../../backends/editor/replies.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { someNames } from "../../common/more-lines.ts";
import { clip } from "../../common/text-budget.ts";
import { type Failure, FailureReason } from "../../generated/sceneward/v1/common_pb.ts";
import { LogKind } from "../../generated/sceneward/v1/console_pb.ts";
import {
  type PlayLog,
  type PlayPicture,
  PlayTestEnd,
  type PlayTestReply,
  type StepOutcome,
} from "../../generated/sceneward/v1/play_test_pb.ts";
import { playModeOf } from "../../link/connection.ts";
import { EditorFailure } from "../../link/failure.ts";
import { fromValue } from "../../link/values.ts";
import { keepScreenshot } from "../play/screenshots.ts";
import { nameOf } from "./controls.ts";
import type { Step } from "./steps.ts";
import { defaults, queriesOnlyRead } from "./to-editor.ts";

export interface PlayTestFailure {
  /** Such as not_as_expected or error_logged. */
  reason: string;
  /** Counted from 1. There is none before the first step, or after the last. */
  step?: number;
  frame: number;
  message: string;
  expected?: unknown;
  actual?: unknown;
}

export interface Picture {
  /** There is none for the picture of a failure. */
  step?: number;
  file?: string;
  /** It is this camera's, with no overlay UI, since the Game view could not be drawn. */
  camera?: string;
  whyNone?: string;
}

export interface LoggedInTest {
  type: "log" | "warning" | "error";
  frame: number;
  message: string;
  /** The first place of the stack that is in a script. */
  at?: string;
}

export interface PlayTestResult {
  passed: boolean;
  steps: number;
  /** How many steps compare a value or look for a log. */
  checks: number;
  frames: number;
  gameSeconds: number;
  failure?: PlayTestFailure;
  delivered: { step: number; what: string }[];
  /** Each query's first value, and then its changes. */
  recorded: { step: number; query: string; values: { frame: number; value: unknown }[] }[];
  errors: LoggedInTest[];
  /** The last of the other lines. */
  logs: LoggedInTest[];
  pictures: Picture[];
  /** In base64. */
  lastPicture?: { data: string; mimeType: string };
  playMode: { before: string; after: string };
  notes: string[];
}

const json = (value: unknown): string => clip(JSON.stringify(value), 500);

export async function readResult(
  steps: Step[],
  reply: PlayTestReply,
  folders: ProjectFolders,
): Promise<PlayTestResult> {
  const passed = reply.end === PlayTestEnd.PASSED;
  const taken = steps.flatMap((step, index) => {
    const outcome = reply.steps[index];
    return outcome === undefined ? [] : [{ step, number: index + 1, outcome }];
  });
  const pictures: Picture[] = [];
  for (const { number, outcome } of taken)
    if (outcome.picture) pictures.push({ step: number, ...(await keep(outcome.picture, folders)) });
  if (reply.pictureOfFailure) pictures.push(await keep(reply.pictureOfFailure, folders));
  const [lastImage] = [...reply.steps.map(({ picture }) => picture), reply.pictureOfFailure]
    .flatMap((picture) => (picture?.result.case === "shot" ? [picture.result.value.image] : []))
    .slice(-1);
  const hadInput = reply.steps.some(({ arrivedAt }) => arrivedAt.length > 0);
  return {
    passed,
    steps: steps.length,
    checks: steps.filter(({ kind, is }) => kind === "expect" || (kind === "wait" && is.until !== undefined)).length,
    frames: reply.frames,
    gameSeconds: Number(reply.gameSeconds.toFixed(3)),
    failure: passed ? undefined : failureOf(steps, reply),
    delivered: taken.flatMap(({ step, number, outcome }) =>
      [...arrivals(step, outcome), ...outcome.delivered].map((what) => ({ step: number, what })),
    ),
    recorded: taken.flatMap(({ step, number, outcome }) =>
      (step.kind === "record" ? [step.is.query].flat() : []).map((query, index) => ({
        step: number,
        query,
        values: outcome.recorded
          .filter((one) => one.query === index)
          .map(({ frame, value }) => ({ frame, value: fromValue(value) })),
      })),
    ),
    errors: reply.errors.map(readLog),
    logs: reply.logs.map(readLog),
    pictures,
    lastPicture: lastImage && { data: Buffer.from(lastImage).toString("base64"), mimeType: "image/jpeg" },
    playMode: { before: playModeOf(reply.before), after: playModeOf(reply.after) },
    notes: [
      !passed && hadInput && reply.legacyInputIsOn
        ? "The input went through the Input System. A script that reads the old Input class has seen none of it."
        : [],
      reply.beganLate ? "The seed and the virtual devices came only after the scene's Awake." : [],
    ].flat(),
  };
}

async function keep({ result }: PlayPicture, folders: ProjectFolders): Promise<Picture> {
  if (result.case !== "shot") return { whyNone: result.value };
  const { image, camera } = result.value;
  return keepScreenshot(folders, image, "jpg").then(
    (file) => ({ file, camera: camera || undefined }),
    () => ({ whyNone: "It could not be saved." }),
  );
}

function readLog({ kind, frame, message, stack }: PlayLog): LoggedInTest {
  const type = kind === LogKind.ERROR ? "error" : kind === LogKind.WARNING ? "warning" : "log";
  return { type, frame, message, at: /\(at ((?:Assets|Packages)\/[^\n]+?:\d+)\)/.exec(stack)?.[1] };
}

/** Only what the game has read counts as delivered. */
function arrivals({ kind, is }: Step, { arrivedAt }: StepOutcome): string[] {
  const [first, last] = [arrivedAt[0], arrivedAt.at(-1)];
  if (first === undefined) return [];
  const frames = first === last ? `frame ${first}` : `frames ${first}-${last}`;
  const what = kind === "press" || kind === "hold" || kind === "release" ? ` ${is.control.map(nameOf).join("+")}` : "";
  return [`${kind}${what} (${frames})`];
}

function failureOf(steps: Step[], reply: PlayTestReply): PlayTestFailure {
  const reason = PlayTestEnd[reply.end].toLowerCase();
  const [error] = reply.errors;
  if (reply.end === PlayTestEnd.ERROR_LOGGED && error !== undefined) {
    const when = error.step > 0 ? "" : error.afterSteps ? " after the last step" : " as the game started";
    return { reason, step: error.step || undefined, frame: error.frame, message: `An error was logged${when}.` };
  }
  const place = { reason, step: reply.steps.length || undefined, frame: reply.frames };
  const step = steps[reply.steps.length - 1];
  if (reply.end === PlayTestEnd.NOT_AS_EXPECTED && step !== undefined)
    return { ...place, ...difference(step, fromValue(reply.steps.at(-1)?.value)) };
  return { ...place, message: reply.failure ? stepFailure(reply.failure) : interruption(reply) };
}

function difference({ kind, is }: Step, actual: unknown): Pick<PlayTestFailure, "message" | "expected" | "actual"> {
  if (kind !== "wait" && kind !== "expect") return { message: "The step did not end as expected." };
  const timeout = is.timeout ?? (kind === "wait" ? defaults.untilTimeout : 0);
  const after = timeout > 0 ? ` after ${timeout} s` : "";
  if (kind === "expect" && is.log !== undefined) return { message: `No line with ${json(is.log)} was logged${after}.` };
  const { equals: expected = true } = is;
  const query = clip((kind === "wait" ? is.until : is.query) ?? "", 300);
  return { message: `${query} is ${json(actual)}${after}, not ${json(expected)}.`, expected, actual };
}

function stepFailure(failure: Failure): string {
  if (failure.reason === FailureReason.QUERY_NEEDS_CODE)
    return `The query was not read, as ${failure.message}. ${queriesOnlyRead}`;
  const { code, message, candidates = [] } = worded(new EditorFailure(failure));
  return `${code}: ${clip(message, 1000)}${candidates.length > 0 ? ` Candidates: ${someNames(candidates, 10)}.` : ""}`;
}

function interruption({ end, steps }: PlayTestReply): string {
  switch (end) {
    case PlayTestEnd.TIMED_OUT:
      return "The test ran out of time. timeout gives it more.";
    case PlayTestEnd.NO_FRAMES:
      return "Unity ran no frame for 3 s. A locked desktop can do that.";
    case PlayTestEnd.PAUSED:
      return "The game was paused: by a person, by Debug.Break, or by the Console's Error Pause.";
    case PlayTestEnd.RELOADED:
      return "Unity reloaded its scripts in the middle of the game.";
    default:
      return `A script or a person ${steps.length > 0 ? "ended the game" : "kept the game from starting"}.`;
  }
}
