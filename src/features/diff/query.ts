import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { pageArguments } from "../../common/paging.ts";

export const diffInput = () => {
  const text = z.string().min(1).max(1000).optional();
  return z.object({
    from: text.describe("A Git revision (default HEAD)"),
    to: text.describe("A Git revision (default: the disk)"),
    path: text.describe("Only this folder or file"),
    operation: text.describe("Instead, what this operation did to files"),
    before: text.describe("Instead, compare this file with `after`"),
    after: text,
    text: z.boolean().optional().describe("Also show line diffs of other files, such as scripts"),
    unfold: z.boolean().optional().describe("List the fields that only one Unity version has"),
    full: z.boolean().optional().describe("No pages, every detail, and each file's hierarchy"),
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
