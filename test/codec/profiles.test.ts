import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nugetPackage, roslyn } from "../../scripts/lib/dotnet.mjs";
import { temporaryFolder } from "../support/project.ts";
import { codecSources } from "./csharp-codec.ts";

// Mono's own libraries have more than either profile, so compiling for Mono doesn't show this.
test.each([
  [".NET Standard 2.1", "NETStandard.Library.Ref", "2.1.0", "ref/netstandard2.1/netstandard.dll"],
  [
    ".NET Framework 4.8",
    "Microsoft.NETFramework.ReferenceAssemblies.net48",
    "1.0.3",
    "build/.NETFramework/v4.8/mscorlib.dll",
  ],
])("the codec compiles with no warning for %s", (_, id, version, library) => {
  const { host, csc } = roslyn();
  const options = [
    ...["-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warn:9999", "-warnaserror", "-target:library"],
    `-doc:${join(temporaryFolder(), "Codec.xml")}`,
    `-out:${join(temporaryFolder(), "Codec.dll")}`,
    `-reference:${join(nugetPackage(id, version), library)}`,
  ];
  const { status, stdout } = spawnSync(host, [csc, ...options, ...codecSources()], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
