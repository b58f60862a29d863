import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { startRegistry } from "./registry.ts";
import { callThrough, read, run } from "./support.ts";

const work = dirname(temporaryFolder());
const repository = join(work, "repository");
const registry = await startRegistry();
afterAll(registry.close);

// A copy, so that what prepare builds and cleans is not the dist that other tests run.
beforeAll(() => {
  for (const name of [
    ".gitattributes",
    ".gitignore",
    "LICENSE",
    "package.json",
    "scripts",
    "src",
    "tsconfig.json",
    "unity",
  ])
    cpSync(join(repositoryRoot, name), join(repository, name), { recursive: true });
  // The registry packs its tarballs anew, so their hashes differ.
  const lock = JSON.parse(read(repositoryRoot, "package-lock.json"));
  const unpinned = JSON.stringify(lock, (key, value) =>
    key === "integrity" || key === "resolved" ? undefined : value,
  );
  writeFiles(repository, { "package-lock.json": unpinned });

  // No .NET, and no Mono. The last three are for git's own scripts.
  mkdirSync(join(work, "bin"));
  for (const name of ["node", "npm", "npx", "git", "sh", "basename", "sed", "uname"]) {
    const found = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
    symlinkSync(found.find(existsSync), join(work, "bin", name));
  }
  const git = (...args) => execFileSync("git", args, { cwd: repository, env: environment(work), stdio: "pipe" });
  git("init");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Test");
});

function environment(home) {
  const npm = { registry: registry.url, audit: "false", fund: "false", update_notifier: "false" };
  const settings = Object.entries(npm).map(([name, value]) => [`npm_config_${name}`, value]);
  return { HOME: home, PATH: join(work, "bin"), ...Object.fromEntries(settings) };
}

async function succeed(program, args, options) {
  const result = await run(program, args, options);
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result.stdout;
}

async function expectWorkingProject(root, home) {
  const files = (folder) => readdirSync(folder, { recursive: true }).sort();
  expect(files(join(root, "Packages/com.sceneward.editor"))).toEqual(files(join(repository, "unity")));
  const entry = JSON.parse(read(root, ".mcp.json")).mcpServers.sceneward;
  const place = { cwd: root, env: { HOME: home } };
  expect(await callThrough(entry, place, "get_hierarchy")).toContain("17 GameObjects");
  // This needs tree-sitter's two WebAssembly files.
  expect(await callThrough(entry, place, "find_game_objects", { components: ["Behaviour"] })).toContain("Big Coin");
  expect(await succeed(entry.command, [entry.args[0], "list-operations"], place)).toContain("get_hierarchy");
}

test("installed from npm pack, it sets up a project that outlives the install", async () => {
  const home = temporaryFolder();
  const env = environment(home);
  symlinkSync(join(repositoryRoot, "node_modules"), join(repository, "node_modules"));
  const [{ filename, files }] = JSON.parse(await succeed("npm", ["pack", "--json"], { cwd: repository, env }));
  expect(files.map(({ path }) => path).filter((path) => !/^(dist|unity)\//.test(path))).toEqual([
    "LICENSE",
    "package.json",
  ]);
  const prefix = join(home, "global");
  await succeed("npm", ["install", "--global", "--prefix", prefix, join(repository, filename)], { cwd: home, env });

  const root = copyExample();
  await succeed(join(prefix, "bin", "sceneward"), ["init", "--client", "claude-code"], { cwd: root, env });
  rmSync(prefix, { recursive: true });
  await expectWorkingProject(root, home);
});

test("run by npx from a git URL, it builds itself and sets up a project that outlives npx's cache", async () => {
  const home = temporaryFolder();
  const root = copyExample();
  const args = ["--yes", `git+${pathToFileURL(repository)}`, "init", "--client", "claude-code"];
  await succeed("npx", args, { cwd: root, env: environment(home) });
  rmSync(join(home, ".npm", "_npx"), { recursive: true });
  await expectWorkingProject(root, home);
});

test("a global install from git, which npm would leave as a dead link, is refused with the cure", async () => {
  const env = { ...environment(work), _PACOTE_NO_PREPARE_: "git+file:///x", npm_config_global: "true" };
  const result = await run(process.execPath, ["scripts/prepare.mjs"], { cwd: repository, env });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("add --install-links") });
});
