import * as z from "zod";
import { someLines } from "../../common/more-lines.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const list = z.array(z.string().min(1)).optional();

function nothingMatched(mode: string, hints: { near: string[]; inOtherMode: number } | undefined): string {
  const other = mode === "EditMode" ? "PlayMode" : "EditMode";
  return [
    `No ${mode} test matches, so none ran. That is no pass.`,
    hints?.near.length && `Did you mean: ${hints.near.map((name) => clip(name, 200)).join(", ")}?`,
    hints?.inOtherMode && `With mode ${other} it matches ${plural(hints.inOtherMode, "test")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const runTests = defineTool({
  name: "run_tests",
  description: "Compile, run Unity tests, and return counts and failures. Filters combine.",
  hazard: "danger",
  risk: "It runs the project's test code, whose effects can't be reverted.",
  example: "--mode EditMode --allow run_tests",
  help: {
    regex: "Only tests whose full names match this",
    assemblies: "Only tests of these assemblies",
    categories: "Only tests of these categories",
  },
  input: () =>
    z.object({
      mode: z.enum(["EditMode", "PlayMode"]).optional().describe("Default EditMode"),
      names: list.describe("Full test, class or namespace names"),
      regex: z.string().optional(),
      assemblies: list,
      categories: list,
      unsaved: z.enum(["save", "discard"]).optional().describe("For the user's unsaved work"),
      xml: z.boolean().optional().describe("Write NUnit XML"),
    }),
  plan: ({ mode = "EditMode", ...rest }) => send("run_tests", { mode, ...rest }),
  text(result) {
    const { mode, outcome, total, failed, failures, seconds, interruption, xml, settled, scenesNotRestored } = result;
    const counts = (["passed", "failed", "skipped", "inconclusive"] as const)
      .filter((kind) => kind === "passed" || result[kind] > 0)
      .map((kind) => `${result[kind]} ${kind}`);
    const verdict = {
      passed: `Passed in ${seconds} s.`,
      failed: "Failed.",
      no_tests: "No test passed, so this is no pass.",
      incomplete: `The run is incomplete: ${clip(interruption ?? "", 500)} get_console_logs may say why.`,
    }[outcome];
    const lines = failures.map(
      ({ name, file, line, message }) =>
        `${clip(name, 200)}${file ? ` (${clip(file, 200)}:${line})` : ""}: ${clip(message.replace(/\s*\n\s*/g, " | "), 400)}`,
    );
    const next = "narrow the filter, or pass xml for them all";
    return [
      outcome === "no_tests" && total === 0
        ? nothingMatched(mode, result.hints)
        : `${mode}: ${counts.join(", ")}. ${verdict}`,
      ...someLines(lines, { budget: 2600, total: Math.max(failed, lines.length), noun: "failure", next }),
      ...someLines(settled, { budget: 300 }),
      scenesNotRestored && `The scenes that were open could not be opened again: ${clip(scenesNotRestored, 300)}`,
      xml && `NUnit XML: ${xml}`,
    ]
      .filter(Boolean)
      .join("\n");
  },
  failed: ({ success }) => !success,
});

export const tests: Family = { tools: () => [runTests], commands: () => import("./commands.ts") };
