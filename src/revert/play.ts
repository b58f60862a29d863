import type { EffectOf } from "../common/effects.ts";
import type { Reversal } from "./reversal.ts";

const actions: Record<string, string> = { editing: "stop", playing: "play", paused: "pause" };

/** Comes before all else: scenes can't be reopened in play mode, and edits from before it are out of reach. */
export async function leavePlayMode(effects: readonly EffectOf<"play">[], reversal: Reversal): Promise<void> {
  if (!effects.some(({ before }) => before === "editing") || effects.at(-1)?.after === "editing") return;
  if (!(await reversal.look()).playing) return;
  await reversal.job.undo("set_play_mode", { mode: "stop" });
  await reversal.done(["Left play mode"], []);
}

/** Comes after all else, for an operation that began in play mode. */
export async function restorePlayMode(effects: readonly EffectOf<"play">[], reversal: Reversal): Promise<void> {
  const wanted = effects[0]?.before;
  if (wanted === undefined) return;
  const view = await reversal.look();
  if (view.presence === "unreachable") return reversal.leave("play mode", view.why, effects);
  const now = (await reversal.context.editor.status()).editor?.playMode ?? "editing";
  const stopped = effects.some(({ after }) => after === "editing");
  // A game that a person has started or stopped since is theirs.
  const isOurs = now === "editing" ? stopped : now === effects.at(-1)?.after;
  if (view.presence === "absent" || now === wanted || !isOurs) return reversal.done([], effects);
  await reversal.job.undo("set_play_mode", { mode: actions[wanted] });
  await reversal.done([`Play mode is ${wanted} again${stopped ? ", from the game's beginning" : ""}`], effects);
}
