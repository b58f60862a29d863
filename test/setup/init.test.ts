import { appendFileSync, chmodSync, cpSync, existsSync, mkdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "@decimalturn/toml-patch";
import { parse } from "jsonc-parser";
import { beforeAll, describe, expect, test } from "vitest";
import { checkClients } from "../../src/setup/check-clients.ts";
import { copyExample, makeProject, temporaryFolder, writeFiles } from "../support/project.ts";
import { callThrough, launcher, makeRelease, makeUser, read, run, snapshot } from "./support.ts";

const desktop = `${process.platform === "darwin" ? "Library/Application Support" : ".config"}/Claude/claude_desktop_config.json`;
const cascade = ".codeium/windsurf/mcp_config.json";
const unityPackage = "Packages/com.sceneward.editor";
const skill = ".agents/skills/sceneward/SKILL.md";
const others =
  '{\n    // mine\n    "mcpServers": {\n        "other": { "command": "x", "env": { "KEY": "a-secret" } }\n    }\n}\n';
const entryOf = (root) => parse(read(root, ".mcp.json")).mcpServers.sceneward;

let release = "";
beforeAll(async () => {
  release = await makeRelease();
});

describe("init", () => {
  test("sets up all seven clients, with entries that start on a bare PATH once the release is gone", async () => {
    const throwAway = temporaryFolder("_npx");
    cpSync(release, throwAway, { recursive: true });
    const user = makeUser(throwAway, { [cascade]: others });
    const root = copyExample();
    expect(await user.cli(root, "init", "--client", "all")).toMatchObject({ code: 0, stderr: "" });
    rmSync(throwAway, { recursive: true });

    const entries = [
      entryOf(root),
      parse(read(user.home, desktop)).mcpServers["sceneward-my"],
      parse(read(root, ".cursor/mcp.json")).mcpServers.sceneward,
      parse(read(root, ".vscode/mcp.json")).servers.sceneward,
      parseToml(read(root, ".codex/config.toml")).mcp_servers.sceneward,
      parse(read(root, ".gemini/settings.json")).mcpServers.sceneward,
      parse(read(root, ".devin/mcp_config.json")).mcpServers.sceneward,
      parse(read(user.home, cascade)).mcpServers["sceneward-my"],
    ];
    for (const entry of entries) {
      expect(Object.keys(entry).filter((key) => key !== "type")).toEqual(["command", "args"]);
      expect(await callThrough(entry, { cwd: user.home, env: user.env }, "get_hierarchy")).toContain("17 GameObjects");
    }
    // This needs SQLite, and so the copy's libsql.
    const journal = await run(process.execPath, [launcher, "list-operations"], { cwd: root, env: user.env });
    expect(journal).toMatchObject({ code: 0, stdout: expect.stringContaining("get_hierarchy") });
    expect(read(root, "UserSettings/Sceneward/setup.json")).not.toContain("a-secret");

    const before = snapshot(root, user.home);
    expect((await run(process.execPath, [launcher, "init"], { cwd: root, env: user.env })).stdout).toContain(
      "Nothing was changed.",
    );
    expect(snapshot(root, user.home)).toEqual(before);
  });

  test("names every file that it changes for the clients it finds, and a dry run names the same", async () => {
    const user = makeUser(release, { ".claude.json": "{}", ".codex/config.toml": "", [desktop]: others });
    const root = makeProject();
    const before = snapshot(root, user.home);
    const planned = await user.actions(root, "init", "--dry-run");
    expect(snapshot(root, user.home)).toEqual(before);
    expect(planned).toEqual({
      [unityPackage]: "created",
      [launcher]: "created",
      ".mcp.json": "created",
      [join(user.home, desktop)]: "updated",
      ".codex/config.toml": "created",
      ".claude/skills/sceneward/SKILL.md": "created",
      [skill]: "created",
    });
    expect(await user.actions(root, "init")).toEqual(planned);
    const unnamed = Object.entries(snapshot(root, user.home))
      .filter(([path, content]) => content !== "folder" && before[path] !== content)
      .filter(([path]) => ![...Object.keys(planned), "UserSettings/Sceneward/"].some((named) => path.includes(named)));
    expect(unnamed).toEqual([]);
  });

  test("with no client it installs the package and the skill, and says how to name one", async () => {
    const root = makeProject();
    const { code, stdout } = await makeUser(release).cli(root, "init");
    expect([code, stdout]).toEqual([0, expect.stringContaining("No client was found. Name yours with --client")]);
    expect(existsSync(join(root, unityPackage, "package.json"))).toBe(true);
    expect(read(root, skill)).toMatch(/^---\nname: sceneward\ndescription: /);
    expect(read(root, skill)).not.toMatch(/--allow|approv/i);
  });

  test("the skill shows only commands and flags that exist", async () => {
    const [user, root] = [makeUser(release), makeProject()];
    await user.cli(root, "init");
    const examples = [...read(root, skill).matchAll(/^sceneward (\S+)(.*)/gm)];
    expect(examples.length).toBeGreaterThan(5);
    for (const [, command, rest] of examples) {
      const { stdout } = await user.cli(root, command, "--help");
      for (const part of [`Usage: sceneward ${command} `, ...(rest.match(/--[a-z-]+ /g) ?? [])])
        expect(stdout).toContain(part);
    }
  });

  test("once clients are named, a later run adds no other unasked", async () => {
    const user = makeUser(release, { ".gemini/x": "" });
    const root = makeProject();
    await user.cli(root, "init", "--client", "cursor");
    const before = snapshot(root);
    expect((await user.cli(root, "init")).stdout).toContain("Found, and not set up: add with --client gemini.");
    expect(snapshot(root)).toEqual(before);
  });

  test("a mistyped client and --read-only change nothing", async () => {
    const [user, root] = [makeUser(release), makeProject()];
    const before = snapshot(root);
    expect(await user.cli(root, "init", "--client", "curser")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Did you mean cursor?"),
    });
    expect(await user.cli(root, "init", "--read-only")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("READ_ONLY"),
    });
    expect(snapshot(root)).toEqual(before);
  });

  test("leaves broken, UTF-16 and read-only files alone, says why, and sets up the rest", async () => {
    const files = {
      ".mcp.json": '{ "mcpServers": ',
      ".codex/config.toml": "[oops\n",
      ".cursor/mcp.json": Buffer.from("\ufeff{}", "utf16le"),
      ".gemini/settings.json": others,
    };
    const root = makeProject({ ...files, ".vscode/settings.json": "{}" });
    chmodSync(join(root, ".gemini/settings.json"), 0o444);
    const before = snapshot(root);
    const { code, stdout } = await makeUser(release).cli(root, "init");
    expect(code).toBe(1);
    for (const why of ["not valid JSON", "not valid TOML", "not UTF-8", "read-only"]) expect(stdout).toContain(why);
    expect(snapshot(root)).toMatchObject(before);
    expect(existsSync(join(root, ".vscode/mcp.json"))).toBe(true);
    expect(await makeUser(release).cli(root, "uninstall")).toMatchObject({ code: 0 });
    expect(snapshot(root)).toEqual(before);
  });

  test("a clone's committed entry serves the clone; one init makes it the clone's own and keeps the team's flags", async () => {
    const user = makeUser(release);
    const root = copyExample();
    await user.cli(root, "init", "--client", "claude-code");
    const { command, args } = entryOf(root);
    const committed = { command, args: [...args, "--read-only"], env: { LOG_LEVEL: "warn" } };
    const clone = copyExample();
    writeFiles(clone, { ".mcp.json": JSON.stringify({ mcpServers: { sceneward: committed } }) });
    cpSync(join(clone, "Assets/Scenes/Main.unity"), join(clone, "Assets/Clone.unity"));
    const hierarchy = (entry) =>
      callThrough(entry, { cwd: join(clone, "Assets"), env: user.env }, "get_hierarchy", {
        scene: "Assets/Clone.unity",
      });
    expect(await hierarchy(committed)).toContain("17 GameObjects");

    rmSync(root, { recursive: true });
    await user.cli(clone, "init");
    expect(entryOf(clone)).toEqual({ ...committed, args: committed.args.map((arg) => arg.replace(root, clone)) });
    expect(await hierarchy(entryOf(clone))).toContain("17 GameObjects");
    await user.cli(clone, "uninstall");
    expect(existsSync(join(clone, ".mcp.json"))).toBe(false);
  });

  test("an update keeps the entry as it is, and backs up only a package that was edited", async () => {
    const root = makeProject();
    await makeUser(release).cli(root, "init", "--client", "claude-code");
    const newer = temporaryFolder();
    cpSync(release, newer, { recursive: true });
    writeFiles(newer, { "unity/New.cs": "" });
    const user = makeUser(newer);
    const backup = join(root, "UserSettings/Sceneward/previous-package");
    expect(await user.actions(root, "init")).toMatchObject({
      [unityPackage]: "updated",
      [launcher]: "updated",
      ".mcp.json": "unchanged",
    });
    expect(existsSync(backup)).toBe(false);
    appendFileSync(join(root, unityPackage, "New.cs"), "// mine");
    expect((await user.cli(root, "init")).stdout).toContain("UserSettings/Sceneward/previous-package");
    expect(read(backup, "New.cs")).toBe("// mine");
  });

  test("never downgrades unasked", async () => {
    const user = makeUser(release);
    const root = makeProject({ [`${unityPackage}/package.json`]: '{"version": "99.0.0"}' });
    const before = snapshot(root);
    expect(await user.cli(root, "init")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("99.0.0, newer than"),
    });
    expect(snapshot(root)).toEqual(before);
    expect(await user.actions(root, "init", "--force")).toMatchObject({ [unityPackage]: "updated" });
  });

  test.each([
    ["too old for it", { "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2019.4.40f1\r\n" }],
    ["that has it by URL", { "Packages/manifest.json": '{"dependencies": {"com.sceneward.editor": "file:../x"}}' }],
  ])("a project %s gets its clients and no package", async (_name, files) => {
    const root = makeProject(files);
    const { code, stdout } = await makeUser(release).cli(root, "init", "--client", "codex");
    expect([code, stdout]).toEqual([0, expect.stringMatching(/skipped +Packages.*created +\.codex/s)]);
    expect(existsSync(join(root, unityPackage))).toBe(false);
  });
});

