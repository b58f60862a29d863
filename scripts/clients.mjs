// Runs real MCP clients on the entries that `sceneward init` writes. See docs/internals/testing.md.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { realClients } from "./clients-pinned.mjs";
import { ensurePackages, run } from "./lib/setup.mjs";

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(realClients);
const unknown = names.find((name) => !Object.hasOwn(realClients, name));
if (unknown !== undefined) {
  console.error(`There is no client ${unknown}. Name any of: ${Object.keys(realClients).join(", ")}.`);
  process.exit(2);
}

function install({ folder, spec }) {
  const done = join(folder, "installed");
  if (existsSync(done)) return;
  console.error(`Installing ${spec}…`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}\n");
  run("npm", ["install", "--prefix", ".", "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", spec], {
    cwd: folder,
    shell: process.platform === "win32",
  });
  writeFileSync(done, "");
}

ensurePackages();
for (const name of names) install(realClients[name]);

const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "test/clients"];
const isolated = [
  "unshare",
  "--map-root-user",
  "--net",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
];
const canIsolate = spawnSync(isolated[0], [...isolated.slice(1), "true"]).status === 0;
console.error(
  canIsolate
    ? "The clients run in a network namespace that has only loopback."
    : "No network namespace can be made here, so only their settings keep the clients off the network.",
);
const [program, ...args] = canIsolate ? [...isolated, ...vitest] : vitest;
run(program, args, { env: { ...process.env, SCENEWARD_CLIENTS: names.join() } });
