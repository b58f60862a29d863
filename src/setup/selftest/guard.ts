import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../app/app.ts";
import { ProcessClaim } from "../process-claim.ts";
import { cleanUp } from "./clean-up.ts";
import { UnfinishedRun } from "./unfinished-run.ts";

const pollMs = 200;

/**
 * Starts the process that cleans up if this one is killed. It has a session of its own, so a signal to the terminal's
 * process group doesn't reach it. Returns the function that ends it.
 */
export async function startGuard(nodeArguments: string[]): Promise<() => void> {
  const child = spawn(process.execPath, nodeArguments, {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  await once(child, "spawn");
  return () => child.kill();
}

/** The guard process. The system closes its input when the self-test's process ends, however that happens. */
export async function guard(app: App, input: Readable): Promise<void> {
  const unfinished = new UnfinishedRun(app.folders);
  const claim = new ProcessClaim(app.folders, "selftest");
  await finished(input.resume()).catch(() => {});
  // A new self-test may have taken the claim first, and then it cleans up.
  while (unfinished.read() !== undefined) {
    if (await claim.take()) {
      await cleanUp(app, { isPrompt: true, onProgress: () => {} });
      return;
    }
    await sleep(pollMs);
  }
}