test("--files-only sets up all but the package, until it is taken back, and doctor finds no fault in that", async () => {
  const [root, user] = [makeProject(), makeUser(release, { ".config/devin/config.json": "{}" })];
  const unityPackage = "Packages/com.sceneward.editor";
  const first = await user.actions(root, "init", "--files-only");
  expect(first).toMatchObject({ [launcher]: "created", ".devin/mcp_config.json": "created" });
  expect(await user.actions(root, "init")).not.toHaveProperty([unityPackage]);
  expect(existsSync(join(root, unityPackage))).toBe(false);
  const doctor = await user.cli(root, "doctor");
  expect(doctor).toMatchObject({ code: 0, stdout: expect.not.stringContaining("sceneward init") });

  const { stdout } = await user.cli(root, "init", "--no-files-only");
  expect(stdout).toMatch(/created +Packages\/com.sceneward.editor.*`sceneward selftest`.*Terms of Service/s);
});

describe("uninstall", () => {
  test("puts back every byte, link, mode and folder", async () => {
    const user = makeUser(release, { "dotfiles/desktop.json": others, [cascade]: "" });
    mkdirSync(join(user.home, desktop, ".."), { recursive: true });
    symlinkSync(join(user.home, "dotfiles/desktop.json"), join(user.home, desktop));
    chmodSync(join(user.home, "dotfiles/desktop.json"), 0o600);
    const root = makeProject({
      ".mcp.json": `\ufeff${others.replaceAll("\n", "\r\n")}`,
      ".vscode/mcp.json": '{"servers":{ }}',
      ".gemini/settings.json": '{"mcpServers": {"sceneward": {"command": "by hand"}}}',
      ".codex/config.toml": 'model = "x" # no line end',
    });
    mkdirSync(join(root, ".cursor"));
    const before = snapshot(root, user.home);
    await user.cli(root, "init", "--client", "all");
    expect(read(root, ".mcp.json")).toMatch(/^\ufeff([^\r\n]*\r\n)+$/);
    expect(read(user.home, "dotfiles/desktop.json")).toContain("sceneward-my");
    expect(statSync(join(user.home, desktop)).mode & 0o777).toBe(0o600);

    const installed = snapshot(root, user.home);
    const planned = await user.actions(root, "uninstall", "--dry-run");
    expect(snapshot(root, user.home)).toEqual(installed);
    expect(await user.actions(root, "uninstall")).toEqual(planned);
    expect(snapshot(root, user.home)).toEqual(before);
    expect(await user.actions(root, "uninstall")).toEqual({ ".gemini/settings.json": "kept" });
  });

  test("takes only its own entry from a file that serves two projects of one name", async () => {
    const user = makeUser(release, { [desktop]: others });
    const roots = [makeProject(), makeProject()];
    const served = () => Object.values(parse(read(user.home, desktop)).mcpServers).map(({ args }) => args?.at(-1));
    for (const root of roots) await user.cli(root, "init");
    expect(served()).toEqual([undefined, ...roots]);
    await user.cli(roots[0], "uninstall");
    await user.cli(roots[1], "init");
    expect(served()).toEqual([undefined, roots[1]]);
    await user.cli(roots[1], "uninstall");
    expect(read(user.home, desktop)).toBe(others);
  });

  test("keeps the journal, the policy and a skill of the user's own, and --purge deletes the first two", async () => {
    const user = makeUser(release);
    const root = copyExample();
    writeFiles(root, { [skill]: "My own." });
    const before = snapshot(root);
    await user.cli(root, "init", "--client", "codex");
    await user.cli(root, "get-hierarchy");
    writeFiles(root, { "ProjectSettings/Sceneward.json": "{}" });
    // From the copy that it removes.
    const { stdout } = await run(process.execPath, [launcher, "uninstall"], { cwd: root, env: user.env });
    expect(stdout).toMatch(
      /kept +UserSettings\/Sceneward .*--purge.*\n +kept +ProjectSettings\/Sceneward.json .*--purge/,
    );
    expect((await user.cli(root, "list-operations")).stdout).toContain("get_hierarchy");
    await user.cli(root, "uninstall", "--purge");
    expect(snapshot(root)).toEqual(before);
  });
});

