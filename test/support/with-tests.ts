import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";

function testAssembly(name, references, includePlatforms) {
  return JSON.stringify({
    name,
    references: ["UnityEngine.TestRunner", ...references],
    includePlatforms,
    overrideReferences: true,
    precompiledReferences: ["nunit.framework.dll"],
    defineConstraints: ["UNITY_INCLUDE_TESTS"],
  });
}

function inFolder(folder, assembly, definition, scripts) {
  if (Object.keys(scripts).length === 0) return [];
  return Object.entries({ [`${assembly}.asmdef`]: definition, ...scripts }).map(([name, text]) => [
    `Assets/Tests/${folder}/${name}`,
    text,
  ]);
}

/**
 * The files that add the test framework to the example project, with the assemblies EditModeTests and PlayModeTests.
 * `editMode` and `playMode` hold their scripts by file name. As in Unity, such an assembly can't see Assembly-CSharp;
 * a test that must goes in any folder named Editor.
 */
export function withTests({ editMode = {}, playMode = {}, version = "1.4.6" } = {}) {
  const manifest = JSON.parse(readFileSync(join(repositoryRoot, "examples/project/Packages/manifest.json"), "utf8"));
  manifest.dependencies["com.unity.test-framework"] = version;
  return Object.fromEntries([
    ["Packages/manifest.json", `${JSON.stringify(manifest, null, 2)}\n`],
    ...inFolder(
      "EditMode",
      "EditModeTests",
      testAssembly("EditModeTests", ["UnityEditor.TestRunner"], ["Editor"]),
      editMode,
    ),
    ...inFolder("PlayMode", "PlayModeTests", testAssembly("PlayModeTests", [], []), playMode),
  ]);
}
