import { ensurePackages, run } from "./lib/setup.mjs";
import { ensureToolchain } from "./lib/toolchain.mjs";

ensurePackages();
ensureToolchain(["dotnet"]);
run(process.execPath, ["node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings", "."]);
run("dotnet", ["tool", "restore"]);
run("dotnet", ["csharpier", "check", "."]);
