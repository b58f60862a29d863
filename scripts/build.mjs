import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildCli } from "./lib/bundle.mjs";
import { repositoryRoot } from "./lib/paths.mjs";
import { ensurePackages } from "./lib/setup.mjs";

/** Serves an empty project once, which leaves the launcher's code cache for the first real start. */
function warmUp() {
  const project = mkdtempSync(join(tmpdir(), "sceneward-"));
  for (const folder of ["Assets", "ProjectSettings"]) mkdirSync(join(project, folder));
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "build", version: "1" } };
  const requests = [{ method: "initialize", params }, { method: "tools/list" }];
  const input = requests.map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`).join("");
  spawnSync(process.execPath, [join(repositoryRoot, "dist", "cli.js"), "serve"], { cwd: project, input });
  rmSync(project, { recursive: true, force: true });
}

ensurePackages();
const clean = process.argv.includes("--clean");
await buildCli({ clean });
if (clean) warmUp();
