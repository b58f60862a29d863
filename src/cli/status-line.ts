import { escapeControls } from "../common/control-characters.ts";
import { oneLine } from "../common/text-budget.ts";

const tickMs = 1000;
const eraseLine = "\r\u001b[K";

/** One line on a terminal that says what a long call is doing, and for how long. A quick call shows none. */
export class StatusLine {
  readonly #startedAt = Date.now();
  readonly #timer = setInterval(() => this.#draw(), tickMs);
  #isShown = false;

  constructor(private doing: string) {}

  update(doing: string): void {
    this.doing = doing;
    // Work that never yields keeps the timer from firing.
    if (Date.now() - this.#startedAt >= tickMs) this.#draw();
  }

  close(): void {
    clearInterval(this.#timer);
    if (this.#isShown) process.stderr.write(eraseLine);
  }

  #draw(): void {
    const seconds = Math.round((Date.now() - this.#startedAt) / 1000);
    // A line that wrapped could not be erased.
    const line = escapeControls(`${seconds} s  ${oneLine(this.doing)}`).slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(eraseLine + line);
    this.#isShown = true;
  }
}
