import { Notifier } from "../common/waiting.ts";
import type { Reply } from "../generated/sceneward/v1/ipc_pb.ts";
import type { Connection } from "./connection.ts";
import type { BodyInit } from "./frames.ts";

export type Result = Reply["result"];

/** The calls that one connection carries for one command. The first reply to any of them settles it. */
export class Exchange {
  readonly #settled = new Notifier();
  readonly #calls: number[] = [];
  #result: Result | "lost" | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly request: { signal: AbortSignal; progress(message: string): void },
    body: (call: number) => BodyInit,
  ) {
    this.add(body);
  }

  get settled(): boolean {
    return this.#result !== undefined;
  }

  add(body: (call: number) => BodyInit): void {
    const settle = (result: Result | "lost"): void => {
      this.#result ??= result;
      for (const call of this.#calls) this.connection.forget(call);
      this.#settled.notify();
    };
    this.#calls.push(this.connection.call(body, { settle, progress: this.request.progress }));
  }

  abandon(): void {
    for (const call of this.#calls) {
      this.connection.forget(call);
      this.connection.send({ case: "abandon", value: { call } });
    }
  }

  /** Undefined when there is no reply after `ms`, or at the moment of a cancellation. */
  async wait(ms: number): Promise<Result | "lost" | undefined> {
    if (!this.settled) await this.#settled.wait(ms, this.request.signal);
    return this.#result;
  }
}
