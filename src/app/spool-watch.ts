import { orUndefined } from "../common/errors.ts";
import { listSpool } from "../store/named-logs-spool.ts";
import type { App } from "./app.ts";

const checkEveryMs = 2000;
const drainAtBytes = 2 * 1024 * 1024;
const drainAtFiles = 100;
const pauseAfterFailureMs = 60_000;

/** The oldest file that could be removed, once enough of them have piled up. */
function backlog(root: string): string | undefined {
  // Whoever reads a log is told why the spool can't be listed.
  const finished = (orUndefined(() => listSpool(root)) ?? []).filter((file) => file.finished);
  const bytes = finished.reduce((sum, { size }) => sum + size, 0);
  return finished.length >= drainAtFiles || bytes >= drainAtBytes ? finished[0]?.name : undefined;
}

/**
 * Every call on the named logs takes AILogger's spool in. This makes one when nobody does, so that the spool doesn't
 * reach its bound while a server runs.
 */
export function watchSpool(app: App, stop: AbortSignal): void {
  async function check(): Promise<void> {
    if (stop.aborted) return;
    const { root } = app.folders;
    let pauseMs = checkEveryMs;
    const oldest = backlog(root);
    if (oldest !== undefined) {
      const caller = { entrance: "cli" as const, name: "AILogger" };
      await app.engine.call({ tool: "get_logs", args: {}, caller, waitMs: Number.POSITIVE_INFINITY });
      if (backlog(root) === oldest) pauseMs = pauseAfterFailureMs;
    }
    setTimeout(check, pauseMs).unref();
  }
  void check();
}
