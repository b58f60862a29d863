/* The tools that make one edit of each of several targets, all or none. */
import * as z from "zod";
import { type ErrorReport, ScenewardError } from "../../common/errors.ts";
import { someLines } from "../../common/more-lines.ts";
import { showPath } from "../../common/show-name.ts";
import { plural } from "../../common/text-budget.ts";
import { ask } from "../../engine/command.ts";
import type { Plan } from "../../engine/msg.ts";
import type { Batching } from "../../engine/tool.ts";
import { type EditArguments, type EditKind, type SceneEdit, targetsOf } from "../../scene/scene-edit.ts";
import { type EditResult, editOne } from "./edit-one.ts";
import { reference, warningLines } from "./shared.ts";

type TargetedKind = "add" | "set" | "move" | "duplicate" | "revertOverrides";

interface Targets {
  target?: string;
  targets?: string[];
}

type Arguments<Kind extends TargetedKind> = Omit<EditArguments[Kind], "target"> & Targets;

/** One result for each target, in their order. */
export interface Several<Result> {
  results: Result[];
}

export const targets = z
  .array(reference)
  .min(1, "the list is empty")
  .max(10_000)
  .optional()
  .describe("Several; all or none");

/** The rule for the arguments of a tool that takes `target` or `targets`. */
export function checkTargets({ target, targets }: Targets, context: z.RefinementCtx): void {
  if (target === undefined && targets === undefined) context.addIssue("target is required, or targets for several");
  if (target !== undefined && targets !== undefined) context.addIssue("Give target or targets, not both");
}

/** As `batchedEdit`, for a tool that also takes `targets`. */
export function targetedEdit<Kind extends TargetedKind>(
  kind: Kind,
  references: (keyof EditArguments[Kind] & string)[],
): {
  batch: Batching<Arguments<Kind>>;
  plan(args: Arguments<Kind>): Plan<EditResult<Kind> | Several<EditResult<Kind>>>;
} {
  // TypeScript can't see that the other arguments and a target make up the edit of any of these kinds.
  const editOf = ({ targets, ...args }: Arguments<Kind>): SceneEdit<Kind> => ({ kind, ...args }) as SceneEdit<Kind>;
  return {
    batch: { command: "edit_objects", references, editOf, isSeveral: (given) => "targets" in given && !given.target },
    plan: (args) =>
      args.targets ? editAll(args.targets.map((target) => editOf({ ...args, target }))) : editOne(editOf(args)),
  };
}

export async function* editAll<Kind extends EditKind>(edits: SceneEdit<Kind>[]): Plan<Several<EditResult<Kind>>> {
  const done: EditResult<Kind>[] = [];
  // The command makes only the first edits when the rest need the other back end.
  while (done.length < edits.length) {
    const args = { edits, allOrNone: true, ...(done.length > 0 && { done: [...done] }) };
    const msg = { command: "edit_objects", args };
    const { results, failure } = yield* ask<{ results: EditResult<Kind>[]; failure?: ErrorReport }>(msg);
    done.push(...results);
    const failed = edits[done.length];
    // This is a failure that no check could foresee. The engine takes back the edits before it.
    if (failure && failed)
      throw ScenewardError.from({
        ...failure,
        message: `For ${targetsOf(failed as SceneEdit)[0]}: ${failure.message}`,
      });
    if (results.length === 0) throw new ScenewardError("EDITOR_ERROR", "The Editor's reply has no result.");
  }
  return { results: done };
}

type Outcome = Pick<EditResult<"set">, "scene" | "source" | "warnings"> & { temporary?: boolean; path?: string };

/** One short answer for several edits: `heading`, what is saved, the first few lines, and each warning once. */
export function severalText<Result extends Outcome>(
  heading: string,
  { results }: Several<Result>,
  lineOf: (result: Result) => string,
): string {
  const files = [...new Set(results.map(({ scene, path }) => scene ?? path ?? ""))];
  const unsaved = new Set(
    results.flatMap(({ source, scene }) =>
      source === "editor" && scene !== undefined && !/\.prefab$/i.test(scene) ? scene : [],
    ),
  );
  const where = files.length === 1 ? showPath(files[0] || "the untitled scene") : plural(files.length, "file");
  const state = results.some(({ temporary }) => temporary)
    ? "What is in a scene is temporary: play mode's end removes it."
    : unsaved.size > 0
      ? `${plural(unsaved.size, "scene")} not saved yet.`
      : "All is saved.";
  const lines = results.map((one) => lineOf(one) + (files.length > 1 && one.scene ? ` in ${showPath(one.scene)}` : ""));
  const shown = someLines(lines, { limit: 5, lineLength: 300, indent: "\n  " }).join("");
  const warnings = new Set(results.flatMap((one) => one.warnings ?? []));
  return `${heading} in ${where}. ${state}${shown}${warningLines([...warnings])}`;
}
