import { afterAll, vi } from "vitest";
import { runCleanUps } from "./clean-ups.ts";
import { removeTemporaryFolders } from "./project.ts";

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  await runCleanUps();
  removeTemporaryFolders();
});
