import { buildCli } from "./lib/bundle.mjs";
import { ensurePackages } from "./lib/setup.mjs";

ensurePackages();
await buildCli({ clean: process.argv.includes("--clean") });
