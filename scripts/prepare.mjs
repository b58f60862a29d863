// npm runs this before it packs, when it installs from git, and after an install in the checkout.
import { buildCli } from "./lib/bundle.mjs";
import { ensurePackages } from "./lib/setup.mjs";

const { env } = process;
// Whoever leaves the development packages out of a checkout has a build already, or wants none.
const withoutTools =
  ["ci", "install"].includes(env.npm_command) &&
  !env.npm_config_include?.includes("dev") &&
  (env.npm_config_omit?.includes("dev") || env.NODE_ENV === "production");

// npm hands --global on to the install that prepares its temporary clone, and ends up with a link to that clone.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === "true" && env.npm_config_install_links !== "true") {
  console.error("To install Sceneward globally from git, add --install-links. Without it npm leaves a dead link.");
  process.exit(1);
}

if (!withoutTools) {
  // These are meant for the npm that called us, not for the one that fetches the tools.
  for (const name of ["global", "location", "prefix", "dry_run"]) delete env[`npm_config_${name}`];
  ensurePackages();
  await buildCli({ clean: true });
}
