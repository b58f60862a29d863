import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine, tool } from "../../src/library/index.ts";
import { writeFiles } from "../support/project.ts";

/* Run by full-disk.test.ts, with the folder of a small disk of its own. It prints what became of two reverts. */

const disk = process.argv[2];
const root = join(disk, "project");
const old = { "Assets/Small.cs": "class Small {}", "Assets/large.txt": "o".repeat(3 * 2 ** 20) };
writeFiles(root, { "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2022.3.76f1\n", ...old });
const isAsBefore = () => Object.entries(old).every(([path, text]) => readFileSync(join(root, path), "utf8") === text);

function fillDisk() {
  try {
    for (;;) appendFileSync(join(disk, "filler"), Buffer.alloc(2 ** 16));
  } catch (error) {
    if (error.code !== "ENOSPC") throw error;
  }
}

async function* writes() {
  yield* tool("write_file", { path: "Assets/Small.cs", content: "class Changed {}" });
  yield* tool("write_file", { path: "Assets/large.txt", content: "n".repeat(4 * 2 ** 20) });
  yield* tool("write_file", { path: "Assets/New/new.txt", content: "new" });
}

const engine = createEngine({ project: root });
let answer;
if (process.argv[3] === "rollback") {
  answer = await engine.run("fills", async function* () {
    yield* writes();
    fillDisk();
    yield* tool("write_file", { path: "Assets/late.txt", content: "late" });
  });
} else {
  const { operation } = await engine.run("writes", writes);
  fillDisk();
  answer = await engine.call("revert", { operation });
}
await engine.close();
console.log(
  JSON.stringify({ report: answer.error?.revert ?? answer.result ?? answer.error, isAsBefore: isAsBefore() }),
);