test("checkClients tells a working entry from a missing, unreadable, foreign or broken one", async () => {
  const user = makeUser(release);
  const root = makeProject();
  await user.cli(root, "init", "--client", "claude-code,cursor,gemini");
  writeFiles(root, {
    ".vscode/mcp.json": "{ oops",
    ".cursor/mcp.json": read(root, ".cursor/mcp.json").replaceAll(root, "/a/teammate"),
    ".gemini/settings.json": read(root, ".gemini/settings.json").replace(entryOf(root).command, "/gone/node"),
  });
  const check = async () => Object.fromEntries((await checkClients(root, user.env)).map((one) => [one.client, one]));
  expect(await check()).toMatchObject({
    "claude-code": { file: ".mcp.json", present: true, current: true, startable: true },
    codex: { detected: false, present: false, cure: "Run `sceneward init --client codex`." },
    vscode: { detected: true, present: false, problem: expect.stringContaining("not valid JSON") },
    cursor: { present: true, current: false, startable: false },
    gemini: { present: true, startable: false, problem: "There is no /gone/node any more." },
  });
  rmSync(join(root, "UserSettings/Sceneward/server"), { recursive: true });
  expect((await check())["claude-code"]).toMatchObject({
    startable: false,
    problem: expect.stringContaining("Cannot find"),
  });
  await user.cli(root, "init");
  expect(await check()).toMatchObject({ cursor: { startable: true }, gemini: { startable: true } });
});

test("Devin's entry goes into its local file where that exists, and an entry stays where it is", async () => {
  const [local, shared] = [".devin/mcp_config.local.json", ".devin/mcp_config.json"];
  const [root, user] = [makeProject({ [local]: others }), makeUser(release)];
  expect(await user.actions(root, "init")).toMatchObject({ [local]: "updated" });
  expect(existsSync(join(root, shared))).toBe(false);
  await user.cli(root, "uninstall");
  expect(read(root, local)).toBe(others);

  rmSync(join(root, local));
  await user.cli(root, "init", "--client", "windsurf");
  writeFiles(root, { [local]: others });
  expect((await user.cli(root, "init")).stdout).toContain("Nothing was changed.");
});
