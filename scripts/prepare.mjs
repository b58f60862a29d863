// npm runs this before it packs, when it installs from git, and after an install in the checkout.
import { buildCli } from "./lib/bundle.mjs";
import { ensurePackages } from "./lib/setup.mjs";

const { env } = process;
// Whoever leaves the development packages out of a checkout has a build already, or wants none.
const withoutTools =
  ["ci", "install"].includes(env.npm_command) &&
  !env.npm_config_include?.includes("dev") &&
  (env.npm_config_omit?.includes("dev") || env.NODE_ENV === "production");

if (!withoutTools) {
  // These are meant for the npm that called us, not for the one that fetches the tools.
  for (const name of ["global", "location", "prefix", "dry_run"]) delete env[`npm_config_${name}`];
  ensurePackages();
  await buildCli({ clean: true });
}
