import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { createEngine } from "../../src/library/index.ts";

/* Run by cut-half-way.test.ts. It makes one call, and is killed just after it has removed or made what is named. */

const [project, last, tool, args] = process.argv.slice(2);
for (const name of ["rmSync", "mkdirSync"]) {
  const original = fs[name];
  fs[name] = (file, ...more) => {
    const result = original(file, ...more);
    if (String(file).endsWith(last)) process.kill(process.pid, "SIGKILL");
    return result;
  };
}
syncBuiltinESMExports();
const engine = createEngine({ project, clientName: "doomed" });
await engine.call(tool, JSON.parse(args));
await engine.close();
