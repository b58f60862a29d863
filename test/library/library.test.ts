import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildTypes } from "../../scripts/lib/bundle.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import * as library from "../../src/library/index.ts";
import { cli } from "../support/entrances.ts";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

const { checkpoint, inRun, nothing, onFailure, pause, revertRun, sleep, tool, wait, withCleanup, wrapAsMsgTool } =
  library;

function setUp(options) {
  const made = engineWithList(makeProject(), options);
  onTestFinished(() => made.engine.close());
  return made;
}

test("plans compose, and one that throws is reverted after its cleanups have run", async () => {
  const { engine, list, runs, push } = setUp();
  async function* pair(item) {
    yield* push({ item });
    yield* checkpoint();
    return yield* tool("push", { item: `${item}2` });
  }
  const fine = await engine.run("fine", async function* () {
    yield* nothing();
    yield* sleep(1);
    return yield* withCleanup(
      onFailure(pair("a"), () => push({ item: "never" })),
      () => push({ item: "always" }),
    );
  });
  expect(fine.result).toEqual({ id: "a2", length: 2 });
  const failed = await engine.run("failing", () =>
    withCleanup(
      onFailure(pair("bad"), () => push({ item: "sorry" })),
      () => push({ item: "always" }),
    ),
  );
  expect(failed.error).toMatchObject({ code: "INVALID_ARGUMENT", revert: { complete: true } });
  expect(runs).toEqual(["a", "a2", "always", "bad", "sorry", "always"]);
  expect(list).toEqual(["a", "a2", "always"]);
});

test("one run of a plan can be taken back by itself", async () => {
  const { engine, list, push } = setUp();
  await engine.run("trial", async function* () {
    yield* push({ item: "kept" });
    yield* inRun("try", inRun("inner", push({ item: "tried" })));
    yield* inRun("try again", push({ item: "also kept" }));
    yield* revertRun("try");
  });
  expect(list).toEqual(["kept", "also kept"]);
});

test("a plan can pause itself, and an abort ends its sleep, runs its cleanup and reverts", async () => {
  const { engine, list, runs, push } = setUp();
  async function* body() {
    yield* push({ item: "a" });
    yield* pause();
    yield* push({ item: "b" });
    yield* sleep(3_600_000);
  }
  const { status, operation } = await engine.run("long", () => withCleanup(body(), () => push({ item: "cleanup" })));
  expect(status).toBe("paused");
  const resumed = engine.call("resume_operation", { operation });
  await vi.waitFor(() => expect(list).toEqual(["a", "b"]), 30_000);
  await engine.call("cancel_operation", { operation });
  expect((await resumed).result).toMatchObject({ status: "cancelled", error: { revert: { complete: true } } });
  expect([runs, list]).toEqual([["a", "b", "cleanup"], []]);
});

test("waiting for an Editor that isn't there fails with its state", async () => {
  const { error } = await setUp().engine.run("wait", async function* () {
    yield* wait("ready");
  });
  expect(error.code).toBe("NO_EDITOR");
});

test("a program can ask its own person", async () => {
  const approve = vi.fn().mockResolvedValueOnce("no").mockResolvedValue("once");
  const { engine, runs } = setUp({ approve });
  expect((await engine.call("launch", { item: "a" })).error.code).toBe("DENIED");
  expect((await engine.call("launch", { item: "b" })).status).toBe("success");
  expect(approve).toHaveBeenLastCalledWith({
    tool: "launch",
    tools: ["launch"],
    text: "launch needs your approval. It may do things that can't be reverted.\n\n    item: b",
    arguments: expect.stringContaining('"b"'),
  });
  expect(runs).toEqual(["launch b"]);
});

test("a wrapped handler's callers get its own results and exceptions, also at the same time", async () => {
  const { engine } = setUp();
  const failure = new RangeError("mine");
  const wrapped = wrapAsMsgTool(engine, { name: "echo", hazard: "write" }, async (args, extra) => {
    if (args.throws) throw failure;
    return { content: [], isError: args.fails, extra };
  });
  const extras = [{ n: 1 }, { n: 2 }, { n: 3 }];
  const results = await Promise.all(extras.map((extra) => wrapped({ fails: extra.n === 2, dryRun: true }, extra)));
  for (const [index, extra] of extras.entries()) expect(results[index].extra).toBe(extra);
  await expect(wrapped({ throws: true })).rejects.toBe(failure);
});

test("the example moves three tools behind the gate and leaves the fourth alone", async () => {
  const project = makeProject();
  const client = new Client({ name: "test", version: "1" });
  const server = join(repositoryRoot, "examples/wrap-mcp-server/server.mjs");
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [server], cwd: project }));
  const call = async (name, args, _meta) => (await client.callTool({ name, arguments: args, _meta })).content[0].text;
  const note = { title: "Boss", text: "Three phases" };

  expect(await call("add_note", note, { "sceneward/dryRun": true })).toContain("Adds Notes/Boss.txt");
  expect(existsSync(join(project, "Notes/Boss.txt"))).toBe(false);
  expect(await call("add_note", note)).toBe("Added Boss");
  expect(await call("read_note", { title: "Boss" })).toBe("Three phases");
  expect(await call("delete_note", { title: "Boss" })).toContain("APPROVAL_REQUIRED");
  expect(await call("count_notes", {})).toBe("1 notes");
  await client.close();

  const { operations } = JSON.parse((await cli(["log", "--json", "--project", project])).stdout);
  expect(operations.map(({ tool: name, verdict }) => `${name} ${verdict}`)).toEqual([
    "delete_note APPROVAL_REQUIRED",
    "read_note allowed",
    "add_note allowed",
    "add_note allowed",
  ]);
});

test("the published types check a program, with only the package's own dependencies beside them", () => {
  const folder = temporaryFolder();
  buildTypes(join(folder, "node_modules/sceneward/dist/types"));
  mkdirSync(join(folder, "node_modules/@types"));
  for (const name of ["zod", "@types/node"])
    symlinkSync(join(repositoryRoot, "node_modules", name), join(folder, "node_modules", name), "junction");
  symlinkSync(join(repositoryRoot, "package.json"), join(folder, "node_modules/sceneward/package.json"));
  writeFiles(folder, {
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, noEmit: true, module: "nodenext", target: "es2023", types: ["node"] },
    }),
    "program.mts": `import { createEngine, defineCommand, defineTool, deny, z } from "sceneward";
      const double = defineCommand({ name: "double", hazard: "read", run: ({ n }: { n: number }) => n * 2 });
      const tool = defineTool({
        name: "double", description: "", hazard: "read", input: z.object({ n: z.number() }),
        async *plan({ n }) { return yield* double({ n }); },
        text: (result) => result.toFixed(1),
      });
      createEngine({ tools: [tool], commands: [double], rules: [deny({ tools: ["x"] })] });
      // @ts-expect-error
      double({ n: "1" });`,
  });
  const tsc = join(repositoryRoot, "node_modules/typescript/bin/tsc");
  expect(execFileSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" })).toBe("");
});
