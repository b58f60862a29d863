import { setTimeout as sleep } from "node:timers/promises";
import { NotRun, type RequestContext, serverClosing, type Ticket } from "../common/delivery.ts";
import { ScenewardError } from "../common/errors.ts";
import type { CommandInit } from "./commands.ts";
import type { Connection } from "./connection.ts";
import { Exchange, type Result } from "./exchange.ts";
import { EditorFailure } from "./failure.ts";
import type { BodyInit } from "./frames.ts";
import type { Link } from "./link.ts";
import { type LinkStatus, mayReturn, statusError } from "./status.ts";

/** A call that has had no reply for this long makes us ask whether the main thread is held. */
const firstProbeMs = 1200;
const laterProbeMs = 400;
const absentPollMs = 100;
/** How long another call may hold the main thread before we suspect that it has opened a dialog. */
const otherCallTimeoutMs = 15_000;
const longestQueueTimeoutMs = 2 ** 32 - 1;
/** How long a reload may take while the outcome of a change depends on it. */
const reloadTimeoutMs = 15 * 60_000;

/** Carries one command to the Editor and its reply back, across reloads and cut connections. */
export class Delivery {
  #lastProgress = "";
  #losses = 0;
  #heldSince: number | undefined;

  constructor(
    private readonly link: Link,
    private readonly request: RequestContext,
  ) {}

  /** A read is simply sent again. `canDoWithout` says when its caller would rather not wait for a busy Editor. */
  async read(command: CommandInit, canDoWithout: (status: LinkStatus) => boolean): Promise<Result> {
    for (;;) {
      const connection = await this.#connected(
        (status) => this.#reasonToGiveUp(status) ?? (canDoWithout(status) ? statusError(status) : undefined),
      );
      const exchange = new Exchange(connection, this.request, (call) => this.#body(call, command));
      let result = await exchange.wait(firstProbeMs);
      for (; result === undefined; result = await exchange.wait(laterProbeMs)) {
        const status = await this.#probeAndReport(connection);
        const held =
          !isRunning(connection, command) &&
          (this.#isStuck(connection) || (connection.stalled && canDoWithout(status)));
        const reason = this.#reasonToGiveUp(status) ?? (held ? statusError(status) : undefined);
        if (reason === undefined || exchange.settled) continue;
        exchange.abandon();
        throw reason;
      }
      // NOT_RUN means that the Editor quit or was turned off, and the state that follows explains that best.
      if (result !== "lost" && failureCode(result) !== "NOT_RUN") return succeeded(result);
      const reason = this.#reasonToGiveUp(connection.status);
      if (reason !== undefined) throw reason;
      await this.#backOff();
    }
  }

  /** Runs a change at most once. `remember` must make the ticket durable, for it is sent next. */
  async change(command: CommandInit, id: string, remember: (ticket: Ticket) => Promise<void>): Promise<Result> {
    let ticket: Ticket;
    try {
      const { ledger } = await this.#connected((status) => this.#reasonToGiveUp(status));
      ticket = { id, ledgerId: ledger?.ledgerId ?? "", ledgerPosition: String(ledger?.position ?? 0) };
      await remember(ticket);
    } catch (error) {
      throw error instanceof ScenewardError ? new NotRun(error) : error;
    }
    return this.#follow(ticket, command);
  }

  /** Learns what became of a change that another server sent. One that has not started never will. */
  settle(ticket: Ticket): Promise<Result> {
    return this.#follow(ticket, undefined);
  }

  async #follow(ticket: Ticket, command: CommandInit | undefined): Promise<Result> {
    const change = { id: ticket.id, firstSent: { ledgerId: ticket.ledgerId, position: BigInt(ticket.ledgerPosition) } };
    let sent = command === undefined;
    /** Once set, the change is only ever withdrawn, never sent again. */
    let reason = sent ? new ScenewardError("NOT_RUN", "Its server ended before the Editor started it.") : undefined;
    for (;;) {
      const connection = await this.#reconnected(sent);
      reason ??= this.#reasonToGiveUp(connection.status);
      if (reason && !sent) throw new NotRun(reason);
      let askedToEnd = false;
      const withdraw = (call: number): BodyInit => {
        askedToEnd = this.#isCancelledByCaller();
        return { case: "withdraw", value: { call, change, cancel: askedToEnd } };
      };
      const first = reason || !command ? withdraw : (call: number) => this.#body(call, command, change);
      const exchange = sent ? new Exchange(connection, this.request, first) : this.#sendFirst(connection, first);
      sent = true;
      let result = await exchange.wait(firstProbeMs);
      for (; result === undefined; result = await exchange.wait(laterProbeMs)) {
        const status = await this.#probeAndReport(connection);
        if (exchange.settled || (reason !== undefined && askedToEnd === this.#isCancelledByCaller())) continue;
        reason = this.#reasonToGiveUp(status) ?? (this.#isStuck(connection) ? statusError(status) : undefined);
        if (reason !== undefined) exchange.add(withdraw);
      }
      if (result === "lost") {
        await this.#backOff();
        continue;
      }
      if (failureCode(result) === "NOT_RUN") throw new NotRun(reason ?? failureOf(result));
      return succeeded(result);
    }
  }

  #isCancelledByCaller(): boolean {
    return this.request.signal.aborted && this.request.signal.reason !== serverClosing;
  }

  /** A change that is too large for a frame fails here, before any of it is sent. */
  #sendFirst(connection: Connection, body: (call: number) => BodyInit): Exchange {
    try {
      return new Exchange(connection, this.request, body);
    } catch (error) {
      throw error instanceof ScenewardError ? new NotRun(error) : error;
    }
  }

