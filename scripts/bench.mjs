import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { buildCli } from "./lib/bundle.mjs";
import { repositoryRoot } from "./lib/paths.mjs";
import { ensurePackages } from "./lib/setup.mjs";
import { ensureToolchain } from "./lib/toolchain.mjs";

ensurePackages();
ensureToolchain(["dotnet", "mono"]);
await buildCli();

const suffix = ".bench.ts";
const all = readdirSync(join(repositoryRoot, "bench"))
  .filter((file) => file.endsWith(suffix))
  .map((file) => file.slice(0, -suffix.length));
const named = process.argv.slice(2);
if (named.some((name) => !all.includes(name))) {
  console.error(`The benchmarks are: ${all.join(", ")}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const name of named.length > 0 ? named : all) {
  console.log(`\n${name}`);
  const args = ["--import", "tsx", join("bench", name + suffix)];
  if (spawnSync(process.execPath, args, { cwd: repositoryRoot, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
