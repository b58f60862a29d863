import * as z from "zod";
import { mostSteps, parseSteps, stepForms } from "./steps.ts";

/** What a call gives, or a file holds. The steps are listed as plain objects, since their whole schema would be long. */
export function playTestFields() {
  return {
    steps: z
      .array(z.record(z.string(), z.unknown()))
      .superRefine((steps, context) => {
        const { problems } =
          steps.length === 0 || steps.length > mostSteps
            ? { problems: [{ path: [], message: `a test has 1 to ${mostSteps} steps` }] }
            : parseSteps(steps);
        for (const problem of problems) context.addIssue({ code: "custom", ...problem, input: steps });
      })
      .optional()
      .describe(stepForms),
    frameTime: z.number().min(0).max(1).optional().describe("Fixed, in s"),
    seed: z
      .int()
      .refine((seed) => seed === (seed | 0), "expected a 32-bit integer")
      .optional()
      .describe("For Random"),
    allowErrors: z
      .array(z.string().refine((text) => text !== "", "expected some text"))
      .optional()
      .describe("Console texts"),
    timeout: z.number().min(1).max(3600).optional().describe("Default 120 s"),
  };
}

export type PlayTest = z.output<z.ZodObject<ReturnType<typeof playTestFields>>>;
