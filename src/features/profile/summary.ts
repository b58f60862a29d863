import type { Capture, Marker } from "./capture.ts";

const shownMarkers = 10;
const shownAllocators = 5;

export interface Spread {
  median: number;
  p95: number;
  worst: number;
}

/** One name's own cost in a mean frame, from wherever it is called. */
export interface MarkerCost {
  name: string;
  ms: number;
  bytes: number;
  calls: number;
}

export interface Summary {
  frames: number;
  lostFrames: number;
  /** The main thread's time in the player loop, without its waits for the screen. */
  frameMs: Spread;
  /** With those waits, and with the Editor's own work. */
  wholeFrameMs: Spread;
  allocatedBytes: Spread;
  /** The median of each that Unity recorded. */
  counters: Record<string, number>;
  markers: MarkerCost[];
  allocators: MarkerCost[];
  /** Counted from 1. Its hot path follows the costliest marker at each level. */
  worstFrame: { frame: number; hotPath: { name: string; ms: number }[] };
}

export interface Comparison {
  file: string;
  before: Pick<Summary, "frames" | "frameMs" | "allocatedBytes" | "counters">;
  /** Those whose time in a mean frame changed most. */
  markers: { name: string; beforeMs: number; ms: number }[];
}

const rounded = (value: number): number => Number(value.toFixed(3));

/** By nearest rank, so each figure is that of a real frame. */
function spreadOf(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => rounded(sorted[Math.ceil(share * sorted.length) - 1] ?? 0);
  return { median: at(0.5), p95: at(0.95), worst: at(1) };
}

function costsOf({ markers, frames }: Capture): MarkerCost[] {
  const costs = new Map<string, MarkerCost>();
  for (const { path, selfMs, selfBytes, calls } of markers) {
    const name = path.at(-1) ?? "";
    const sum = costs.get(name) ?? { name, ms: 0, bytes: 0, calls: 0 };
    costs.set(name, { name, ms: sum.ms + selfMs, bytes: sum.bytes + selfBytes, calls: sum.calls + calls });
  }
  const mean = (sum: number): number => rounded(sum / frames.length);
  return [...costs.values()].map(({ name, ms, bytes, calls }) => ({
    name,
    ms: mean(ms),
    bytes: Math.round(mean(bytes)),
    calls: mean(calls),
  }));
}

function largest<T>(items: T[], count: number, size: (item: T) => number): T[] {
  return items
    .filter((item) => size(item) > 0)
    .sort((a, b) => size(b) - size(a))
    .slice(0, count);
}

/** It ends where a marker's own time is more than that of any one below it. */
function hotPathOf(markers: Marker[]): Summary["worstFrame"]["hotPath"] {
  const hotPath = [];
  for (let at = markers[0]; at !== undefined; ) {
    const { path, totalMs, selfMs }: Marker = at;
    hotPath.push({ name: path.at(-1) ?? "", ms: rounded(totalMs) });
    const children = markers.filter(
      (one) => one.path.length === path.length + 1 && path.every((name, depth) => one.path[depth] === name),
    );
    [at] = largest(children, 1, (child) => child.totalMs).filter((child) => child.totalMs > selfMs);
  }
  return hotPath;
}

export function summarize(capture: Capture): Summary {
  const { frames, lostFrames } = capture;
  const costs = costsOf(capture);
  const names = new Set(frames.flatMap(({ counters }) => Object.keys(counters)));
  const medianOf = (name: string): number => spreadOf(frames.flatMap(({ counters }) => counters[name] ?? [])).median;
  const worst = frames.reduce((most, { ms }) => Math.max(most, ms), Number.NEGATIVE_INFINITY);
  return {
    frames: frames.length,
    lostFrames,
    frameMs: spreadOf(frames.map(({ ms }) => ms)),
    wholeFrameMs: spreadOf(frames.map(({ wholeMs }) => wholeMs)),
    allocatedBytes: spreadOf(frames.map(({ allocatedBytes }) => allocatedBytes)),
    counters: Object.fromEntries([...names].map((name) => [name, medianOf(name)])),
    markers: largest(costs, shownMarkers, ({ ms }) => ms),
    allocators: largest(costs, shownAllocators, ({ bytes }) => bytes),
    worstFrame: {
      frame: frames.findIndex(({ ms }) => ms === worst) + 1,
      hotPath: hotPathOf(capture.worstFrameMarkers),
    },
  };
}

export function compare(file: string, earlier: Capture, later: Capture): Comparison {
  const timesOf = (capture: Capture): Map<string, number> =>
    new Map(costsOf(capture).map(({ name, ms }) => [name, ms]));
  const [before, now] = [timesOf(earlier), timesOf(later)];
  const changes = [...new Set([...before.keys(), ...now.keys()])].map((name) => ({
    name,
    beforeMs: before.get(name) ?? 0,
    ms: now.get(name) ?? 0,
  }));
  const { frames, frameMs, allocatedBytes, counters } = summarize(earlier);
  return {
    file,
    before: { frames, frameMs, allocatedBytes, counters },
    markers: largest(changes, shownMarkers / 2, ({ beforeMs, ms }) => Math.abs(ms - beforeMs)),
  };
}
