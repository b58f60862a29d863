import * as z from "zod";
import { isRecord } from "../../common/json.ts";
import { didYouMean } from "../../common/nearest-name.ts";
import { findControl, isStick } from "./controls.ts";

export const mostSteps = 1000;
const mostScreenshots = 10;

/** Lets one field stand for the whole object, as "space" does for {control: "space"}. */
function orJust<Schema extends z.ZodType>(field: string, schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess((given) => (isRecord(given) ? given : { [field]: given }), schema);
}

function hasOneOf(...fields: string[]): (given: Record<string, unknown>) => boolean {
  return (given) => fields.filter((field) => given[field] !== undefined).length === 1;
}

function stepSchemas() {
  const frames = z.int().min(1).max(1_000_000);
  const seconds = z.number().min(0).max(3600);
  const text = z.string().min(1).max(10_000);
  const fraction = z.number().min(0).max(1, "expected a fraction of the Game view, from 0 to 1");
  const point = z.tuple([fraction, fraction]);
  const turn = z.number().min(-1e6).max(1e6);
  const signed = z.number().min(-1).max(1);
  const comparison = {
    equals: z.unknown().optional(),
    tolerance: z.number().min(0).optional(),
    timeout: seconds.optional(),
  };
  const control = z
    .string()
    .max(200, { abort: true })
    .transform((chord, context) =>
      chord.split("+").flatMap((name) => {
        const found = findControl(name);
        if (typeof found !== "string") return [found];
        context.addIssue({ code: "custom", message: found, input: name });
        return [];
      }),
    );
  const pushed = z.strictObject({
    control,
    value: z.union([z.number().min(0).max(1), z.tuple([signed, signed])]).optional(),
  });
  const fitsValue = ({ control: controls, value }: z.output<typeof pushed>): boolean =>
    controls.every((one) => isStick(one) === Array.isArray(value));
  const stickRule = "a stick takes a value [x, y], and nothing else does";
  return {
    wait: z
      .strictObject({
        frames: z.int().min(0).max(1_000_000).optional(),
        seconds: seconds.optional(),
        until: text.optional(),
        ...comparison,
      })
      .refine(hasOneOf("frames", "seconds", "until"), "it takes one of frames, seconds and until")
      .refine(
        (wait) => wait.until !== undefined || Object.keys(wait).length < 2,
        "equals, tolerance and timeout go with until",
      ),
    expect: orJust(
      "query",
      z
        .strictObject({ query: text.optional(), log: text.optional(), ...comparison })
        .refine(hasOneOf("query", "log"), "it takes one of query and log")
        .refine(({ log, equals }) => log === undefined || equals === undefined, "equals goes with query"),
    ),
    press: orJust("control", pushed.extend({ frames: frames.optional() }).refine(fitsValue, stickRule)),
    hold: orJust("control", pushed.refine(fitsValue, stickRule)),
    release: orJust("control", z.strictObject({ control })),
    move: orJust("to", z.strictObject({ to: point })),
    scroll: z.preprocess((given) => (typeof given === "number" ? [0, given] : given), z.tuple([turn, turn])),
    touch: orJust("from", z.strictObject({ from: point, to: point.optional(), frames: frames.max(600).optional() })),
    click: text,
    drag: z.strictObject({ from: text, to: z.union([text, point]), frames: frames.optional() }),
    type: z.strictObject({ into: text, text: z.string().max(10_000), submit: z.boolean().optional() }),
    record: z.strictObject({ query: z.union([text, z.array(text).min(1).max(8)]), frames }),
    screenshot: z.preprocess(
      (given) => (given === true ? {} : given),
      z.strictObject({ maxSize: z.int().min(16).max(2048).optional() }),
    ),
  };
}

type Schemas = ReturnType<typeof stepSchemas>;
export type StepKind = keyof Schemas;
export type Step = { [Kind in StepKind]: { kind: Kind; is: z.output<Schemas[Kind]> } }[StepKind];

export interface StepProblem {
  path: PropertyKey[];
  message: string;
}

export const stepForms =
  'Each has one key: wait{frames|seconds|until,timeout}, expect{query,equals}|{log}, press|hold|release "ctrl+s"|"mouse/left"|"gamepad/start", ' +
  'move|touch [x,y] 0-1, scroll, click "UI name", drag{from,to}, type{into,text}, record{query,frames}, screenshot{}';

let schemas: Schemas | undefined;

/** Reads steps as an agent or a file gives them. Each problem's path starts with its step's index. */
export function parseSteps(given: readonly Record<string, unknown>[]): { steps: Step[]; problems: StepProblem[] } {
  schemas ??= stepSchemas();
  const byKind: Record<string, z.ZodType> = schemas;
  const steps: Step[] = [];
  const problems: StepProblem[] = [];
  for (const [index, step] of given.entries()) {
    const [kind = "", ...others] = Object.keys(step);
    const schema = Object.hasOwn(byKind, kind) ? byKind[kind] : undefined;
    if (schema === undefined || others.length > 0) {
      const hint = schema === undefined ? didYouMean(kind, Object.keys(byKind)) : "";
      problems.push({ path: [index], message: `that is no step.${hint} ${stepForms}` });
      continue;
    }
    const { data, error } = schema.safeParse(step[kind]);
    // The schema was picked by the kind, which TypeScript can't follow.
    if (error === undefined) steps.push({ kind, is: data } as Step);
    else problems.push(...error.issues.map(({ path, message }) => ({ path: [index, kind, ...path], message })));
  }
  if (steps.filter(({ kind }) => kind === "screenshot").length > mostScreenshots)
    problems.push({ path: [], message: `a test takes ${mostScreenshots} screenshots at most` });
  return { steps, problems };
}
