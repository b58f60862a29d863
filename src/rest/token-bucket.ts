/** A rate limit that allows `burst` uses at once, and `perMinute` in the long run. */
export class TokenBucket {
  #left: number;
  #countedAt = performance.now();

  constructor(
    private readonly perMinute: number,
    private readonly burst = perMinute,
  ) {
    this.#left = burst;
  }

  /** Takes a token and returns 0, or returns the seconds until one is available. */
  take(): number {
    const now = performance.now();
    this.#left = Math.min(this.burst, this.#left + ((now - this.#countedAt) * this.perMinute) / 60_000);
    this.#countedAt = now;
    if (this.#left < 1) return Math.ceil(((1 - this.#left) * 60) / this.perMinute);
    this.#left--;
    return 0;
  }
}
