import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildCli } from "./lib/bundle.mjs";
import { repositoryRoot } from "./lib/paths.mjs";
import { ensurePackages, run } from "./lib/setup.mjs";

ensurePackages();
await buildCli();

const cli = join(repositoryRoot, "dist", "cli.js");
const project = ["--project", join(repositoryRoot, "examples", "project")];
console.log("$ sceneward get-hierarchy --project examples/project");
run(process.execPath, [cli, "get-hierarchy", ...project]);

console.log("\n$ sceneward serve --http --project examples/project");
// In this process, so that whatever stops `npm start` stops the server.
process.argv = [process.execPath, cli, "serve", "--http", ...project, ...process.argv.slice(2)];
await import(pathToFileURL(cli).href);
