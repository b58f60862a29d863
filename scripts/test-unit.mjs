import { ensurePackages, run } from "./lib/setup.mjs";

ensurePackages();
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "--project", "unit", ...process.argv.slice(2)]);
