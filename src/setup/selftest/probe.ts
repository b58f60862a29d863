import type { Scratch } from "./scratch.ts";

/** One thing that Sceneward expects of Unity, and the way to try it. It holds if `run` returns. */
export interface Probe {
  name: string;
  /** One short sentence. It is shown in the answers of `tools` if the probe differs. */
  belief: string;
  /** The tools that depend on it. */
  tools: string[];
  /** The game that an earlier probe has started goes on for this one, since entering play mode is slow. */
  keepsPlaying?: boolean;
  run(scratch: Scratch): Promise<void>;
}
