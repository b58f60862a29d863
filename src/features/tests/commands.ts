import { defineChange } from "../../backends/context.ts";
import type { EditorAccess } from "../../backends/editor/editor-access.ts";
import { admitSavingAll } from "../../backends/implicit-save.ts";
import { ScenewardError } from "../../common/errors.ts";
import { nearestNames } from "../../common/nearest-name.ts";
import { plural } from "../../common/text-budget.ts";
import { FailureReason } from "../../generated/sceneward/v1/common_pb.ts";
import type { TestSelection } from "../../generated/sceneward/v1/tests_pb.ts";
import { hasReason } from "../../link/failure.ts";
import type { UnsavedChoice } from "../scenes/unsaved.ts";
import { readTestCounts } from "./test-results.ts";

export interface TestRun extends UnsavedChoice {
  mode: "EditMode" | "PlayMode";
  names?: string[];
  regex?: string;
  assemblies?: string[];
  categories?: string[];
  xml?: boolean;
}

type Selection = Omit<TestSelection, "$typeName">;

const mostNear = 5;

function selectionOf({ mode, names = [], regex, assemblies = [], categories = [] }: TestRun): Selection {
  return { playMode: mode === "PlayMode", names, patterns: regex ? [regex] : [], assemblies, categories };
}

function withNextStep(error: unknown): never {
  if (!hasReason(error, FailureReason.NO_TEST_FRAMEWORK)) throw error;
  throw new ScenewardError(error.code, error.message, { next: "Add it with add_packages, then call again." });
}

/** For a selection that matched nothing: what it was likely meant to be. */
async function hintsFor(selection: Selection, editor: EditorAccess): Promise<{ near: string[]; inOtherMode: number }> {
  const known = await editor.read("listTests", { selection });
  const other = await editor.read("listTests", { selection: { ...selection, playMode: !selection.playMode } });
  const lastPart = (name: string): string => name.replace(/\(.*/s, "").split(".").at(-1) ?? name;
  const nearTo = (typed: string[], names: string[]): string[] =>
    typed
      .filter((one) => !one.startsWith("!") && !names.includes(one))
      .flatMap((one) => {
        const parts = nearestNames(lastPart(one), new Set(names.map(lastPart)), mostNear);
        const byPart = parts.flatMap((part) => names.filter((name) => lastPart(name) === part));
        return [...nearestNames(one, byPart, mostNear), ...byPart, ...nearestNames(one, names, mostNear)];
      });
  const words = selection.patterns.map((pattern) => pattern.replace(/[^\p{L}\p{N}_.!]|\.[*+]/gu, ""));
  const near = [
    ...nearTo(selection.assemblies, known.assemblies),
    ...nearTo(selection.categories, known.categories),
    ...nearTo([...selection.names, ...words], known.names),
  ];
  return { near: [...new Set(near)].slice(0, mostNear), inOtherMode: other.matching };
}

export const runTests = defineChange({
  name: "run_tests",
  hazard: "danger",
  durability: "ledger",
  writesAnywhere: true,
  async prepare(run: TestRun, context) {
    const { editor, folders } = context;
    const { mode, unsaved, xml } = run;
    await admitSavingAll(context, unsaved);
    const selection = selectionOf(run);
    return {
      async preview() {
        const { matching, toSettle } = await editor
          .read("listTests", { selection, check: true, unsaved })
          .catch(withNextStep);
        if (context.dryRun?.followsChanges) {
          const unchecked = "What the tests do, and which of them match after the earlier steps.";
          return { changes: [...toSettle, `Run the matching ${mode} tests`], unchecked };
        }
        return {
          changes: [...(matching > 0 ? toSettle : []), `Run ${plural(matching, `${mode} test`)}`],
          unchecked: "What the tests do, and tests that are not compiled yet.",
        };
      },
      async apply() {
        const reply = await editor.change("runTests", { selection, unsaved, xml }).catch(withNextStep);
        return {
          mode,
          ...readTestCounts(reply, folders.root),
          interruption: reply.interruption || undefined,
          xml: reply.xmlPath || undefined,
          settled: reply.settled,
          scenesNotRestored: reply.scenesNotRestored || undefined,
          // Hints are a courtesy, and no reason to lose the answer.
          hints: reply.started ? undefined : await hintsFor(selection, editor).catch(() => undefined),
        };
      },
    };
  },
  target: ({ mode }) => mode,
});
