import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { decodeText } from "../common/decode-text.ts";
import { messageOf, ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { callOnce } from "./call.ts";

export function addPlanCommand(program: Command): void {
  program
    .command("plan")
    .description("Run a plan from a JSON file, all or nothing, showing each step.")
    .argument("<file>", "run_plan's arguments, or just a list of steps; - for standard input")
    .option("--dry-run", "show what it would do, and change nothing")
    .addHelpText("after", "\nExample:\n  sceneward plan add-door.json --dry-run")
    .action(async (file: string, { dryRun }: { dryRun?: boolean }, command: Command) => {
      const plan = await readPlan(file);
      await callOnce("run_plan", { ...plan, ...(dryRun && { dryRun }) }, command.optsWithGlobals(), {
        alwaysShowProgress: true,
      });
    });
}

async function readPlan(file: string): Promise<Record<string, unknown>> {
  const { parseJsonc } = await import("../common/jsonc.ts");
  let bytes: Buffer;
  try {
    bytes = readFileSync(file === "-" ? 0 : file);
  } catch (error) {
    throw new ScenewardError("INVALID_ARGUMENT", `The plan can't be read: ${messageOf(error)}`);
  }
  const parsed = parseJsonc(decodeText(bytes));
  if ("broken" in parsed) throw new ScenewardError("INVALID_ARGUMENT", `${file}, ${parsed.broken}`);
  return isRecord(parsed.value) ? parsed.value : { steps: parsed.value };
}
