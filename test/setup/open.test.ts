import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { standinCommand } from "../../scripts/standin.mjs";
import { ProjectFolders } from "../../src/common/folders.ts";
import { isStillRunning } from "../../src/link/process-check.ts";
import { ProcessClaim } from "../../src/setup/process-claim.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { makeRelease, makeUser, read } from "./support.ts";

const unity = "Unity/Hub/Editor/2022.3.76f1/Editor/Unity";
const broken = { "Assets/Broken.cs": "class Broken { int x = y; }" };
const quoted = (words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

let release = "";
beforeAll(async () => {
  release = await makeRelease();
});

const hubs = [];
afterEach(async () => {
  for (const { pid } of hubs.splice(0).flatMap((starts) => starts())) {
    if (await isStillRunning(pid, Date.now())) process.kill(pid, "SIGKILL");
    await vi.waitUntil(async () => !(await isStillRunning(pid, Date.now())), 20_000);
  }
});

/** The lines that become the stand-in. It quits at the end of its input, so it gets one that never ends. */
function standin(root, flags = []) {
  const { command, args, env } = standinCommand(root, flags);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const own = args.slice(0, args.indexOf("--") + 1);
  return `mkfifo "$HOME/$$"; export ${quoted(variables)}; exec ${quoted([command, ...own])} "$@" <>"$HOME/$$"`;
}

/** A project after init, and a Hub whose Unity notes that it was started and then runs `script`. */
async function setUp(script, files = {}) {
  const root = makeProject(files);
  const text = `#!/bin/sh\necho "$$ $*" >> "$HOME/starts"\n${script(root)}\n`;
  const user = makeUser(release, { [unity]: text, starts: "" }, { PATH: process.env.PATH });
  chmodSync(join(user.home, unity), 0o755);
  await user.cli(root, "init", "--client", "none");
  const lines = () => read(user.home, "starts").split("\n").filter(Boolean);
  const starts = () => lines().map((line) => ({ pid: Number.parseInt(line, 10), args: line.replace(/^\d+ /, "") }));
  hubs.push(starts);
  const open = async (...args) => JSON.parse((await user.cli(root, "open", "--json", ...args)).stdout);
  return { root, user, starts, open };
}

describe.runIf(process.platform === "linux")("open", () => {
  test("three at once start one Editor, which outlives them and answers in batch mode", async () => {
    const { root, user, starts, open } = await setUp(standin);
    const answers = await Promise.all([1, 2, 3].map(() => open("--batch", "--", "-nographics")));
    const args = `-projectPath ${root} -batchmode -sceneward -logFile ${root}/Logs/Editor.log -nographics`;
    expect(starts()).toEqual([{ pid: answers[0].pid, args }]);
    expect(answers.map(({ started }) => started).sort()).toEqual([false, false, true]);
    expect((await user.cli(root, "open")).stdout).toContain(
      `Unity 2022.3.76f1 (process ${answers[0].pid}) was open already`,
    );
    expect(starts()).toHaveLength(1);
  });

  test("waits for an Editor that the Hub has started and that has written nothing yet", async () => {
    const { root, user, starts, open } = await setUp(() => "read -r line");
    const fromHub = spawn(join(user.home, unity), ["-projectpath", `${root}/`], { env: user.env });
    await once(fromHub, "spawn");
    await vi.waitUntil(() => starts().length > 0, 20_000);
    expect((await open("--timeout", "1")).error).toMatchObject({ code: "TIMEOUT" });
    expect(starts()).toHaveLength(1);
  });

  test("reports Safe Mode with its errors, even when Unity writes no instance file, and starts no other", async () => {
    const { starts, open } = await setUp((root) => standin(root, ["--quirk", "no-instance-file-in-safe-mode"]), broken);
    const safeMode = { code: "SAFE_MODE", message: expect.stringContaining("Assets/Broken.cs(1,24): error CS0103") };
    expect((await open()).error).toMatchObject(safeMode);
    expect((await open()).error).toMatchObject(safeMode);
    expect(starts()).toHaveLength(1);
  });

  test("a batch Editor that ends on compile errors is reported with them", async () => {
    const { open } = await setUp(standin, broken);
    const message = expect.stringMatching(/ended with code 1 .*don't compile:\n.*CS0103/);
    expect((await open("--batch")).error).toMatchObject({ code: "EDITOR_DIED", message });
  });

  test("an early exit is reported with Unity's last words, and the next open tries again", async () => {
    const { starts, open } = await setUp(() => "echo No licence. >&2; exit 198");
    const error = { code: "EDITOR_DIED", message: "Unity ended with code 198 before it answered.\n  No licence." };
    for (const count of [1, 2]) {
      expect((await open()).error).toMatchObject(error);
      expect(starts()).toHaveLength(count);
    }
  });

  test("starts nothing without the package, or in another version", async () => {
    const { root, user, starts, open } = await setUp(() => "");
    rmSync(join(root, "Packages/com.sceneward.editor"), { recursive: true });
    expect((await open()).error).toMatchObject({ code: "PACKAGE_MISSING" });
    writeFiles(root, { "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 6000.0.1f1\n" });
    const message = `The project needs Unity 6000.0.1f1, which is not in ${user.home}/Unity/Hub/Editor.`;
    expect((await open()).error).toMatchObject({ code: "NO_EDITOR", message });
    expect([starts(), existsSync(join(root, "Logs"))]).toEqual([[], false]);
  });
});

test("of many who find a launch's claim stale, one gets it", async () => {
  const folders = new ProjectFolders(makeProject());
  const ended = spawn(process.execPath, ["-v"]);
  await once(ended, "close");
  const stale = new ProcessClaim(folders, "launch");
  await stale.take();
  await stale.passTo(ended.pid);
  const taken = await Promise.all(Array.from({ length: 8 }, () => new ProcessClaim(folders, "launch").take()));
  expect(taken.filter(Boolean)).toHaveLength(1);
});
