import type { ProjectContext } from "../backends/context.ts";
import { isLostEditor } from "../backends/files/editor-guard.ts";
import type { Effect, RevertReport } from "../common/effects.ts";
import { hasCode, messageOf } from "../common/errors.ts";
import type { RevertJob } from "../engine/host.ts";
import type { StepRecord } from "../engine/operation.ts";
import type { HeldFile, SceneEntry } from "../generated/sceneward/v1/scene_control_pb.ts";
import { SnapshotStore } from "../project/snapshots/snapshot-store.ts";

export interface EditorView {
  /** An Editor that is absent holds nothing in memory. One that is unreachable may. */
  presence: "there" | "absent" | "unreachable";
  /** Why it is unreachable. */
  why: string;
  open: SceneEntry[];
  playing: boolean;
  held: HeldFile[];
}

/** One attempt at a revert: what is left to do, and the report so far. */
export class Reversal {
  readonly store: SnapshotStore;
  /** The ids of the changes in the Editor that are being taken back. Unsaved work of these alone may be dropped. */
  readonly changes: Set<string>;
  readonly #steps = new Map<Effect, StepRecord>();
  readonly #left = new Set<Effect>();
  readonly #reverted = new Set<string>();
  /** Each thing once, with all its reasons. */
  readonly #notReverted = new Map<string, Set<string>>();
  #unreachable: EditorView | undefined;
  #keptCopy = false;

  constructor(
    readonly job: RevertJob,
    readonly context: ProjectContext,
  ) {
    this.store = new SnapshotStore(context.folders);
    const own = job.steps.filter(({ command }) => command !== "revert_run");
    this.changes = new Set(own.flatMap(({ sent = [] }) => sent.map(({ id }) => id)));
    for (const step of job.steps) for (const effect of step.effects ?? []) this.#steps.set(effect, step);
  }

  isPending(effect: Effect): boolean {
    return !effect.reverted && !this.#left.has(effect);
  }

  /** Oldest first. */
  pending(): Effect[] {
    return this.job.effects.filter((effect) => this.isPending(effect));
  }

  /** Those that this attempt has given up on. */
  left(): Effect[] {
    return [...this.#left];
  }

  stepOf(effect: Effect): StepRecord | undefined {
    return this.#steps.get(effect);
  }

  async done(lines: readonly string[], effects: readonly Effect[]): Promise<void> {
    for (const line of lines) this.#reverted.add(line);
    // In slices: a folder's effects can be more than a call takes arguments.
    for (let start = 0; start < effects.length; start += 10_000)
      await this.job.settled(...effects.slice(start, start + 10_000));
  }

  /** Gives up on effects for this attempt, and says why. */
  leave(what: string, why: string, effects: readonly Effect[] = []): void {
    this.#notReverted.set(what, (this.#notReverted.get(what) ?? new Set<string>()).add(why));
    this.leaveUnsaid(effects);
  }

  /** For those that stay with another, which is reported. */
  leaveUnsaid(effects: readonly Effect[]): void {
    for (const effect of effects) this.#left.add(effect);
  }

  keptCopy(): void {
    this.#keptCopy = true;
  }

  /** `paths` are about to change. An unreachable Editor is waited for only once. */
  async look(paths: string[] = []): Promise<EditorView> {
    if (this.#unreachable) return this.#unreachable;
    try {
      const { open, playing, held } = await this.context.editor.read("listUnsaved", { paths });
      return { presence: "there", why: "", open, playing, held };
    } catch (error) {
      if (!isLostEditor(error) && !hasCode(error, "TIMEOUT", "DENIED", "UNSUPPORTED")) throw error;
      const nothing = { why: messageOf(error), open: [], playing: false, held: [] };
      // In Safe Mode no scene is loaded.
      if (hasCode(error, "NO_EDITOR", "EDITOR_DIED", "SAFE_MODE")) return { presence: "absent", ...nothing };
      this.#unreachable = { presence: "unreachable", ...nothing };
      return this.#unreachable;
    }
  }

  /** `problem` is why the Editor did not import what came back. One that has ended will at its next start. */
  async notImported(what: string, problem: string | undefined): Promise<void> {
    if (problem !== undefined && (await this.look()).presence !== "absent")
      this.leave("what the Editor shows", `${what} back, but Unity has not imported that: ${problem}`);
  }

  report(): RevertReport {
    return {
      complete: this.#notReverted.size === 0,
      reverted: [...this.#reverted],
      notReverted: [...this.#notReverted].map(([what, reasons]) => ({ what, why: [...reasons].join("; ") })),
      recovery: this.#keptCopy ? this.store.recoveryFolder(this.job.operation) : undefined,
    };
  }
}

export function sceneName(path: string): string {
  return path || "the untitled scene";
}

export function describe(effect: Effect): string {
  switch (effect.kind) {
    case "file":
    case "folder":
      return effect.path;
    case "move":
      return `the move of ${effect.from} to ${effect.to}`;
    case "snapshot":
      return `the snapshot of ${effect.paths.join(", ")}`;
    case "edit":
    case "command":
      return effect.summary;
    case "scenes":
      return "which scenes are open";
    case "play":
      return "play mode";
    case "unknown":
      return effect.command;
    case "irreversible":
      return effect.what;
  }
}
