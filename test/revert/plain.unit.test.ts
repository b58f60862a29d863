import { build } from "esbuild";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { ScenewardError } from "../../src/common/errors.ts";
import { preparePlainRevert } from "../../src/revert/plain.ts";

const command = (name) => ({ kind: "command", summary: name, command: `undo_${name}`, args: {} });

function jobOf(effects, failing = () => false) {
  const undone = [];
  const job = {
    operation: "op_test",
    effects,
    steps: [],
    isTraceable: () => true,
    starting: async () => {},
    async settled(done) {
      for (const effect of done) effect.reverted = true;
    },
    async undo(name) {
      undone.push(name);
      if (failing(name)) throw new ScenewardError("NOT_RUN", "It failed.");
    },
  };
  return { job, undone };
}

test("a dry run and the revert agree on commands, unknown outcomes and what has no undo", async () => {
  const { job, undone } = jobOf([
    command("first"),
    { kind: "irreversible", what: "what send did", why: "it has no undo" },
    command("second"),
    { kind: "unknown", command: "launch" },
    { kind: "folder", path: "Assets/New", created: true },
  ]);
  const prepared = await preparePlainRevert(job);
  const preview = await prepared.preview();
  expect([undone, job.effects.filter(({ reverted }) => reverted)]).toEqual([[], []]);

  const report = await prepared.apply();
  expect(undone).toEqual(["undo_second", "undo_first"]);
  expect(report).toEqual({
    complete: false,
    reverted: ["second", "first"],
    undone: ["second", "first"],
    notReverted: [
      { what: 'the effects of the kind "folder"', why: "they can be reverted only in a Unity project" },
      { what: "what send did", why: "it has no undo" },
      { what: "launch", why: "nobody knows whether it ran, or what it changed" },
    ],
  });
  expect(preview.changes).toEqual(["Take back: second", "Take back: first"]);
  expect(preview.notRevertible).toBe(report.notReverted.map(({ what, why }) => `${what}: ${why}`).join("; "));
});

test("an undo that fails is not repeated, and a later revert runs only what is left", async () => {
  let fails = true;
  const { job, undone } = jobOf([command("first"), command("second")], (name) => fails && name === "undo_second");
  const revert = async () => (await preparePlainRevert(job)).apply();
  expect(await revert()).toMatchObject({ reverted: ["first"], notReverted: [{ what: "second", why: "It failed." }] });
  fails = false;
  expect(await revert()).toEqual({ complete: true, reverted: ["second"], undone: ["second"], notReverted: [] });
  expect(undone).toEqual(["undo_second", "undo_first", "undo_second"]);
});

test("it loads nothing that knows Unity", async () => {
  const { metafile } = await build({
    absWorkingDir: repositoryRoot,
    entryPoints: ["src/revert/plain.ts"],
    bundle: true,
    platform: "node",
    packages: "external",
    write: false,
    metafile: true,
  });
  const folders = new Set(Object.keys(metafile.inputs).map((path) => path.split("/")[1]));
  expect(folders).toEqual(new Set(["common", "revert"]));
});
