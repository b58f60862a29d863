/** A token bucket: `burst` at once, and `perMinute` in the long run. */
export class Allowance {
  #left: number;
  #countedAt = performance.now();

  constructor(
    private readonly perMinute: number,
    private readonly burst = perMinute,
  ) {
    this.#left = burst;
  }

  /** Takes one and returns 0, or returns the seconds until there is one. */
  take(): number {
    const now = performance.now();
    this.#left = Math.min(this.burst, this.#left + ((now - this.#countedAt) * this.perMinute) / 60_000);
    this.#countedAt = now;
    if (this.#left < 1) return Math.ceil(((1 - this.#left) * 60) / this.perMinute);
    this.#left--;
    return 0;
  }
}
