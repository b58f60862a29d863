import { setImmediate } from "node:timers/promises";

const sliceMs = 20;

/**
 * Lets a long synchronous loop share the event loop: `if (pacer.due) await pacer.rest()`. Synchronous reads of many
 * small files are several times faster than a trip through the thread pool for each.
 */
export class Pacer {
  #restAt = performance.now() + sliceMs;

  constructor(readonly signal?: AbortSignal) {}

  get due(): boolean {
    return performance.now() > this.#restAt;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.#restAt = performance.now() + sliceMs;
  }
}
