import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "./paths.mjs";

/** Runs a program in the repository, and ends this script with its exit code if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: repositoryRoot, stdio: "inherit", ...options });
  if (error) console.error(`${program} could not be started: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function installedVersion(name) {
  const file = join(repositoryRoot, "node_modules", name, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).version : undefined;
}

/** Installs the npm packages unless they are there. All of its output goes to standard error. */
export function ensurePackages() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(repositoryRoot, "package.json"), "utf8"));
  const wanted = Object.entries({ ...dependencies, ...devDependencies });
  if (wanted.every(([name, version]) => installedVersion(name) === version)) return;
  console.error("Installing npm packages…");
  // npm is a batch file on Windows, which only a shell can start.
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
}
