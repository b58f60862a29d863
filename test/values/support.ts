import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../src/library/index.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { valueFiles } from "./fixtures.ts";

/** The product in this process. `result` throws a call's error. */
export function productOn(root) {
  const engine = createEngine({ project: root });
  async function result(tool, args) {
    const answer = await engine.call(tool, args);
    if (answer.error) throw Object.assign(new Error(answer.text), answer.error);
    return answer.result;
  }
  return {
    root,
    result,
    call: engine.call,
    close: () => engine.close(),
    read: (path) => readFileSync(join(root, path), "utf8"),
    set: (target, properties) => result("set_properties", { target, properties }),
    plan: (steps) => engine.call("run_plan", { steps: steps.map(([tool, args]) => ({ tool, args })) }),
  };
}

export async function openInStandin({ quirks = [], files = {} } = {}) {
  const root = copyExample();
  writeFiles(root, { ...valueFiles, ...files });
  const editor = await startStandin(root, { flags: ["--tick", "10", ...quirks.flatMap((one) => ["--quirk", one])] });
  const product = productOn(root);
  // With no Editor the files would answer, and most of these tests would still run.
  if ((await product.result("get_hierarchy", {})).source !== "editor") {
    await editor.kill();
    throw new Error(`The Editor does not answer:\n${product.read("Logs/Editor.log")}`);
  }
  async function close() {
    await product.close();
    await editor.quit();
  }
  return { ...product, send: editor.send, close };
}
