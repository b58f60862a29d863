import { ScenewardError } from "../common/errors.ts";
import { Notifier } from "../common/waiting.ts";
import type { Journal } from "./journal.ts";
import type { LiveOperation } from "./operation.ts";

const firstPollMs = 2;
const slowestPollMs = 50;
const worthTellingMs = 200;

/** The right to change the project, as this process's operations take and give it. */
export class Leases {
  readonly #held = new Map<LiveOperation, { exclusive: boolean }>();
  readonly #freed = new Notifier();

  constructor(private readonly journal: Journal) {}

  async take(operation: LiveOperation, exclusive: boolean, deadline: number, signal: AbortSignal): Promise<void> {
    const held = this.#held.get(operation);
    if (held !== undefined && (held.exclusive || !exclusive)) return;
    // Two who each kept a shared lease while asking for the whole would wait for each other.
    if (held !== undefined) await this.give(operation);
    const { id, tool, client } = operation.record;
    const request = { operation: id, holder: `${tool} of ${client} (operation ${id})`, exclusive };
    const askedAt = Date.now();
    this.#held.set(operation, { exclusive });
    try {
      for (let pollMs = firstPollMs, told = ""; ; pollMs = Math.min(pollMs * 2, slowestPollMs)) {
        const ahead = await this.journal.use((store) => store.leases.ask(request));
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
