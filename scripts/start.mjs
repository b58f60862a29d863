import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildCli } from "./lib/bundle.mjs";
import { repositoryRoot } from "./lib/paths.mjs";
import { ensurePackages, run } from "./lib/setup.mjs";

ensurePackages();
await buildCli();

const cli = join(repositoryRoot, "dist", "cli.js");
const example = join(repositoryRoot, "examples", "project");
const project = ["--project", example];
console.log("$ sceneward get-hierarchy --project examples/project");
run(process.execPath, [cli, "get-hierarchy", ...project]);

// The edit is made in a copy, so that nothing is left in the example if this is stopped half way.
const copy = mkdtempSync(join(tmpdir(), "sceneward-"));
try {
  for (const top of ["Assets", "Packages", "ProjectSettings"])
    cpSync(join(example, top), join(copy, top), { recursive: true });
  const sceneward = (...args) =>
    execFileSync(process.execPath, [cli, ...args, "--project", copy], { encoding: "utf8" });
  const properties = '{"mass": 5}';
  console.log(`\n$ sceneward set-properties --target Player --properties '${properties}'`);
  console.log(sceneward("set-properties", "--target", "Player", "--properties", properties).trimEnd());
  const [{ operation }] = JSON.parse(sceneward("list-operations", "--changes-only", "--json")).operations;
  console.log(`\n$ sceneward revert --operation ${operation}`);
  console.log(sceneward("revert", "--operation", operation).trimEnd());
} finally {
  rmSync(copy, { recursive: true, force: true, maxRetries: 3 });
}

console.log("\n$ sceneward serve --http --project examples/project");
// In this process, so that whatever stops `npm start` stops the server.
process.argv = [process.execPath, cli, "serve", "--http", ...project, ...process.argv.slice(2)];
await import(pathToFileURL(cli).href);
