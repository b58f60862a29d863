import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder } from "../support/project.ts";

/** Runs a command with a disk of 48 MB at `folder`, which only that command sees. Only Linux can do so without root. */
function withSmallDisk(folder, command) {
  const script = 'mount -t tmpfs -o size=48m tmpfs "$0" && exec "$@"';
  return spawnSync("unshare", ["-Urm", "sh", "-c", script, folder, ...command], {
    cwd: repositoryRoot,
    encoding: "utf8",
  });
}

const canMount = withSmallDisk(temporaryFolder(), ["true"]).status === 0;

test.runIf(canMount).each(["rollback", "revert"])("a %s is complete on a disk that is full", (kind) => {
  const disk = temporaryFolder();
  const program = join("test", "files", "on-small-disk.ts");
  const { stdout, stderr } = withSmallDisk(disk, [process.execPath, "--import", "tsx", program, disk, kind]);
  expect(stdout, stderr).not.toBe("");
  const { report, isAsBefore } = JSON.parse(stdout);
  expect(report).toMatchObject({ complete: true, notReverted: [] });
  expect(isAsBefore).toBe(true);
});
