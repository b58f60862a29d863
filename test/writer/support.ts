import { readFileSync } from "node:fs";
import { join } from "node:path";
import { diffLines } from "diff";
import { onTestFinished } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { withMetas } from "../scripts/support.ts";
import { copyExample, writeFiles } from "../support/project.ts";

export const main = "Assets/Scenes/Main.unity";

/** The product in this process, on a project with no Editor. `result` throws a call's error. */
export function openProject(root) {
  const engine = createEngine({ project: root });
  onTestFinished(() => engine.close());
  const read = (path) => readFileSync(join(root, path), "utf8");
  async function result(tool, args) {
    const answer = await engine.call(tool, args);
    if (answer.error) throw Object.assign(new Error(answer.text), answer.error);
    return answer.result;
  }
  /** The lines that a call removes from a file and adds to it, each with its sign. */
  async function changedLines(path, tool, args) {
    const before = read(path);
    await result(tool, args);
    return diffLines(before, read(path)).flatMap(({ added, removed, value }) => {
      const lines = added || removed ? value.replace(/\n$/, "").split("\n") : [];
      return lines.map((line) => `${added ? "+" : "-"} ${line.trim()}`);
    });
  }
  return { root, call: engine.call, result, read, changedLines };
}

/** A copy of the example project, with further files that get a .meta. */
export function openExample(files = {}) {
  const root = copyExample();
  writeFiles(root, withMetas(files));
  return openProject(root);
}
