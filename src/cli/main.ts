import { asScenewardError } from "../common/errors.ts";
import { exitCodes, reportFailure } from "./output.ts";
import { createProgram } from "./program.ts";

async function main(): Promise<void> {
  // Whoever reads the output may stop early, as `head` does.
  process.stdout.on("error", () => {});
  try {
    await createProgram().parseAsync();
  } catch (error) {
    reportFailure(asScenewardError(error).report(), process.argv.includes("--json"));
    process.exitCode = exitCodes.error;
  }
  // Sockets and timers may remain. Exit once what was written has left, which on a pipe takes a moment.
  process.stdout.write("", () => process.exit());
}

void main();
