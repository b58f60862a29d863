// Runs every test that needs neither the stand-in Editor nor a C# compiler, which is told by what it imports.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "./lib/paths.mjs";
import { ensurePackages, run } from "./lib/setup.mjs";

const needsToolchain = /^(test\/support\/standin\.ts|scripts\/lib\/(dotnet|toolchain)\.mjs)$/;

ensurePackages();
const { build } = await import("esbuild");
const tests = readdirSync(join(repositoryRoot, "test"), { recursive: true })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);
const { metafile } = await build({
  absWorkingDir: repositoryRoot,
  entryPoints: tests,
  outdir: ".build/unwritten",
  bundle: true,
  write: false,
  metafile: true,
  format: "esm",
  platform: "node",
  packages: "external",
  external: ["./src/*", "./dist/*"],
});
const chosen = Object.values(metafile.outputs)
  .filter(({ entryPoint, inputs }) => entryPoint && !Object.keys(inputs).some((file) => needsToolchain.test(file)))
  .map(({ entryPoint }) => entryPoint);
const [command = "run", ...flags] = process.argv.slice(2);
run(process.execPath, ["node_modules/vitest/vitest.mjs", command, ...flags, ...chosen]);
