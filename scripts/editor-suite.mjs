// Runs the Editor suite: in the Editor that UNITY_EDITOR names, or else in the stand-in. See docs/internals/testing.md.
import { ensurePackages, run } from "./lib/setup.mjs";

ensurePackages();
const given = process.argv.slice(2);
const files = given[0] === undefined || given[0].startsWith("-") ? ["test/editor/"] : [];
if (!process.env.UNITY_EDITOR) console.error("UNITY_EDITOR is not set, so the suite runs in the stand-in.");
run(process.execPath, [
  "node_modules/vitest/vitest.mjs",
  "run",
  ...(process.env.UNITY_EDITOR ? ["--no-file-parallelism"] : []),
  ...files,
  ...given,
]);
