import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { compileForMono, roslyn } from "../../scripts/lib/dotnet.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { standinCommand } from "../../scripts/standin.mjs";
import { temporaryFolder } from "../support/project.ts";

const sourcesIn = (folder) =>
  readdirSync(join(repositoryRoot, folder), { recursive: true })
    .filter((name) => name.endsWith(".cs"))
    .map((name) => join(folder, name));

const folder = temporaryFolder();
let host;
let plugin;

beforeAll(() => {
  const { STANDIN_ENGINE, STANDIN_EDITOR } = standinCommand(folder).env;
  const references = [STANDIN_ENGINE, STANDIN_EDITOR, join(dirname(STANDIN_EDITOR), "Unity.exe")];
  for (const file of references) copyFileSync(file, join(folder, basename(file)));
  plugin = compileForMono({
    sources: [
      ...["unity/Link", "unity/Generated"].flatMap(sourcesIn),
      ...["unity/Parts.cs", "unity/Compat/CodeUnloading.cs", "unity/Compat/EditorEvents.cs"],
      "test/lifecycle/csharp/Package.cs",
    ],
    output: join(folder, "scripts", "Package.dll"),
    references,
    defines: ["UNITY_6000_5_OR_NEWER"],
  });
  const sources = ["test/lifecycle/csharp/Host.cs"];
  host = compileForMono({ sources, output: join(folder, "Host.dll"), target: "exe", references });
  const runtimeOptions = { rollForward: "LatestMajor", framework: { name: "Microsoft.NETCore.App", version: "6.0.0" } };
  writeFileSync(join(folder, "Host.runtimeconfig.json"), JSON.stringify({ runtimeOptions }));
});

function reload(fault) {
  const { status, stdout, stderr } = spawnSync(roslyn().host, [host, plugin, temporaryFolder(), fault], {
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout.trim().split(/\r?\n/);
}

test("on .NET, the context that held the link, a connection and every subscription is collected", () => {
  expect(reload("none")).toEqual(["saved the ledger", "saved the test run", "collected"]);
});

test("every part still saves and ends when another's handler makes Unity skip ours", () => {
  expect(reload("skipped")).toEqual(["another handler threw", "saved the ledger", "saved the test run", "collected"]);
});

test.each(["handler", "thread"])("a %s that is left behind keeps the context loaded", (fault) => {
  expect(reload(fault).at(-1)).toBe("still loaded");
});
