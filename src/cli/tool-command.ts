import { Command, Option } from "commander";
import { escapeControls } from "../common/control-characters.ts";
import { orUndefined, ScenewardError } from "../common/errors.ts";
import { isRecord, parseJson } from "../common/json.ts";
import type { ArgumentSchema } from "../engine/arguments.ts";
import { OfferedTool } from "../engine/toolbox.ts";
import { readCustomTools } from "../features/custom-tools/watcher.ts";
import { createToolbox } from "../features/index.ts";
import { firstProject } from "../setup/project-from.ts";
import { callOnce, callStandalone } from "./call.ts";
import { addCommonFlags } from "./common-flags.ts";
import { addFormatFlags, outputOf } from "./formats.ts";

export function kebabCase(name: string): string {
  return name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
}

function optionFor(offered: OfferedTool, name: string, schema: ArgumentSchema): Option {
  const item = schema.items ?? schema;
  const notes = [
    offered.explain(name),
    item.enum?.join(" | "),
    schema.items?.type === "string" && "repeatable",
    offered.schema.required?.includes(name) && "required",
  ];
  const value = schema.type === "boolean" ? "[true|false]" : item.type === "object" ? "<json>" : "<value>";
  const option = new Option(`--${kebabCase(name)} ${value}`, escapeControls(notes.filter(Boolean).join("; ")));
  // One value goes to the engine as it is, since it may be a whole list in JSON.
  const collect = (next: string, earlier: string | string[] | undefined): string | string[] =>
    earlier === undefined ? next : [earlier, next].flat();
  return schema.type === "array" ? option.argParser(collect) : option;
}

/** Making a tool's flags means making its schema, so that is done only for a tool that the command line names. */
export function addToolCommands(program: Command, words: string[]): void {
  const toolbox = createToolbox();
  for (const offered of toolbox.all()) addToolCommand(program, offered, words);
  const { name, project = "." } = peek(words);
  const isTaken = (wanted: string): boolean => program.commands.some((one) => one.name() === kebabCase(wanted));
  if (name !== undefined && name !== "help" && isTaken(name)) return;
  const custom = readCustomTools(firstProject([project]) ?? project, toolbox)?.tools ?? [];
  program.commandsGroup("The project's own tools:");
  for (const tool of custom) if (!isTaken(tool.name)) addToolCommand(program, new OfferedTool(tool), words);
}

/** The subcommand and the project. The whole line can't be parsed until a custom tool's flags are known. */
function peek(words: string[]): { name?: string; project?: string } {
  const probe = new Command().exitOverride().configureOutput({ writeErr() {} });
  addCommonFlags(probe);
  const name = orUndefined(() => probe.parseOptions(words).operands[0]);
  return { name, project: probe.opts<{ project?: string }>().project };
}

function addToolCommand(program: Command, offered: OfferedTool, words: string[]): void {
  const { name } = offered.tool;
  const description = escapeControls(offered.tool.description);
  const command = program
    .command(kebabCase(name))
    .summary(description.split(/(?<=\.) /)[0] ?? "")
    .description(description);
  // An agent that knows the tool by its MCP name types that.
  if (name !== command.name() && words.includes(name)) command.alias(name);
  if (words.includes(command.name()) || words.includes(name)) equip(command, offered);
}

function equip(command: Command, offered: OfferedTool): void {
  const { tool, schema } = offered;
  const options = Object.entries(schema.properties)
    .filter(([key]) => key !== "args")
    .map(([key, property]) => ({ key, option: optionFor(offered, key, property) }));
  for (const { option } of options) command.addOption(option);
  if (tool.formats) addFormatFlags(command, Object.keys(tool.formats));
  const { example } = tool;
  if (example !== undefined)
    command.addHelpText("after", `\nExample:\n  sceneward ${command.name()} ${example}`.trimEnd());
  command.option("--args <json>", "all arguments as one JSON object").action(() => {
    const own = command.opts<Record<string, unknown> & { args?: string }>();
    const base = own.args === undefined ? {} : parseJson(own.args.trim());
    if (!isRecord(base)) throw new ScenewardError("INVALID_ARGUMENT", "--args must be a JSON object.");
    // In `call-tool --tool NAME --args JSON` they are that tool's.
    const all = tool.forward && own.tool !== undefined ? { args: base } : base;
    const given = options
      .map(({ key, option }) => [key, own[option.attributeName()]])
      .filter(([, value]) => value !== undefined);
    const output = outputOf(command, tool);
    const args = { ...output.format?.args, ...all, ...Object.fromEntries(given) };
    const flags = command.parent?.opts() ?? {};
    return tool.standalone?.takes(args)
      ? callStandalone(offered, args, flags, output)
      : callOnce(tool.name, args, flags, output);
  });
}
