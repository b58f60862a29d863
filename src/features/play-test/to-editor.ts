import type { MessageInitShape } from "@bufbuild/protobuf";
import { ScenewardError } from "../../common/errors.ts";
import { clip } from "../../common/text-budget.ts";
import { parseQuery } from "../../compiler/query-parser.ts";
import type { QueryRequestSchema } from "../../generated/sceneward/v1/code_pb.ts";
import {
  type InputChangeSchema,
  InputDeviceKind,
  type PlayStepSchema,
  type PlayTestRequestSchema,
  TouchStage,
} from "../../generated/sceneward/v1/play_test_pb.ts";
import type { ProfileRequestSchema } from "../../generated/sceneward/v1/profile_pb.ts";
import { toValue } from "../../link/values.ts";
import type { PlayTest } from "./arguments.ts";
import { type Control, isStick } from "./controls.ts";
import type { Step } from "./steps.ts";

type WireStep = MessageInitShape<typeof PlayStepSchema>["kind"];
type InputChange = MessageInitShape<typeof InputChangeSchema>;
type Point = [number, number];

export const defaults = { timeout: 120, untilTimeout: 5, tolerance: 1e-4, moveFrames: 10, pictureSize: 768 };

export const queriesOnlyRead =
  "A play test runs no C# of yours. Keep the value in a field and read that, or use set_play_mode and execute_code.";

/** The one call by which a play test gets the language of the query tool. */
export function queryOf(expression: string): MessageInitShape<typeof QueryRequestSchema> {
  const parsed = parseQuery(expression.trimEnd().replace(/;$/, ""));
  if (parsed !== undefined) return parsed;
  throw new ScenewardError("INVALID_ARGUMENT", `${clip(expression, 200)} is more than query reads without approval.`, {
    next: queriesOnlyRead,
  });
}

export function toRequest(
  steps: Step[],
  test: PlayTest,
  profile?: MessageInitShape<typeof ProfileRequestSchema>,
): MessageInitShape<typeof PlayTestRequestSchema> {
  return {
    profile,
    steps: steps.map((step) => ({ kind: toStep(step) })),
    frameTime: test.frameTime,
    seed: test.seed,
    allowedErrors: test.allowErrors,
    timeoutMs: Math.round((test.timeout ?? defaults.timeout) * 1000),
    pictureOfFailure: { maxSize: defaults.pictureSize, jpeg: true },
  };
}

const pointOf = ([x, y]: Point): { x: number; y: number } => ({ x, y });
const input = (...changes: InputChange[]): WireStep => ({ case: "input", value: { changes } });

function elementOf(name: string): { path: string[]; beforeIndex?: string; index?: number } {
  const path = name.split("/").filter((part) => part !== "");
  const [, beforeIndex, index] = /^(.+)\[(\d{1,6})\]$/.exec(path.join("/")) ?? [];
  return index === undefined ? { path } : { path, beforeIndex, index: Number(index) };
}

function toStep({ kind, is }: Step): WireStep {
  switch (kind) {
    case "wait":
      return is.until === undefined
        ? { case: "wait", value: { frames: is.frames, seconds: is.seconds } }
        : expectation(is.until, { timeout: defaults.untilTimeout, ...is });
    case "expect":
      return is.query === undefined
        ? { case: "expectLog", value: { text: is.log, seconds: is.timeout } }
        : expectation(is.query, is);
    case "press":
      return input({ ...setting(is.control, is.value ?? 1), frames: is.frames }, setting(is.control, 0));
    case "hold":
      return input(setting(is.control, is.value ?? 1));
    case "release":
      return input(setting(is.control, 0));
    case "move":
      return input({ mouse: pointOf(is.to) });
    case "scroll":
      return input({ controls: axes(InputDeviceKind.MOUSE, "scroll", is) });
    case "touch":
      return input(...touch(is.from, is.to, is.frames));
    case "click":
      return { case: "click", value: { element: elementOf(is) } };
    case "drag": {
      const to =
        typeof is.to === "string"
          ? ({ case: "onto", value: elementOf(is.to) } as const)
          : ({ case: "point", value: pointOf(is.to) } as const);
      return { case: "drag", value: { element: elementOf(is.from), to, frames: is.frames ?? defaults.moveFrames } };
    }
    case "type":
      return { case: "type", value: { element: elementOf(is.into), text: is.text, submit: is.submit } };
    case "record":
      return { case: "record", value: { queries: [is.query].flat().map(queryOf), frames: is.frames } };
    case "screenshot":
      return { case: "screenshot", value: { maxSize: is.maxSize ?? defaults.pictureSize, jpeg: true } };
  }
}

function expectation(query: string, wanted: { equals?: unknown; tolerance?: number; timeout?: number }): WireStep {
  const { equals = true, tolerance = defaults.tolerance, timeout: seconds } = wanted;
  return { case: "expect", value: { query: queryOf(query), expected: toValue(equals), tolerance, seconds } };
}

function axes(device: InputDeviceKind, path: string, [x, y]: Point): NonNullable<InputChange["controls"]> {
  return [
    { device, path: `${path}/x`, value: x },
    { device, path: `${path}/y`, value: y },
  ];
}

function setting(controls: Control[], value: number | Point): Pick<InputChange, "controls"> {
  const { KEYBOARD: keyboard, MOUSE: mouse, GAMEPAD: gamepad } = InputDeviceKind;
  return {
    controls: controls.flatMap((control) => {
      const device = { keyboard, mouse, gamepad }[control.device];
      if (typeof value !== "number") return axes(device, control.path, value);
      return isStick(control) ? axes(device, control.path, [0, 0]) : [{ device, path: control.path, value }];
    }),
  };
}

/** A tap, or a swipe that moves at each frame. */
function touch(from: Point, to: Point | undefined, frames: number | undefined): InputChange[] {
  const at = (stage: TouchStage, point: Point): { touch: InputChange["touch"] } => ({
    touch: { stage, at: pointOf(point) },
  });
  if (to === undefined) return [{ ...at(TouchStage.BEGAN, from), frames }, at(TouchStage.ENDED, from)];
  const count = frames ?? defaults.moveFrames;
  const moves = Array.from({ length: count }, (_, index) => {
    const share = (index + 1) / count;
    return at(TouchStage.MOVED, [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
  });
  return [at(TouchStage.BEGAN, from), ...moves, at(TouchStage.ENDED, to)];
}
