// Snippets and queries, through REST and the stand-in Editor, against one cold csc and a plain read of the Editor.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { monoLibraries } from "../scripts/lib/dotnet.mjs";
import { standinCommand } from "../scripts/standin.mjs";
import { findCompiler } from "../src/compiler/locate.ts";
import { snippetSource } from "../src/compiler/snippet-source.ts";
import { compilerProcesses } from "../test/code/fixtures.ts";
import { startRest } from "../test/support/entrances.ts";
import { copyExample, removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { startStandin } from "../test/support/standin.ts";
import { race, reportRatio, reportValue } from "./measure.ts";
import { residentMebibytes } from "./processes.ts";

const root = copyExample();
const editor = await startStandin(root);
const server = await startRest(root, { flags: ["--allow", "execute_code"] });
try {
  let serial = 0;
  const newCode = () => `return GameObject.Find("Main Camera").GetComponents<Component>().Count() + ${serial++};`;
  const run = (code) => server.result("execute_code", { code });

  // The baseline has fewer references than a snippet gets, so it errs on the quick side.
  const scratch = temporaryFolder();
  const { host, csc } = findCompiler(root);
  const { STANDIN_ENGINE, STANDIN_EDITOR } = standinCommand(root).env;
  const libraries = ["mscorlib", "System", "System.Core"].map((name) => join(monoLibraries(), `${name}.dll`));
  const references = [...libraries, STANDIN_ENGINE, STANDIN_EDITOR].map((file) => `-r:${file}`);
  const coldCsc = () => {
    writeFileSync(join(scratch, "Snippet.cs"), snippetSource(newCode()));
    const options = ["-noconfig", "-nostdlib", "-target:library", "-debug:portable", ...references, "Snippet.cs"];
    return promisify(execFile)(host, ["exec", csc, ...options], { cwd: scratch });
  };

  const repeated = newCode();
  await run(repeated);
  const [fresh, cold] = await race([() => run(newCode()), coldCsc], 9);
  reportRatio("a new snippet", { ours: fresh, baseline: cold, against: "one cold csc", atMost: 0.35 });

  const [again, query, read] = await race(
    [
      () => run(repeated),
      () => server.result("query", { expression: "Camera.main.transform.position" }),
      () => server.result("get_hierarchy", { maxDepth: 0 }),
    ],
    300,
  );
  reportRatio("a repeated snippet", { ours: again, baseline: read, against: "get_hierarchy", atMost: 3 });
  reportRatio("a simple query", { ours: query, baseline: read, against: "get_hierarchy", atMost: 3 });
  const workers = compilerProcesses().filter(({ parent }) => parent === server.pid);
  reportValue("the warm compiler's memory", { value: residentMebibytes(workers[0].pid), unit: "MiB" });
} finally {
  await server.close();
  await editor.quit();
  removeTemporaryFolders();
}
