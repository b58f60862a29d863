import * as z from "zod";
import { orUndefined, ScenewardError } from "../common/errors.ts";
import { didYouMean } from "../common/nearest-name.ts";
import { clip } from "../common/text-budget.ts";
import { checkArguments, type InputSchema, jsonSchemaOf, parseArguments, type ToolInput } from "./arguments.ts";
import type { Hazard } from "./msg.ts";
import type { Tool, ToolCall } from "./tool.ts";

// The server's instructions describe these once, which is cheaper than once for each tool.
const changeArguments = { requestId: z.string().min(1).max(200).optional(), dryRun: z.boolean().optional() };

/** For the arguments that mean the same in every tool. */
const commonHelp: Partial<Record<string, string>> = {
  dryRun: "Show what it would do, and change nothing",
  requestId: "Your own id for this change; a repeat returns the first outcome",
  limit: "The most items in one answer",
  cursor: "From an earlier answer, to get its next page",
  operation: "An operation's id, such as op_mjnyukgyjbxa",
};

export interface ParsedCall {
  tool: Tool;
  args: Record<string, unknown>;
  requestId: string | undefined;
  /** For a tool with a dry run of its own, `dryRun` is among the arguments instead. */
  dryRun: boolean;
  /** What the gate holds against the call itself. */
  hazard: Hazard;
  /** The tool that forwarded the call, if one did. */
  through?: string;
}

/** A tool with its arguments as callers see them: every change also takes `requestId` and `dryRun`. */
export class OfferedTool {
  #ownInput: z.ZodObject | undefined;
  #input: z.ZodObject | undefined;
  #schema: InputSchema | undefined;

  constructor(
    readonly tool: Tool,
    private readonly isBuiltIn = false,
  ) {}

  /** The arguments that the tool itself declares. */
  get ownInput(): z.ZodObject {
    const { input } = this.tool;
    this.#ownInput ??= typeof input === "function" ? input() : input;
    return this.#ownInput;
  }

  get schema(): InputSchema {
    this.#schema ??= jsonSchemaOf(this.#fullInput);
    return this.#schema;
  }

  /** What an argument means, for a person. */
  explain(name: string): string | undefined {
    return this.tool.help?.[name] ?? this.schema.properties[name]?.description ?? commonHelp[name];
  }

  parse(given: unknown): ParsedCall {
    const { tool } = this;
    const { requestId, ...rest } = parseArguments(this.#toolInput, given);
    const { dryRun, ...own } = rest;
    const ownDryRun = "dryRun" in this.ownInput.shape;
    const args = ownDryRun ? rest : own;
    const hazard = tool.delegates ? "read" : (tool.hazardOf?.(args) ?? tool.hazard);
    return {
      tool,
      args,
      requestId: typeof requestId === "string" ? requestId : undefined,
      dryRun: !ownDryRun && dryRun === true,
      hazard,
    };
  }

  /** Checks arguments that lack the values at `later`, and returns the hazard as far as it can be known. */
  check(given: unknown, later: readonly PropertyKey[][]): Hazard {
    checkArguments(this.#toolInput, given, later);
    return orUndefined(() => this.parse(given).hazard) ?? (this.tool.delegates ? "read" : this.tool.hazard);
  }

  get #toolInput(): ToolInput {
    return { input: this.#fullInput, schema: this.schema, isBuiltIn: this.isBuiltIn };
  }

  get #fullInput(): z.ZodObject {
    const { hazard, forward } = this.tool;
    const input = this.ownInput;
    if (hazard === "read" || forward) return input;
    // A built-in tool may have a rule about several of its arguments together.
    const checks = this.isBuiltIn ? ((input.def.checks ?? []) as z.core.$ZodCheck<unknown>[]) : [];
    this.#input ??= z.object({ ...input.shape, ...changeArguments, ...input.shape }).check(...checks);
    return this.#input;
  }
}

/** The tools that exist. Any other name is denied. */
export class Toolbox {
  /** Why some of the project's own tools are not here. */
  problems: readonly string[] = [];
  readonly #builtIn = new Map<string, OfferedTool>();
  readonly #listeners = new Set<() => void>();
  #custom = new Map<string, OfferedTool>();

  /** `builtIn` is false for a program's own tools. */
  add(tools: readonly Tool[], { builtIn = false } = {}): void {
    for (const tool of tools) {
      if (this.#builtIn.has(tool.name))
        throw new ScenewardError("INVALID_ARGUMENT", `There is a tool ${tool.name} already.`);
      this.#builtIn.set(tool.name, new OfferedTool(tool, builtIn));
    }
  }

  /** Replaces the project's own tools. None of them can take a built-in tool's name. */
  setCustom(tools: readonly Tool[], problems: readonly string[]): void {
    this.problems = problems;
    this.#custom = new Map(
      tools.filter(({ name }) => !this.#builtIn.has(name)).map((tool) => [tool.name, new OfferedTool(tool)]),
    );
    for (const listener of this.#listeners) listener();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  all(): OfferedTool[] {
    return [...this.#builtIn.values(), ...this.#custom.values()];
  }

  custom(): OfferedTool[] {
    return [...this.#custom.values()];
  }

  find(name: string): OfferedTool | undefined {
    return this.#builtIn.get(name) ?? this.#custom.get(name);
  }

  get(name: string): OfferedTool {
    const offered = this.find(name);
    if (offered !== undefined) return offered;
    const names = this.all().map(({ tool }) => tool.name);
    throw new ScenewardError("UNKNOWN_TOOL", `There is no tool ${clip(name, 80)}.${didYouMean(name, names)}`);
  }

  /** The call that is really meant, and the tool that it came through if that only forwards. */
  resolve({ tool, args }: ToolCall): ParsedCall {
    const outer = this.get(tool).parse(args);
    const inner = outer.tool.forward?.(outer.args) ?? outer.tool.handOver?.(outer.args);
    if (inner === undefined) return outer;
    const offered = this.get(inner.tool);
    if (offered.tool.forward) throw new ScenewardError("INVALID_ARGUMENT", `${tool} can't call ${inner.tool}.`);
    return { ...this.resolve(inner), through: tool };
  }
}
