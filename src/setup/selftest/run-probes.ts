import { isRefusal } from "../../app/self-checks.ts";
import type { ProbeResult } from "../../app/selftest-results.ts";
import { asScenewardError } from "../../common/errors.ts";
import { Differs, Skipped } from "./check.ts";
import type { Probe } from "./probe.ts";
import { endsRun, type Scratch } from "./scratch.ts";
import type { RunOptions } from "./tool-caller.ts";

type Verdict = Pick<ProbeResult, "status" | "detail">;

/** Makes the scratch scene, and runs the probes in their order. After an error that ends the run, the rest are skipped. */
export async function runProbes(
  probes: readonly Probe[],
  scratch: Scratch,
  onProgress: RunOptions["onProgress"],
): Promise<{ results: ProbeResult[]; stopped?: string }> {
  const results: ProbeResult[] = [];
  let stopped = await scratch.create().then(
    () => undefined,
    (error) => `Before the first probe: ${errorLine(error)}`,
  );
  for (const [index, probe] of probes.entries()) {
    const { name, belief, tools } = probe;
    let verdict: Verdict = { status: "skipped", detail: "The run ended early." };
    if (stopped === undefined) {
      onProgress(`[${index + 1}/${probes.length}] ${name}`);
      try {
        await scratch.reset(probe);
        verdict = await verdictOf(probe, scratch);
      } catch (error) {
        stopped = `At ${name}: ${errorLine(error)}`;
      }
    }
    results.push({ name, status: verdict.status, belief, tools, detail: verdict.detail });
  }
  return { results, stopped };
}

async function verdictOf(probe: Probe, scratch: Scratch): Promise<Verdict> {
  try {
    await probe.run(scratch);
    return { status: "holds" };
  } catch (error) {
    if (endsRun(error)) throw error;
    // What fails for such a reason says nothing about Unity.
    await scratch.stopIfDisturbed();
    return { status: error instanceof Skipped || isRefusal(error) ? "skipped" : "differs", detail: errorLine(error) };
  }
}

function errorLine(error: unknown): string {
  if (error instanceof Differs || error instanceof Skipped) return error.message;
  const { code, message } = asScenewardError(error);
  return `${code}: ${message}`;
}
