import { oneLine, plural } from "../../common/text-budget.ts";
import { playTestText } from "../play-test/text.ts";
import type { ProfileResult } from "./commands.ts";
import type { Spread } from "./summary.ts";

const longestHotPath = 12;

const ms = (value: number): string => `${Number(value.toFixed(2))} ms`;
const nameOf = (name: string): string => oneLine(name, 120);

function bytes(value: number): string {
  const [unit, size] = value >= 2 ** 20 ? ["MiB", 2 ** 20] : value >= 2 ** 10 ? ["KiB", 2 ** 10] : ["B", 1];
  return `${Number((value / size).toFixed(1))} ${unit}`;
}

/** Such as "4 ms", or "3 ms → 4 ms" in a comparison. */
function change(format: (value: number) => string, now: number, before: number | undefined): string {
  return before === undefined ? format(now) : `${format(before)} → ${format(now)}`;
}

function spread(format: (value: number) => string, now: Spread, before: Spread | undefined): string {
  const part = (key: keyof Spread): string => change(format, now[key], before?.[key]);
  return `median ${part("median")}, 95th percentile ${part("p95")}, worst ${part("worst")}`;
}

export function profileText({ summary, file, comparison, test, notes }: ProfileResult): string {
  const testLines = test ? [playTestText(test)] : [];
  if (summary === undefined) return [...testLines, ...notes].join("\n");
  const { frames, frameMs, wholeFrameMs, allocatedBytes, counters, markers, allocators, worstFrame } = summary;
  const before = comparison?.before;
  const counted = Object.entries(counters).map(
    ([name, value]) =>
      `${nameOf(name)} ${change(/Memory$/.test(name) ? bytes : String, value, before?.counters[name])}`,
  );
  const hotPath = worstFrame.hotPath.slice(-longestHotPath).map((marker) => `${nameOf(marker.name)} ${ms(marker.ms)}`);
  const allocating = allocators.map((marker) => `${nameOf(marker.name)} ${bytes(marker.bytes)}`);
  return [
    ...testLines,
    `${plural(frames, "frame")}${comparison ? `, compared with the ${comparison.before.frames} of ${comparison.file}` : ""}`,
    `Player loop, without waits for the screen: ${spread(ms, frameMs, before?.frameMs)}`,
    `Whole frame: median ${ms(wholeFrameMs.median)}`,
    `Allocated a frame: ${spread(bytes, allocatedBytes, before?.allocatedBytes)}`,
    ...(allocating.length > 0 ? [`  by ${allocating.join(", ")}`] : []),
    ...(counted.length > 0 ? [`Counters: ${counted.join(", ")}`] : []),
    "Costliest markers, by their own time in a mean frame:",
    ...markers.map((marker) => `  ${ms(marker.ms)} ${nameOf(marker.name)} (${plural(marker.calls, "call")})`),
    ...(comparison ? ["Changed most:"] : []),
    ...(comparison?.markers ?? []).map(
      (marker) => `  ${change(ms, marker.ms, marker.beforeMs)} ${nameOf(marker.name)}`,
    ),
    `Worst frame (${worstFrame.frame}): ${hotPath.join(" > ")}`,
    ...notes,
    ...(file ? [`Every frame and marker: ${file}`] : []),
  ].join("\n");
}
