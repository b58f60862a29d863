import { ScenewardError } from "./errors.ts";

/* What the engine and a back end with a ledger share, so that a change runs at most once. */

/** A change's id and the ledger's state when it was first sent: all that is needed to ask what became of it. */
export interface Ticket {
  id: string;
  ledgerId: string;
  ledgerPosition: string;
}

/** Who is waiting for a request, and for how long. */
export interface RequestContext {
  correlationId: string;
  signal: AbortSignal;
  /** When to stop waiting for it to start, in `Date.now()` time. */
  deadline: number;
  progress(message: string): void;
}

/** The reason of a signal that withdraws what has not started, and lets what has started finish. */
export const serverClosing = Symbol("the server is closing");

/** A change that certainly had no effect. */
export class NotRun extends ScenewardError {
  constructor(readonly reason: ScenewardError) {
    const message = reason.code === "NOT_RUN" ? reason.message : `${reason.message} Nothing was changed.`;
    super(reason.code, message, { next: reason.next });
  }
}
