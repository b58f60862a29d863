import { isDeepStrictEqual } from "node:util";
import { asScenewardError, orUndefined, ScenewardError } from "../common/errors.ts";
import type { Log } from "../common/log.ts";
import { clip } from "../common/text-budget.ts";
import { within } from "../common/waiting.ts";
import type { AnyCommand, CommandContext } from "./command.ts";
import { CommandRegistry, nameTaken } from "./command-registry.ts";
import { isControl } from "./control-handlers.ts";
import { changesText, dryRunOf, isDryRun } from "./dry-run.ts";
import type { Family } from "./family.ts";
import type { Consent } from "./gate/approvals.ts";
import { isRefusal } from "./gate/gate.ts";
import { Leases } from "./lease.ts";
import { admit } from "./nested-calls.ts";
import {
  type Answer,
  answerOf,
  type Caller,
  LiveOperation,
  newOperationId,
  type OperationAccess,
  type OperationRecord,
  toolsOf,
} from "./operation.ts";
import { OperationRegistry } from "./operation-registry.ts";
import { PlanRun } from "./plan-run.ts";
import type { EngineServices } from "./services.ts";
import { Supervisor, type Waiting } from "./supervisor.ts";
import type { CallOptions, Tool } from "./tool.ts";
import { OfferedTool, type ParsedCall } from "./toolbox.ts";

export interface Call extends CallOptions {
  /** A tool's name, or a tool that is in no toolbox, as a program's own plan is. */
  tool: string | Tool;
  args: unknown;
  caller: Caller;
  /** After this long the answer is `running`, and the operation goes on. */
  waitMs: number;

  consent?: Consent;
}

export interface EngineOptions extends Pick<EngineServices, "host" | "folders" | "gate" | "journal" | "toolbox"> {
  /** The engine adds their tools to the toolbox. */
  families: readonly Family[];
  log: Log;
  /** Brings the project's own tools in the toolbox up to date. */
  refreshTools(): void;
  /** Goes to where the project is now, if it has been moved. It is called between commands only. */
  followProject(): void;
}

const keptRefusedArguments = 2000;

/** The one way in: every call from every entrance becomes an operation here. */
export class Engine {
  readonly #services: EngineServices;
  readonly #supervisor: Supervisor;
  readonly #registry: OperationRegistry;
  #closing = false;

