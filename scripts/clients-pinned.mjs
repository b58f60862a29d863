import { join } from "node:path";
import { repositoryRoot } from "./lib/paths.mjs";

function pinned(name, packageName, version, bin) {
  const folder = join(repositoryRoot, ".build", "clients", `${name}-${version}`);
  return { folder, spec: `${packageName}@${version}`, script: join(folder, "node_modules", packageName, bin) };
}

/** Installed on demand: together they take 600 MB. */
export const realClients = {
  inspector: pinned("inspector", "@modelcontextprotocol/inspector", "2.12.0", "clients/launcher/build/index.js"),
  codex: pinned("codex", "@openai/codex", "0.177.3", "bin/codex.js"),
  gemini: pinned("gemini", "@google/gemini-cli", "0.72.0", "bundle/gemini.js"),
};
