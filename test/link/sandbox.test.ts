import { spawnSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, cliPath } from "../support/entrances.ts";
import { makeProject, writeFiles } from "../support/project.ts";

/** As Codex and others run a shell command on Linux: with its own process ids and no network. */
const sandbox = ["--map-root-user", "--pid", "--fork", "--mount-proc", "--net"];
const canSandbox = spawnSync("unshare", [...sandbox, "true"]).status === 0;

/** A project whose files say that `pid` has had it open for a while. */
function projectOpenIn(pid, status) {
  const root = makeProject();
  const files = {
    "Temp/UnityLockfile": "",
    "Library/EditorInstance.json": JSON.stringify({ process_id: pid }),
    ...(status && { "Library/Sceneward/endpoint.json": JSON.stringify({ status, port: 1, pid, projectRoot: root }) }),
  };
  writeFiles(root, files);
  const earlier = new Date(Date.now() - 10_000);
  for (const path of Object.keys(files)) utimesSync(join(root, path), earlier, earlier);
  return root;
}

function pingInSandbox(root) {
  const command = [process.execPath, cliPath, "ping", "--json", "--project", root];
  return JSON.parse(spawnSync("unshare", [...sandbox, ...command], { encoding: "utf8" }).stdout);
}

describe.skipIf(!canSandbox)("from inside a client's sandbox", () => {
  test.each(["listening", undefined])("an Editor whose endpoint is %s is out of reach, and not gone", (status) => {
    expect(pingInSandbox(projectOpenIn(process.pid, status))).toMatchObject({
      code: "LINK_REFUSED",
      message: expect.stringContaining("sandbox"),
    });
  });

  test("an announced reload is believed", () => {
    expect(pingInSandbox(projectOpenIn(process.pid, "reloading")).state).toBe("reloading");
  });

  test("a project that no Editor has open is just that", () => {
    expect(pingInSandbox(makeProject()).state).toBe("no_editor");
  });
});

test("outside a sandbox, an Editor whose process has gone has died", async () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const { stdout } = await cli(["ping", "--json", "--project", projectOpenIn(pid, "reloading")]);
  expect(JSON.parse(stdout).state).toBe("died");
});
