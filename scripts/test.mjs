import { ensurePackages, run } from "./lib/setup.mjs";
import { ensureToolchain } from "./lib/toolchain.mjs";

ensurePackages();
try {
  ensureToolchain();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)]);
