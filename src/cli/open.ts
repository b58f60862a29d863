import type { Command } from "commander";
import type { Flags } from "../app/settings.ts";
import { ScenewardError } from "../common/errors.ts";
import { print } from "./output.ts";
import { withApp } from "./with-workspace.ts";

export function addOpenCommand(program: Command): void {
  program
    .command("open")
    .description("Start the project's own version of Unity, unless it is open, and wait until it answers.")
    .argument("[unity-arguments...]", "for Unity itself, after --")
    .option("--batch", "with no window")
    .option("--timeout <seconds>", "how long to wait", "600")
    .addHelpText("after", "\nExamples:\n  sceneward open\n  sceneward open --batch -- -nographics")
    .action((unityArguments: string[], _options, command: Command) => open(unityArguments, command.optsWithGlobals()));
}

async function open(
  unityArguments: string[],
  flags: Flags & { batch?: boolean; timeout: string; json?: boolean },
): Promise<void> {
  if (unityArguments[0]?.startsWith("-") === false) {
    const message = `${unityArguments[0]} is no argument of Unity's.`;
    throw new ScenewardError("INVALID_ARGUMENT", message, { next: "Name a project with --project." });
  }
  if (!/^\d+$/.test(flags.timeout))
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      `--timeout is ${JSON.stringify(flags.timeout)}, and must be a whole number.`,
    );
  const { openEditor } = await import("../setup/open.ts");
  await withApp(flags, async (app) => {
    if (app.settings.readOnly) {
      const next = "Ask the user to open it.";
      throw new ScenewardError("READ_ONLY", "Unity writes to a project that it opens.", { next });
    }
    const opened = await openEditor(app, {
      env: process.env,
      batch: flags.batch === true,
      unityArguments,
      timeoutMs: Number(flags.timeout) * 1000,
      onProgress: (message) => process.stderr.write(`${message}\n`),
    });
    const { started, pid, version, state } = opened;
    const text = `Unity ${version} (process ${pid}) ${started ? "is open" : "was open already"}, and is ${state}.`;
    print(flags.json ? JSON.stringify(opened) : text);
  });
}