  /** Once a change is sent, only the Editor knows its outcome, so even a cancellation doesn't end this wait. */
  async #reconnected(sent: boolean): Promise<Connection> {
    const deadline = Date.now() + reloadTimeoutMs;
    try {
      return await this.#connected(
        (status) => (sent ? timedOut(status, deadline) : this.#reasonToGiveUp(status)),
        sent,
      );
    } catch (error) {
      if (!(error instanceof ScenewardError)) throw error;
      if (!sent) throw new NotRun(error);
      throw new ScenewardError("OUTCOME_UNKNOWN", `The change was sent, and no answer can be had. ${error.message}`);
    }
  }

  /** Waits out a reload. Throws the error of any other state, or the one that `stop` gives. */
  async #connected(
    stop: (status: LinkStatus) => ScenewardError | undefined,
    awaitsOutcome = false,
  ): Promise<Connection> {
    for (;;) {
      const { connection } = this.link;
      if (connection?.open) return connection;
      const status = await this.link.status();
      if (this.link.connection?.open) continue;
      const returning = awaitsOutcome ? mayReturn(status) : status.state === "reloading";
      const reason = returning ? stop(status) : statusError(status);
      if (reason !== undefined) throw reason;
      this.#reportProgress(status);
      await this.link.changed.wait(absentPollMs, this.request.signal);
    }
  }

  /** The first repeat is sent at once; a command that keeps ending the connection is sent ever more slowly. */
  async #backOff(): Promise<void> {
    if (this.#losses++ > 0) await sleep(Math.min(1000, 2 ** this.#losses));
  }

  async #probeAndReport(connection: Connection): Promise<LinkStatus> {
    if (!this.request.signal.aborted) await connection.probe();
    this.#reportProgress(connection.status);
    return connection.status;
  }

  /** Whether the main thread seems blocked by something that only a person can clear, such as a dialog. */
  #isStuck(connection: Connection): boolean {
    if (connection.status.state !== "blocked") {
      this.#heldSince = undefined;
      return false;
    }
    this.#heldSince ??= Date.now();
    return connection.runningCommand === undefined || Date.now() - this.#heldSince > otherCallTimeoutMs;
  }

  #reportProgress(status: LinkStatus): void {
    const message = statusError(status)?.message ?? "";
    if (message !== "" && message !== this.#lastProgress) this.request.progress(message);
    this.#lastProgress = message;
  }

  #reasonToGiveUp(status: LinkStatus): ScenewardError | undefined {
    return this.request.signal.aborted
      ? new ScenewardError("CANCELLED", "The call was cancelled.")
      : timedOut(status, this.request.deadline);
  }

  #body(call: number, command: CommandInit, change?: { id: string }): BodyInit {
    const { correlationId, deadline } = this.request;
    const queueTimeoutMs = change && Math.min(longestQueueTimeoutMs, Math.max(1, Math.ceil(deadline - Date.now())));
    return { case: "request", value: { call, correlationId, change, queueTimeoutMs, command } };
  }
}

function isRunning({ runningCommand }: Connection, command: CommandInit): boolean {
  return runningCommand?.replaceAll("_", "") === command.case?.toLowerCase();
}

function timedOut(status: LinkStatus, deadline: number): ScenewardError | undefined {
  if (Date.now() < deadline) return undefined;
  const why = statusError(status)?.message ?? "It is busy with other calls.";
  return new ScenewardError("TIMEOUT", `The Editor did not get to this call in time. ${why}`);
}

function failureCode(result: Result): string | undefined {
  return result.case === "failure" ? result.value.code : undefined;
}

function failureOf(result: Result): ScenewardError {
  if (result.case !== "failure") return new ScenewardError("EDITOR_ERROR", "The Editor's reply was empty.");
  return new EditorFailure(result.value);
}

function succeeded(result: Result): Result {
  if (result.case === "failure" || result.case === undefined) throw failureOf(result);
  return result;
}
