import { ScenewardError } from "../common/errors.ts";
import { Notifier } from "../common/waiting.ts";
import type { LeaseRequest } from "../store/lease-queue.ts";
import type { Journal } from "./journal.ts";
import type { LiveOperation } from "./operation.ts";

const firstPollMs = 2;
const slowestPollMs = 50;
const worthTellingMs = 200;

/** The right to change the project, as this process's operations take and give it. */
export class Leases {
  readonly #held = new Map<LiveOperation, { request: LeaseRequest; granted: boolean }>();
  readonly #freed = new Notifier();

  constructor(private readonly journal: Journal) {
    // The queue is gone with the store, and another server may have joined the new one first.
    journal.onReopen(({ leases }) => {
      for (const place of this.#held.values()) place.granted = leases.ask(place.request) === undefined;
    });
  }

  async take(operation: LiveOperation, alone: boolean, deadline: number, signal: AbortSignal): Promise<void> {
    const held = this.#held.get(operation);
    const exclusive = alone || held?.request.exclusive === true;
    if (held?.request.exclusive === exclusive) {
      if (await this.journal.use(() => held.granted)) return;
    } else if (held !== undefined) {
      // Two who each kept a shared lease while asking for the whole would wait for each other.
      await this.give(operation);
    }
    const { id, tool, client } = operation.record;
    const request = { operation: id, holder: `${tool} of ${client} (operation ${id})`, exclusive };
    const askedAt = Date.now();
    const place = { request, granted: false };
    this.#held.set(operation, place);
    try {
      for (let pollMs = firstPollMs, told = ""; ; pollMs = Math.min(pollMs * 2, slowestPollMs)) {
        const ahead = await this.journal.use((store) => store.leases.ask(request));
        place.granted = ahead === undefined;
        if (ahead === undefined) return;
        if (signal.aborted) throw new ScenewardError("CANCELLED", "The call was cancelled.");
        if (Date.now() >= deadline)
          throw new ScenewardError("PROJECT_BUSY", `The project is being changed by ${ahead}.`);
        if (ahead !== told && Date.now() - askedAt > worthTellingMs) {
          told = ahead;
          operation.progress(`Waiting for ${ahead}, which is changing the project.`);
        }
        await this.#freed.wait(pollMs, signal);
      }
    } catch (error) {
      await this.give(operation);
      throw error;
    }
  }

  /** Never throws. A lease that can't be given back now is tried again, since others wait for it. */
  async give(operation: LiveOperation): Promise<void> {
    if (!this.#held.delete(operation)) return;
    const leave = async (): Promise<void> => {
      if (this.#held.has(operation) || this.journal.closed) return;
      await this.journal
        .use((store) => store.leases.leave(operation.record.id))
        .catch(() => setTimeout(leave, 1000).unref());
      this.#freed.notify();
    };
    await leave();
  }
}
