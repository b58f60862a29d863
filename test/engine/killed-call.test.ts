import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { cli, connectMcp } from "../support/entrances.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

/** Kills its process when the fiftieth file of the folder is about to go, whichever call removes it. */
const killer = `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
let count = 0;
for (const [api, suffix] of [[fs, "Sync"], [fs.promises, ""]])
  for (const name of ["rm", "unlink", "rename"].map((name) => name + suffix)) {
    const real = api[name];
    api[name] = (path, ...rest) => {
      if (/Many.\\d+\\.txt$/.test(path) && ++count === 50) process.kill(process.pid, "SIGKILL");
      return real(path, ...rest);
    };
  }
syncBuiltinESMExports();`;

test("a single call that was killed half way shows in ping, and every answer about it names revert", async () => {
  const files = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`Assets/Many/${index}.txt`, `${index}`]));
  const project = makeProject(files);
  const scripts = temporaryFolder();
  writeFiles(scripts, { "killer.mjs": killer });
  const args = { paths: ["Assets/Many"], requestId: "once" };
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(scripts, "killer.mjs"))}` };
  const { stdout } = await cli(["delete-assets", "--args", JSON.stringify(args), "--project", project], { env });
  expect(stdout).toBe("");

  const { call, close } = await connectMcp(project);
  onTestFinished(close);
  const { text } = await call("ping");
  expect(text).toMatch(/^Interrupted: delete_assets of cli, operation \w+\. It may be half done: revert/m);
  const [operation] = /op_\w+/.exec(text);
  for (const answer of [await call("delete_assets", args), await call("get_result", { operation })])
    expect(answer.text).toMatch(new RegExp(`OUTCOME_UNKNOWN.*Call revert with the operation ${operation}`, "s"));
  expect((await call("revert", { operation })).text).toContain("Everything was reverted");
  expect(readdirSync(join(project, "Assets/Many"))).toHaveLength(100);
  expect((await call("ping")).text).not.toContain("Interrupted");
});
