import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createEngine } from "../../src/library/index.ts";

/** An engine in this process for one test, with short ways to call it and to look at its project. */
export function engineFor(root, options = {}) {
  const engine = createEngine({ project: root, ...options });
  onTestFinished(() => engine.close());

  /** Makes a call that must succeed, and returns its operation. */
  async function change(tool, args) {
    const { error, operation } = await engine.call(tool, args);
    expect(error).toBeUndefined();
    return operation;
  }

  /** Reverts, and holds the dry run before it to the same things kept for the same reasons. */
  async function revert(operation, more) {
    const dryRun = await engine.call("revert", { operation, ...more, dryRun: true });
    const { result, error, text } = await engine.call("revert", { operation, ...more });
    expect(error).toBeUndefined();
    const kept = result.notReverted.map(({ what, why }) => `${what}: ${why}`);
    expect(dryRun.result.steps[0].notRevertible).toBe(kept.join("; ") || undefined);
    return { ...result, kept, text };
  }

  return {
    root,
    engine,
    change,
    revert,
    plan: (...steps) => change("run_plan", { steps }),
    errorOf: async (tool, args) => (await engine.call(tool, args)).error,
    file: (path) => join(root, path),
    read: (path) => readFileSync(join(root, path), "utf8"),
    has: (path) => existsSync(join(root, path)),
  };
}

export const write = (path, content = "new") => ({ tool: "write_file", args: { path, content } });
export const move = (from, to) => ({ tool: "move_asset", args: { from, to } });
export const remove = (...paths) => ({ tool: "delete_assets", args: { paths } });
/** A step that passes the plan's checks, and fails when its turn comes. */
export const failing = { tool: "read_file", args: { path: "Assets/No such file.txt" } };
