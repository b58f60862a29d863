import type { Effect, Preview, RevertReport } from "../common/effects.ts";
import type { RevertJob } from "../engine/host.ts";
import type { RevertStep } from "./handler.ts";

export const ownRecord = "the record of this revert";

/** The state of one revert, or of its dry run: which effects are reverted, which are kept, and the report so far. */
export class RevertRun {
  /** What the report names when something fails after the effects themselves were reverted. */
  readonly aftermath: string = ownRecord;
  readonly #reverted = new Set<Effect>();
  readonly #kept = new Set<Effect>();
  readonly #lines = new Set<string>();
  readonly #undone = new Set<string>();
  readonly #reasons = new Map<string, Set<string>>();

  constructor(readonly job: RevertJob) {}

  isReverted(effect: Effect): boolean {
    return effect.reverted === true || this.#reverted.has(effect);
  }

  isPending(effect: Effect): boolean {
    return !this.isReverted(effect) && !this.#kept.has(effect);
  }

  /** The effects that are neither reverted nor kept, oldest first. */
  pending(): Effect[] {
    return this.job.effects.filter((effect) => this.isPending(effect));
  }

  kept(): Effect[] {
    return [...this.#kept];
  }

  /** Adds lines to the report, and journals the effects as reverted so that no later attempt reverts them again. */
  async markReverted(effects: readonly Effect[], lines: readonly string[] = []): Promise<void> {
    this.markUndoneByOthers(effects, lines);
    if (effects.length > 0) await this.job.settled(effects);
  }

  /** The same for effects whose line names the change itself, such as "Create Door", and not what the revert did. */
  markUndone(effects: readonly (Effect & { summary: string })[]): Promise<void> {
    const lines = effects.map(({ summary }) => summary);
    for (const line of lines) this.#undone.add(line);
    return this.markReverted(effects, lines);
  }

  /**
   * For effects that somebody else has undone, as `git stash` does. They count as reverted in this run only, because
   * they may come back, and a later revert must then still take them back.
   */
  markUndoneByOthers(effects: readonly Effect[], lines: readonly string[]): void {
    for (const line of lines) this.#lines.add(line);
    for (const effect of effects) this.#reverted.add(effect);
  }

  /** The step for effects of which nothing remains to undo. */
  alreadyUndone(effects: readonly Effect[]): RevertStep {
    return { preview: () => this.markReverted(effects), apply: () => this.markReverted(effects) };
  }

  /** Reports that `what` stays, and why. This run leaves the effects alone, and a later revert tries them again. */
  keep(what: string, why: string, effects: readonly Effect[] = []): void {
    this.#reasons.set(what, (this.#reasons.get(what) ?? new Set<string>()).add(why));
    this.keepUnlisted(effects);
  }

  /** Keeps effects without a line of their own, because they stay with something that the report already lists. */
  keepUnlisted(effects: readonly Effect[]): void {
    for (const effect of effects) this.#kept.add(effect);
  }

  /** Whether a batch that failed with this error is worth preparing once more. */
  mayRetry(_error: unknown): boolean {
    return false;
  }

  /** Whether the changes that the effect's step made in an Editor's memory are known to be gone. */
  async isGoneFromMemory(_effect: Effect): Promise<boolean> {
    return false;
  }

  report(): RevertReport {
    const notReverted = [...this.#reasons].map(([what, reasons]) => ({ what, why: [...reasons].join("; ") }));
    const undone = this.#undone.size > 0 && { undone: [...this.#undone] };
    return { complete: notReverted.length === 0, reverted: [...this.#lines], notReverted, ...undone };
  }

  async preview(): Promise<Preview> {
    const { reverted, notReverted } = this.report();
    const kept = notReverted.map(({ what, why }) => `${what}: ${why}`);
    const changes = reverted.map((line) => (this.#undone.has(line) ? `Take back: ${line}` : line));
    return { changes, diffs: [], notRevertible: kept.join("; ") || undefined, ...(kept.length > 0 && { kept }) };
  }
}