  constructor(private readonly options: EngineOptions) {
    const { families, toolbox, journal, log } = options;
    const leases = new Leases(journal);
    this.#services = {
      ...options,
      leases,
      commands: new CommandRegistry(families, toolbox),
      operationsFor: (operation, context) => this.#operationsFor(operation, context),
    };
    this.#supervisor = new Supervisor(journal, leases, log);
    this.#registry = new OperationRegistry(this.#supervisor, this.#services);
  }

  /** Adds a program's own commands. */
  addCommands(commands: readonly AnyCommand[]): void {
    for (const command of commands) {
      if (isControl(command.name)) throw nameTaken(command.name);
      this.#services.commands.add(command);
    }
  }

  /** Never throws: a failure is an answer. */
  async call(call: Call): Promise<Answer> {
    const name = typeof call.tool === "string" ? call.tool : call.tool.name;
    const record = newRecord(clip(name, 80), this.options.toolbox.find(name)?.tool.hazard ?? "read", call.caller);
    try {
      if (this.#supervisor.all().every(({ state }) => state === "paused")) this.options.followProject();
      return await this.#operate(call, this.#resolve(call), record);
    } catch (error) {
      record.args ??= summarize(call.args);
      if (isRefusal(error)) record.verdict = error.code;
      await this.#supervisor.finish(record, { error: asScenewardError(error) });
      return answerOf(record);
    }
  }

  /** What a back end has started goes on, and a later server can learn its outcome. */
  async close(): Promise<void> {
    this.#closing = true;
    await within(1000, this.#supervisor.windDown());
    await this.options.journal.close();
  }

  #resolve({ tool, args }: Call): ParsedCall {
    if (typeof tool !== "string") return new OfferedTool(tool).parse(args);
    const { toolbox, refreshTools } = this.options;
    const known = toolbox.find(tool)?.tool;
    if (known === undefined || known.forward || known.delegates || known.custom) refreshTools();
    return toolbox.resolve({ tool, args });
  }

  async #operate(call: Call, parsed: ParsedCall, record: OperationRecord): Promise<Answer> {
    const { tool, args, dryRun } = parsed;
    const changesNothing = dryRun || args.dryRun === true;
    record.tool = tool.name;
    record.args = dryRun ? { ...args, dryRun } : args;
    record.hazard = changesNothing ? "read" : tool.resumable ? tool.hazard : parsed.hazard;
    const deadline = tool.boundsOwnWait ? Number.POSITIVE_INFINITY : record.startedAt + call.waitMs;
    const waiting = { deadline, signal: call.signal, onProgress: call.onProgress };
    if (parsed.requestId !== undefined && !changesNothing) {
      if (record.hazard === "read") record.hazard = tool.hazard;
      const first = await this.#firstOutcome(record, parsed.requestId, waiting);
      if (first !== undefined) return answerOf(first);
    }

    const operation = new LiveOperation(record, call.caller, "called", tool.resumable === true && !changesNothing);
    operation.consent = call.consent;
    // What a dangerous tool does, such as running code, is not known from a dry run.
    if (!changesNothing && tool.hazard === "write" && !tool.custom && typeof call.tool === "string") {
      operation.describeChanges = () => this.#describeChanges(parsed, operation);
    }
    // A client that has gone aborts its calls a moment before the server hears that it is to close.
    const cancel = (): unknown => setImmediate(() => this.#closing || operation.on("cancel"));
    if (call.signal?.aborted) operation.on("cancel");
    call.signal?.addEventListener("abort", cancel);
    call.onStart?.(record.id);
    void this.#supervisor.start(operation, async () => {
      const run = new PlanRun(operation, this.#services);
      record.verdict = await admit(dryRun ? { ...parsed, hazard: "read" } : parsed, run).catch((error) => {
        if (isRefusal(error)) record.verdict = error.code;
        throw error;
      });
      return run.run(tool, dryRun ? dryRunOf({ tool: tool.name, args }) : tool.plan(args));
    });
    // A cancelled call is still waited for: only its end says whether it had acted.
    await this.#supervisor.wait(operation, { ...waiting, signal: undefined });
    call.signal?.removeEventListener("abort", cancel);
    const caveat = this.options.host.caveatFor?.(toolsOf(record));
    const answer = { ...answerOf(record), ...(caveat && { caveat }) };
    // Asking again would repeat what was kept.
    return record.error?.code === "APPROVAL_REQUIRED" && !answer.revertible
      ? { ...answer, approval: operation.approval }
      : answer;
  }

  /** Makes a dry run of a call, as an operation of its own, for the person who is asked to approve it. */
  async #describeChanges({ tool, args }: ParsedCall, asking: LiveOperation): Promise<string | undefined> {
    const dryArgs = { ...args, dryRun: true };
    const record = newRecord(tool.name, "read", asking.caller);
    record.args = dryArgs;
    const operation = new LiveOperation(record, asking.caller, "called", false);
    asking.signal.addEventListener("abort", () => operation.on("cancel"));
    await this.#supervisor.start(operation, () =>
      new PlanRun(operation, this.#services).run(
        tool,
        tool.resumable ? tool.plan(dryArgs) : dryRunOf({ tool: tool.name, args }),
      ),
    );
    return isDryRun(record.result) ? changesText(record.result) : undefined;
  }

  /** The earlier operation with this requestId; or undefined, once the id belongs to this one. */
  async #firstOutcome(
    record: OperationRecord,
    requestId: string,
    waiting: Waiting,
  ): Promise<OperationRecord | undefined> {
    for (;;) {
      const holder = await this.options.journal.consult((store) => store.claim({ ...record, requestId }));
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
      const first = await this.#registry.follow(holder.id, waiting);
      // One that ended without acting has given the id up, and this call is then the first.
      if (first.requestId === undefined) continue;
      record.hazard = "read";
      await this.#supervisor.finish(record, { result: { repeatOf: first.id } });
      return first;
    }
  }

  #operationsFor(operation: LiveOperation, context: () => CommandContext): OperationAccess {
    const registry = this.#registry;
    return {
      follow: (id, waitMs) =>
        registry.follow(id, {
          deadline: Date.now() + waitMs,
          signal: operation.signal,
          onProgress: context().progress,
        }),
      list: async (filter) => {
        const listed = await registry.list({ ...filter, limit: filter.limit + 1 });
        return listed.filter(({ id }) => id !== operation.record.id).slice(0, filter.limit);
      },
      interrupted: () => registry.interrupted(),
      request: (id, request) => registry.request(id, request),
      revert: (id, discard) => registry.revert(id, discard, context()),
      previewRevert: (id, discard) => registry.previewRevert(id, discard, context()),
      nameCaller: (name) => {
        operation.caller.name = name;
        this.options.host.nameClient?.(name);
      },
    };
  }
}

function newRecord(tool: string, hazard: OperationRecord["hazard"], { entrance, name }: Caller): OperationRecord {
  const id = newOperationId();
  return {
    id,
    tool,
    hazard,
    args: undefined,
    entrance,
    client: name,
    status: "running",
    startedAt: Date.now(),
    steps: [],
  };
}

/** Arguments that were refused may be of any size and depth. */
function summarize(args: unknown): string {
  return clip(orUndefined(() => JSON.stringify(args)) ?? "", keptRefusedArguments);
}
