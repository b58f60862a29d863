import { chmodSync, existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";

let root;
let server;

const at = (name) => `Assets/Work/${name}`;
const write = (name, content = name) => ({ tool: "write_file", args: { path: at(name), content } });
const move = (from, to) => ({ tool: "move_asset", args: { from: at(from), to: at(to) } });
const remove = (name) => ({ tool: "delete_assets", args: { paths: [at(name)] } });
const folder = (name) => ({ tool: "create_folder", args: { path: at(name) } });
const snapshot = { tool: "snapshot_files", args: { paths: ["Assets/Work"] } };
const theirs = (name) => () => writeFiles(root, { [at(name)]: "theirs" });
const meta = (digit) => `fileFormatVersion: 2\nguid: ${digit.repeat(32)}\n`;

function reset() {
  rmSync(join(root, "Assets/Work"), { recursive: true, force: true });
  writeFiles(root, { [at("a")]: "old a", [at("a.meta")]: meta("a"), [at("D/b")]: "old b", [at("D.meta")]: meta("d") });
}

/** Expects the dry run to change nothing and to foretell the revert. Returns the dry run and what was kept. */
async function revertAsForetold(operation, more = {}) {
  const before = projectBytes(root);
  const [preview] = (await server.call("revert", { operation, dryRun: true, ...more })).result.steps;
  expect(projectBytes(root)).toEqual(before);
  const { reverted, notReverted } = (await server.call("revert", { operation, ...more })).result;
  const kept = notReverted.map(({ what, why }) => `${what}: ${why}`);
  expect(preview.notRevertible ?? "").toBe(kept.join("; "));
  expect(preview.changes.filter((line) => !line.includes("only with discard"))).toEqual(
    reverted.map((line) => line.replace(/^(Restore|Remove|Move)d/, "$1")),
  );
  return { preview, kept };
}

async function run(steps) {
  const answer = await server.call("run_plan", { steps });
  expect(answer.error).toBeFalsy();
  return answer.log_id;
}

beforeAll(async () => {
  root = makeProject();
  server = await startRest(root);
});
beforeEach(reset);
afterAll(() => server.close());

test.each([
  ["a file that nobody touched", [write("a")], () => {}, []],
  ["a file that was changed since", [write("a")], theirs("a"), [`${at("a")}: it has been changed since`]],
  [
    "a read-only file",
    [write("a"), write("c")],
    () => chmodSync(join(root, at("a")), 0o444),
    [`${at("a")}: it is read-only, and could not be checked out`],
  ],
  ["a new folder that holds somebody's file", [folder("E")], theirs("E/x"), [`${at("E")}: it still holds x`]],
  [
    "new folders in whose place somebody has put a file",
    [folder("E/F")],
    () => {
      rmSync(join(root, at("E")), { recursive: true });
      theirs("E")();
    },
    [`${at("E/F")}: it has been moved or deleted since`, `${at("E")}: it has been moved or deleted since`],
  ],
  ["a deleted folder", [remove("D")], () => {}, []],
  [
    "a move whose old path is taken",
    [write("a"), move("a", "c")],
    theirs("a"),
    [`the move of ${at("a")} to ${at("c")}: there is another ${at("a")} now`],
  ],
  [
    "a move of a file that has to stay",
    [move("a", "c"), write("c")],
    theirs("c"),
    [`${at("c")}: it has been changed since`, `the move of ${at("a")} to ${at("c")}: it stays with ${at("c")}`],
  ],
  [
    "a file that was written, moved, written and deleted",
    [write("a"), move("a", "E/a"), write("E/a", "again"), remove("E"), write("E"), folder("a/inside")],
    () => {},
    [],
  ],
  ["a snapshot whose files only the plan changed", [snapshot, write("E/c"), move("D", "F")], () => {}, []],
  [
    "a snapshot whose files somebody changed",
    [snapshot],
    theirs("a"),
    [
      `${at("a")}: changed since the snapshot`,
      "the snapshot of Assets/Work: revert with discard: true gives up those changes; dryRun shows their diffs",
    ],
  ],
])("a dry run foretells the revert of %s", async (_name, steps, meddle, wanted) => {
  const operation = await run(steps);
  meddle();
  expect((await revertAsForetold(operation)).kept).toEqual(wanted);
});

test("a dry run with discard foretells the restoring of a snapshot", async () => {
  const operation = await run([snapshot]);
  theirs("a")();
  const { preview, kept } = await revertAsForetold(operation, { discard: true });
  expect([preview.changes, kept]).toEqual([[`Restore ${at("a")}`], []]);
});

test("a file that was written before and after a move elsewhere has one diff, from now to the beginning", async () => {
  const { preview } = await revertAsForetold(await run([write("a", "1"), move("D", "E"), write("a", "2")]));
  expect(preview.diffs).toEqual([{ path: at("a"), diff: expect.stringMatching(/\n-2\n[^+]*\+old a\b/) }]);
});

test("a dry run foretells the revert of random plans, whatever somebody did to the files since", async () => {
  const name = fc.constantFrom("a", "c", "D", "D/b", "E", "E/b");
  const step = fc.oneof(
    fc.tuple(name, fc.constantFrom("1", "2")).map((args) => write(...args)),
    fc.tuple(name, name).map((args) => move(...args)),
    name.map(remove),
    name.map(folder),
  );
  const meddling = fc.array(fc.tuple(name, fc.constantFrom("write", "delete")), { maxLength: 2 });
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 5 }), meddling, async (steps, meddles) => {
      reset();
      const { log_id, error } = await server.call("run_plan", { steps });
      fc.pre(!error);
      for (const [path, action] of meddles) {
        const file = join(root, at(path));
        if (!existsSync(file)) continue;
        if (action === "delete") rmSync(file, { recursive: true });
        else theirs(statSync(file).isDirectory() ? `${path}/theirs` : path)();
      }
      outcomes.add((await revertAsForetold(log_id)).kept.length === 0);
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(outcomes).toEqual(new Set([true, false]));
});
