import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildCli } from "../../scripts/lib/bundle.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";

export const launcher = "UserSettings/Sceneward/cli.mjs";

export function run(program, args, options) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 2 ** 26, ...options }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ).stdin.end();
  });
}

/** Sceneward as npm would install it. A build of its own, since init notices every change to dist. */
export async function makeRelease() {
  const folder = temporaryFolder("sceneward");
  await buildCli({ dist: join(folder, "dist") });
  for (const name of ["package.json", "unity"])
    cpSync(join(repositoryRoot, name), join(folder, name), { recursive: true });
  symlinkSync(join(repositoryRoot, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

/** Someone with a home folder of their own, holding `files`, and nothing of this machine's environment. */
export function makeUser(release, files = {}, variables = {}) {
  const home = temporaryFolder("ホーム folder");
  writeFiles(home, files);
  const env = { HOME: home, USERPROFILE: home, PATH: "", ...variables };
  const cli = (root, ...args) => run(process.execPath, [join(release, "dist", "cli.js"), ...args], { cwd: root, env });
  /** What happened to each path. */
  async function actions(root, ...args) {
    const { changes } = JSON.parse((await cli(root, ...args, "--json")).stdout);
    return Object.fromEntries(changes.map(({ path, action }) => [path, action]));
  }
  return { home, env, cli, actions };
}

/** Every file, folder and link under the folders, with its mode and contents. */
export function snapshot(...folders) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    if (stats.isDirectory()) return "folder";
    return `${stats.mode.toString(8)} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`;
  };
  const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  return Object.fromEntries(paths.map((path) => [path, describe(path)]));
}

export function read(...path) {
  return readFileSync(join(...path), "utf8");
}

/** Starts an entry as a client would, with a bare PATH, and makes one call. */
export async function callThrough({ command, args }, { cwd, env }, name, parameters = {}) {
  const client = new Client({ name: "test-client", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...env, PATH: "" } }));
  try {
    return (await client.callTool({ name, arguments: parameters })).content[0].text;
  } finally {
    await client.close();
  }
}
