import { isDeepStrictEqual } from "node:util";
import { asScenewardError, ScenewardError } from "../common/errors.ts";
import type { Log } from "../common/log.ts";
import { clip } from "../common/text-budget.ts";
import { within } from "../common/waiting.ts";
import type { AnyCommand } from "./command.ts";
import type { Gate } from "./gate.ts";
import type { Journal } from "./journal.ts";
import {
  type Answer,
  answerOf,
  type Caller,
  LiveOperation,
  newOperationId,
  type OperationControl,
  type OperationRecord,
} from "./operation.ts";
import { type BackEnds, PlanRunner } from "./plan-runner.ts";
import { Supervisor, type Waiting } from "./supervisor.ts";
import type { Toolbox } from "./toolbox.ts";

export interface Call {
  tool: string;
  args: unknown;
  caller: Caller;
  /** After this long the answer is `running`, and the operation goes on. */
  waitMs: number;
  /** Cancels the operation, until the answer is given. */
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface EngineParts {
  toolbox: Toolbox;
  commands: readonly AnyCommand[];
  backEnds: BackEnds;
  gate: Gate;
  journal: Journal;
  log: Log;
}

const keptRefusedArguments = 2000;

/** The one way in: every call from every entrance becomes an operation here. */
export class Engine {
  readonly #supervisor: Supervisor;

  constructor(private readonly parts: EngineParts) {
    const { toolbox, commands, backEnds, gate, journal, log } = parts;
    const runner = new PlanRunner(commands, backEnds, gate, journal, (operation) => this.#controlFor(operation));
    this.#supervisor = new Supervisor(toolbox, runner, journal, log);
  }

  /** Never throws: a failure is an answer. */
  async call(call: Call): Promise<Answer> {
    const { toolbox, gate } = this.parts;
    const record: OperationRecord = {
      id: newOperationId(),
      tool: clip(call.tool, 80),
      hazard: toolbox.find(call.tool)?.tool.hazard ?? "read",
      args: undefined,
      entrance: call.caller.entrance,
      client: call.caller.name,
      status: "running",
      startedAt: Date.now(),
      steps: [],
    };
    try {
      const offered = toolbox.get(call.tool);
      const { tool } = offered;
      const { args, requestId } = offered.parse(call.args);
      record.args = args;
      gate.admitCall(tool);
      const deadline = tool.boundsOwnWait ? Number.POSITIVE_INFINITY : record.startedAt + call.waitMs;
      const waiting = { deadline, signal: call.signal, onProgress: call.onProgress };
      const first = requestId === undefined ? undefined : await this.#firstOutcome(record, requestId, waiting);
      if (first !== undefined) return answerOf(first);
      return answerOf(await this.#supervisor.run(tool, args, new LiveOperation(record, call.caller, false), waiting));
    } catch (error) {
      record.args ??= summarize(call.args);
      await this.#supervisor.finish(record, { error: asScenewardError(error) });
      return answerOf(record);
    }
  }

  /** Takes back what the Editor has not started. What it has goes on, and a later server can learn its outcome. */
  async close(): Promise<void> {
    await within(1000, this.#supervisor.cancelAll());
    await this.parts.journal.close();
  }

  /** The earlier operation with this requestId; or undefined, once the id belongs to this one. */
  async #firstOutcome(
    record: OperationRecord,
    requestId: string,
    waiting: Waiting,
  ): Promise<OperationRecord | undefined> {
    for (;;) {
      const holder = await this.parts.journal.consult((store) => store.claim({ ...record, requestId }));
      if (holder === undefined) {
        record.requestId = requestId;
        return undefined;
      }
      if (holder.tool !== record.tool || !isDeepStrictEqual(holder.args, JSON.parse(JSON.stringify(record.args)))) {
        throw new ScenewardError(
          "REQUEST_ID_REUSED",
          `That requestId belongs to another call: ${holder.tool}, operation ${holder.id}.`,
        );
      }
      const first = await this.#supervisor.follow(holder.id, waiting);
      // One that ended without acting has given the id up, and this call is then the first.
      if (first.requestId === undefined) continue;
      await this.#supervisor.finish(record, { result: { repeatOf: first.id } });
      return first;
    }
  }

  #controlFor({ caller, record, signal }: LiveOperation): OperationControl {
    const { journal, backEnds } = this.parts;
    return {
      follow: (id, waitMs) => this.#supervisor.follow(id, { deadline: Date.now() + waitMs, signal }),
      list: async (filter) => {
        const listed = await this.#supervisor.list({ ...filter, limit: filter.limit + 1 });
        return listed.filter(({ id }) => id !== record.id).slice(0, filter.limit);
      },
      cancel: async (id) => {
        if (!this.#supervisor.cancel(id)) await journal.consult((store) => store.requestCancel(id));
      },
      nameCaller: (name) => {
        caller.name = name;
        backEnds.link.rename(name);
      },
    };
  }
}

/** Arguments that were refused may be of any size and depth. */
function summarize(args: unknown): string {
  try {
    return clip(JSON.stringify(args) ?? "", keptRefusedArguments);
  } catch {
    return "";
  }
}
