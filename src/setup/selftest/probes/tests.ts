import { hasCode } from "../../../common/errors.ts";
import { check, Skipped } from "../check.ts";
import { editorOf } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import { type Scratch, scratchScene } from "../scratch.ts";
import { hasPackage, needScripts, scriptFolder, testAssemblies } from "../scratch-scripts.ts";

/** Runs the scratch tests, and none of the project's own. */
async function runTests(scratch: Scratch, mode: keyof typeof testAssemblies): Promise<unknown> {
  if (!(await hasPackage(scratch, "com.unity.test-framework")))
    throw new Skipped("The project does not have the test framework.");
  await needScripts(scratch);
  await scratch.save();
  const result = await scratch.call("run_tests", { mode, assemblies: [testAssemblies[mode]] }).catch((error) => {
    if (!hasCode(error, "UNSAVED_WORK")) throw error;
    throw new Skipped("An asset has unsaved changes, which a test run would save.");
  });
  check("The Editor afterwards", await editorOf(scratch.app), {
    playMode: "editing",
    scenes: [{ path: scratchScene }],
  });
  return result;
}

export const testProbes: Probe[] = [
  {
    name: "edit-mode-tests",
    belief: "EditMode tests run, and a failure comes with its place.",
    tools: ["run_tests"],
    async run(scratch) {
      check("The run", await runTests(scratch, "EditMode"), {
        outcome: "failed",
        passed: 1,
        failures: [{ file: `${scriptFolder}/EditMode/SelfTestEditMode.cs`, line: 8 }],
      });
    },
  },
  {
    name: "play-mode-tests",
    belief: "PlayMode tests run, and the scene is open again afterwards.",
    tools: ["run_tests"],
    async run(scratch) {
      check("The run", await runTests(scratch, "PlayMode"), { outcome: "passed", passed: 1 });
    },
  },
];
