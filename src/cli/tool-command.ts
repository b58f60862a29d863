import { type Command, Option } from "commander";
import { App } from "../app/app.ts";
import { type Flags, readSettings } from "../app/settings.ts";
import { ScenewardError } from "../common/errors.ts";
import { isRecord, parseJson } from "../common/json.ts";
import { isBadNews } from "../engine/answer-text.ts";
import type { ArgumentSchema } from "../engine/arguments.ts";
import type { OfferedTool } from "../engine/toolbox.ts";
import { createToolbox } from "../tools/index.ts";
import { exitCodes, print, reportFailure } from "./output.ts";

export function kebabCase(name: string): string {
  return name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
}

function optionFor(name: string, schema: ArgumentSchema): Option {
  const choices = (schema.items ?? schema).enum?.join(" | ");
  const description = [schema.description, choices, schema.items?.type === "string" && "repeatable"]
    .filter(Boolean)
    .join("; ");
  const option = new Option(
    `--${kebabCase(name)} ${schema.type === "boolean" ? "[true|false]" : "<value>"}`,
    description,
  );
  // One value goes to the engine as it is, since it may be a whole list in JSON.
  const collect = (value: string, earlier: string | string[] | undefined): string | string[] =>
    earlier === undefined ? value : [earlier, value].flat();
  return schema.type === "array" ? option.argParser(collect) : option;
}

export function addToolCommands(program: Command): void {
  for (const offered of createToolbox().all()) addToolCommand(program, offered);
}

function addToolCommand(program: Command, offered: OfferedTool): void {
  const { name, description } = offered.tool;
  const command = program.command(kebabCase(name)).description(description);
  const options = Object.entries(offered.schema.properties)
    .filter(([key]) => key !== "args")
    .map(([key, schema]) => ({
      key,
      option: optionFor(key, schema),
    }));
  for (const { option } of options) command.addOption(option);
  command.option("--args <json>", "all arguments as one JSON object").action(() => {
    const own = command.opts<Record<string, unknown> & { args?: string }>();
    const base = own.args === undefined ? {} : parseJson(own.args);
    if (!isRecord(base)) throw new ScenewardError("INVALID_ARGUMENT", "--args must be a JSON object.");
    // In `call-tool --tool NAME --args JSON` they are that tool's.
    const all = offered.tool.forward && own.tool !== undefined ? { args: base } : base;
    const given = options
      .map(({ key, option }) => [key, own[option.attributeName()]])
      .filter(([, value]) => value !== undefined);
    return callOnce(offered, { ...all, ...Object.fromEntries(given) }, program.opts());
  });
}

async function callOnce({ tool }: OfferedTool, args: unknown, flags: Flags & { json?: boolean }): Promise<void> {
  const app = new App(readSettings(flags, process.env));
  app.link.rename("cli");
  const interrupt = new AbortController();
  // Only the first, so that a second Ctrl+C ends the process at once.
  process.once("SIGINT", () => interrupt.abort());
  const answer = await app.engine.call({
    tool: tool.name,
    args,
    caller: { entrance: "cli", name: "cli" },
    waitMs: Number.POSITIVE_INFINITY,
    signal: interrupt.signal,
    onProgress: process.stderr.isTTY ? (message) => process.stderr.write(`${message}\n`) : undefined,
  });
  if (answer.error === undefined) {
    print(flags.json ? JSON.stringify(answer.result) : app.text(answer));
    process.exitCode = isBadNews(answer.result, app.toolbox.find(answer.tool)?.tool)
      ? exitCodes.findings
      : exitCodes.success;
  } else {
    reportFailure(answer.error, flags.json === true);
    process.exitCode = answer.status === "cancelled" ? exitCodes.cancelled : exitCodes.error;
  }
  await app.close();
}
