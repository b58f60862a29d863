import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { pageArguments } from "../../common/paging.ts";

export const diffInput = () => {
  const text = z.string().min(1).max(1000).optional();
  return z.object({
    from: text.describe("Git revision"),
    to: text.describe("Git revision"),
    path: text.describe("Only this folder or file"),
    operation: text.describe("Or what this one did"),
    before: text,
    after: text,
    text: z.boolean().optional(),
    unfold: z.boolean().optional(),
    full: z.boolean().optional(),
    ...pageArguments,
  });
};

export type DiffQuery = z.output<ReturnType<typeof diffInput>>;

export function checkQuery({ from, to, operation, before, after }: DiffQuery): void {
  if ((before === undefined) !== (after === undefined)) {
    throw new ScenewardError("INVALID_ARGUMENT", "before and after name two files, so give both or neither.");
  }
  if ([from ?? to, operation, before].filter((given) => given !== undefined).length > 1) {
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      "Give only one of these: from and to, operation, or before and after.",
    );
  }
}
