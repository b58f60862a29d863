import * as z from "zod";
import { openWorkspace } from "../app/open-workspace.ts";
import { readSettings } from "../app/settings.ts";
import type { ErrorReport } from "../common/errors.ts";
import type { Call } from "../engine/engine.ts";
import type { Plan } from "../engine/msg.ts";
import type { CallOptions } from "../engine/tool.ts";
import type { Command } from "./command.ts";
import { engineCommandsOf } from "./own-commands.ts";
import type { Rule } from "./rules.ts";
import type { Tool } from "./tool.ts";

/** What a person is asked to approve. */
export interface Question {
  /** The tool that was called, and the tools that it needs approved. */
  tool: string;
  tools: string[];
  /** What to show: what needs approval and why, and what would change. */
  text: string;
  /** As JSON. */
  arguments: string;
  /** What a dry run says that the call would change, where it can tell. */
  changes?: string;
}

export interface EngineOptions {
  /** A Unity project, or any other folder. By default, the project that holds the working folder, or else that folder. */
  project?: string;
  readOnly?: boolean;
  /** Tools that count as approved. */
  allow?: string[];
  /** They apply beside those of the project's policy file. */
  rules?: Rule[];
  tools?: Tool[];
  commands?: Command[];
  /** This program's name in the journal and in the Editor. */
  clientName?: string;
  /** Asks a person. Without it, a call that needs approval is APPROVAL_REQUIRED. */
  approve?(question: Question): Promise<"once" | "always" | "no">;
}

export interface Answer {
  operation: string;
  status: "success" | "error" | "cancelled" | "paused" | "running";
  result?: unknown;
  error?: ErrorReport;
  /** As an agent would read it. */
  text: string;
}

/** Every call passes the gate and lands in the journal, as from any other entrance. A failure is an answer. */
export interface Engine {
  call(tool: string, args?: Record<string, unknown>, options?: CallOptions): Promise<Answer>;
  /** Runs a plan as one operation, known to rules as `plan:NAME`. If it throws, its changes are reverted. */
  run(name: string, plan: () => Plan<unknown>, options?: CallOptions): Promise<Answer>;
  add(declarations: { tools?: Tool[]; commands?: Command[] }): void;
  /** Until this is called, a connection to the Editor keeps the process alive. */
  close(): Promise<void>;
}

export function createEngine(options: EngineOptions = {}): Engine {
  const { project, readOnly, allow, rules, clientName = "library", approve } = options;
  const workspace = openWorkspace(
    readSettings({ project, readOnly, allow }, process.env, () => true),
    rules,
  );
  const caller = { entrance: "library" as const, name: clientName };
  workspace.host.nameClient?.(clientName);

  async function call(tool: Call["tool"], args: unknown, more: CallOptions = {}): Promise<Answer> {
    const request = { ...more, tool, args, caller, waitMs: Number.POSITIVE_INFINITY };
    let answer = await workspace.engine.call(request);
    // A plan of a program's own can't be checked beforehand, so each try may find one more tool to ask for.
    for (let asked = ""; approve && answer.approval && answer.approval.tools.join() !== asked; ) {
      const { nonce, tools, arguments: json, changes, question: text = json } = answer.approval;
      asked = tools.join();
      const consent = {
        nonce,
        answer: await approve({ tool: answer.tool, tools, text, arguments: json, ...(changes && { changes }) }),
      };
      answer = await workspace.engine.call({ ...request, consent });
    }
    const { operation, status, result, error } = answer;
    return { operation, status, result, error, text: workspace.text(answer) };
  }

  const engine: Engine = {
    call,
    run(name, plan, more) {
      const declaration = { name: `plan:${name}`, description: name, input: z.object({}), text: () => "Done." };
      return call({ ...declaration, hazard: "write", delegates: true, resumable: true, plan }, {}, more);
    },
    add({ tools = [], commands = [] }) {
      workspace.engine.addCommands(commands.flatMap(({ declaration }) => engineCommandsOf(declaration)));
      workspace.toolbox.add(tools);
    },
    close: () => workspace.close(),
  };
  engine.add(options);
  return engine;
}
