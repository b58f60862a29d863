/** What a call can do to a project, which decides what the gate asks of it. */
export type Hazard = "read" | "write" | "danger";

export interface MsgOptions {
  /** How long the Msg may wait for its turn before it is given up. */
  timeoutMs?: number;
}

/** One request from a plan to the engine. It is plain data, so it can be gated, journaled and replayed. */
export interface Msg {
  command: string;
  /** The object or path that the command acts on. */
  target?: string;
  args: unknown;
  options?: MsgOptions;
  /** The run that it belongs to; by default, the operation's own. */
  run?: string;
}

/** Yields Msgs and is sent their results. A Msg's failure is thrown into it. */
export type Plan<Result> = AsyncGenerator<Msg, Result, unknown>;
