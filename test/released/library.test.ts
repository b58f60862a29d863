import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { buildTypes } from "../../scripts/lib/bundle.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { recorded, unpackProject } from "./recorded.ts";

const program = readFileSync(new URL("program.mts", import.meta.url), "utf8");

test("a program written against the release checks against the published types", () => {
  const folder = temporaryFolder();
  buildTypes(join(folder, "node_modules/sceneward/dist/types"));
  copyFileSync(join(repositoryRoot, "package.json"), join(folder, "node_modules/sceneward/package.json"));
  mkdirSync(join(folder, "node_modules/@types"));
  for (const name of ["zod", "@types/node"])
    symlinkSync(join(repositoryRoot, "node_modules", name), join(folder, "node_modules", name), "junction");
  writeFiles(folder, {
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, noEmit: true, module: "nodenext", target: "es2023", types: ["node"] },
    }),
    "program.mts": program,
    "codes.mts": `import type { ErrorCode } from "sceneward";
      export const codes: ErrorCode[] = ${JSON.stringify(recorded("rest").errorCodes)};`,
  });
  const tsc = join(repositoryRoot, "node_modules/typescript/bin/tsc");
  expect(spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" })).toMatchObject({
    stdout: "",
    status: 0,
  });
});

test("that program runs as it did", () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "program.mjs": transformSync(program, { loader: "ts" }).code });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(repositoryRoot, join(folder, "node_modules/sceneward"), "junction");
  const output = execFileSync(process.execPath, ["program.mjs", unpackProject("project")], { cwd: folder });
  expect(JSON.parse(output)).toMatchObject({
    composed: ["success", 2, true, true],
    failed: ["INVALID_ARGUMENT", "Mend it.", ["good"], true, []],
    paused: "paused",
    items: ["by hand", "kept", "last"],
    text: expect.stringContaining("4 items"),
    echoed: { echoed: "hello" },
    codes: ["DENIED", "success", "DENIED", "success", "RATE_LIMITED", "NO_EDITOR"],
    asked: ["create_folder", "create_folder", "Assets/New"],
    error: { code: "TIMEOUT", message: "Late.", next: "Wait." },
  });
});
