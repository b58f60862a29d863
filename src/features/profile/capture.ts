import * as z from "zod";
import type { ProfileMarker, ProfileReply } from "../../generated/sceneward/v1/profile_pb.ts";

/** What Unity is asked to read from each frame. */
export const profileRequest = {
  // Waiting for the screen would hide the game's own spikes. FrameHook is the play test's work.
  ignored: [
    "WaitForTargetFPS",
    "Gfx.WaitForPresent",
    "Gfx.WaitForPresentOnGfxThread",
    "TimeUpdate.WaitForLastPresentationAndUpdateTime",
    "FrameHook",
  ],
  counters: [
    "Draw Calls Count",
    "Batches Count",
    "SetPass Calls Count",
    "Triangles Count",
    "Game Object Count",
    "GC Used Memory",
    "Total Used Memory",
  ],
};

const markerSchema = z.object({
  /** From the player loop down. */
  path: z.array(z.string()).min(1),
  /** Without, and then with, what lies below it. */
  selfMs: z.number(),
  totalMs: z.number(),
  selfBytes: z.number(),
  calls: z.number(),
});

/** The file that a profile leaves. It is kept for comparisons, so it only ever gains fields. */
export const captureSchema = z.object({
  frames: z
    .array(
      z.object({
        ms: z.number(),
        allocatedBytes: z.number(),
        wholeMs: z.number(),
        counters: z.record(z.string(), z.number()),
      }),
    )
    .min(1),
  lostFrames: z.number(),
  /** Added up over all frames. Each marker comes before those below it. */
  markers: z.array(markerSchema),
  worstFrameMarkers: z.array(markerSchema),
});

export type Capture = z.output<typeof captureSchema>;
export type Marker = z.output<typeof markerSchema>;

export function captureOf({ frames, lostFrames, sum, worst }: ProfileReply): Capture {
  return {
    frames: frames.map(({ ms, allocatedBytes, wholeMs, counters }) => ({ ms, allocatedBytes, wholeMs, counters })),
    lostFrames,
    markers: sum ? flatten(sum, []) : [],
    worstFrameMarkers: worst ? flatten(worst, []) : [],
  };
}

function flatten({ name, selfMs, selfBytes, calls, children }: ProfileMarker, above: string[]): Marker[] {
  const path = [...above, name];
  const below = children.flatMap((child) => flatten(child, path));
  const totalMs = below.reduce((total, marker) => total + marker.selfMs, selfMs);
  return [{ path, selfMs, totalMs, selfBytes, calls }, ...below];
}
