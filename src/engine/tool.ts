import type * as z from "zod";
import type { Hazard, Plan } from "./msg.ts";

export interface ToolCall {
  tool: string;
  args?: unknown;
}

export interface CallOptions {
  /** Cancels the operation and reverts its changes, until the answer is given. */
  signal?: AbortSignal;
  onProgress?(message: string): void;
  /** Told the operation's id before its plan starts. `pause_operation` and the like take that id. */
  onStart?(operation: string): void;
}

export interface Batching<Args> {
  /** It takes `{edits}`, stops at the first that fails, and returns `{results, failure}`. */
  command: string;
  /** The arguments that may hold the id of something that an earlier edit of the batch makes. */
  references: readonly string[];
  editOf(args: Args): unknown;
  /** Whether a call is several edits, and so runs by itself. An argument that an earlier step will give is undefined. */
  isSeveral?(given: Record<string, unknown>): boolean;
}

/** Another form of a tool's result, such as SARIF, which the CLI prints for `--format`. */
export interface OutputFormat<Args, Result> {
  /** Arguments that the call gets beside the user's, such as one that turns paging off. */
  args?: Partial<Args>;
  /** Gives the whole document. Import heavy code inside it, since declarations are loaded at start-up. */
  render(result: Result): string | Promise<string>;
}

/** What every tool declares. A program's own tools declare no more. */
export interface BasicTool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  description: string;
  /** The most that it does. A `read` tool's plan can send no change. */
  hazard: Hazard;
  input: Input;
  /** Returns plain JSON, which is journaled, and which `--json` and REST give. */
  plan(args: z.output<Input>): Plan<Result>;
  /** What an agent reads: compact, under 4,000 tokens by default, and saying what it left out. */
  text(result: Result): string;
  /** For a result that is an answer and yet bad news, such as a failed test. It fails a plan's step. */
  failed?(result: Result): boolean;
}

/** One declaration, from which come the MCP tool, the CLI subcommand, the REST call and the reference page. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown>
  extends Omit<BasicTool<Input, Result>, "input"> {
  /** A function is called when the tool is first listed or used, so that start-up builds no schema in vain. */
  input: Input | (() => Input);
  /** In place of `hazard`, for these arguments, so that a plan can ask for approval before it starts. */
  hazardOf?(args: z.output<Input>): Hazard;
  /** Explains arguments in the CLI's help and the reference, beyond their schema. It costs a client's tool list nothing. */
  help?: Partial<Record<keyof z.input<Input>, string>>;
  /** What the audit trail calls a result that `failed`. */
  badNews?: string;
  /** Why it is dangerous, in a sentence for the person who is asked to approve it. */
  risk?: string;
  /** The flags of a typical call, for its help and its reference entry. A test runs them all, in the tools' order. */
  example?: string;
  /** Whether clients see it by default. One with a rank gives way to the project's own tools, the highest rank first. */
  listed?: "always" | { rank: number };
  /** It only adds, and never replaces or removes anything. Clients may ask their user less for such a tool. */
  additive?: boolean;
  /** It is one of the project's own, so it may change at any time. */
  custom?: boolean;
  /** Its own arguments bound how long it takes, so it never answers with its operation's id instead. */
  boundsOwnWait?: boolean;
  /** It changes nothing but through other tools, which the gate judges as if they had been called. */
  delegates?: boolean;
  /** It has checkpoints, and the same results make it send the same Msgs, so another server can take it up. */
  resumable?: boolean;
  /** It is only another way to make this call, which the engine makes in its place. */
  forward?(args: z.output<Input>): ToolCall;
  /**
   * For these arguments the engine makes this call in its place. So a tool that reads can offer a change, which the
   * gate, the journal and a revert then know by the other tool's name.
   */
  handOver?(args: z.output<Input>): ToolCall | undefined;
  /** It is one edit of a command that takes many, so a plan can send it together with its neighbours. */
  batch?: Batching<z.output<Input>>;
  /** By name. The CLI then takes `--format`, with these names and `text`, and `--out`. */
  formats?: Record<string, OutputFormat<z.input<Input>, Result>>;
  /** Its text holds a file's exact content, so control characters stay. It escapes the rest of the text itself. */
  verbatim?: boolean;
  /** For arguments that name the user's own files and need no project. The CLI then runs this, with no engine. */
  standalone?: {
    takes(args: z.input<Input>): boolean;
    /** `project` is what `--project` named. */
    run(args: z.output<Input>, project: string | undefined): Promise<Result>;
  };
  /** Base64 data that MCP shows as a picture beside the text. */
  image?(result: Result): { data: string; mimeType: string } | undefined;
}
