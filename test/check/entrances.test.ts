import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  behaviour,
  doc,
  gameObject,
  guid,
  instance,
  lfsPointer,
  material,
  meta,
  ref,
  serve,
  userOf,
  withMetas,
  yaml,
} from "../assets/fixtures.ts";
import { cli } from "../support/entrances.ts";
import { commitAll } from "../support/git.ts";
import { copyExample, makeProject, temporaryFolder, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const script = "Assets/Door.cs";
const inner = "Assets/Inner.prefab";
const outer = "Assets/Outer.prefab";
const conflict = "<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> other\n";
const holderOf = (...lines) => yaml(gameObject(1, "Holder", { components: [3] }), behaviour(3, 1, script, ...lines));

/** All that looks like a fault and is none. */
const sound = withMetas({
  [script]: 'var text = @"\n<<<<<<< not a conflict\n";',
  [inner]: yaml(gameObject("-8679921383154817045", "Inner")),
  [outer]: yaml(instance("82155004319973293", inner, [[0, "nothing", "1"]])),
  "Assets/Ship.fbx": Buffer.from([0, 1, 2]),
  "Assets/Ship.fbx.meta": `---\n${meta(guid("Assets/Ship.fbx"), `icon: ${ref(script)}\n`)}...\n`,
  "Assets/Fine.unity": holderOf(
    `nested: ${ref(outer, "480028050491070534", 3)}`,
    `inModel: ${ref("Assets/Ship.fbx", 42, 3)}`,
    "builtIn: {fileID: 10303, guid: 0000000000000000f000000000000000, type: 0}",
    "nothing: {fileID: 0, guid: 00000000000000000000000000000000, type: 0}",
    `hash: ${guid("a hash")}`,
    "text: 'one",
    "  <<<<<<< two'",
  ),
  "Assets/Lighting.asset": Buffer.from([0, 0, 0, 9]),
  "ProjectSettings/XRSettings.asset": '{ "m_SettingKeys": [] }',
  "ProjectSettings/Own.asset": yaml(
    behaviour(1, 0, "{fileID: 0}", "m_EditorClassIdentifier: UnityEditor:UnityEditor:Own"),
  ),
  "Assets/Native.bundle.meta": meta(guid("bundle")),
});
Object.assign(sound, {
  "Assets/Native.bundle/Contents/Info.plist": "",
  "Assets/Samples~/A.png": "",
  "Assets/.gitkeep": "",
  "Assets/x.tmp": "",
});

async function findingsOf(files, args) {
  const server = await serve(makeProject({ ...sound, ...files }));
  const { findings } = await server.result("check_project", args);
  return findings.map(
    ({ kind, path, line, message }) => `${kind} ${path}:${line ?? ""} ${message.replace(/ #[a-z]{11}/, "")}`,
  );
}

test("a sound project passes, and findings make the command exit with 1", async () => {
  const root = makeProject(sound);
  const passed = await cli(["check-project", "--project", root]);
  expect(passed).toMatchObject({ code: 0, stdout: expect.stringMatching(/^No findings/) });
  expect(passed.stdout).toContain("Not read, 1 file: Assets/Lighting.asset (binary)");
  rmSync(join(root, "Assets/Fine.unity.meta"));
  expect(await cli(["check-project", "--project", root])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Assets/Fine.unity: missingMeta"),
  });
});

test("finds missing scripts and broken references, with object, field and line", async () => {
  const files = withMetas({
    "Assets/Scripts.prefab": yaml(
      gameObject(1, "扉", { components: [3, 4] }),
      behaviour(3, 1, "Gone.cs"),
      behaviour(4, 1, "{fileID: 0}"),
    ),
    "Assets/Links.unity": holderOf(
      `a: ${ref("Gone")}`,
      `b: ${ref("Gone")}`,
      "local: {fileID: 77}",
      `child: ${ref(outer, 5, 3)}`,
      `orphan: ${ref("Assets/Old.png")}`,
      "addressable:",
      `  m_AssetGUID: ${guid("Addressed")}`,
    ),
    "Assets/Instances.unity": yaml(
      instance(1, "Gone.prefab"),
      instance(2, inner, [
        ["-8679921383154817045", "paint", "", ref("Gone")],
        [999, "stale", "", ref("Stale")],
      ]),
    ),
    "Assets/Old.png.meta": meta(guid("Assets/Old.png")),
    "Assets/Ship.fbx.meta": meta(guid("Assets/Ship.fbx"), `ModelImporter:\n  material: ${ref("Gone")}\n`),
  });
  const gone = (name) => `points at ${guid(name)}, which no asset has`;
  expect(await findingsOf(files, { kinds: ["missingScript", "brokenReference"] })).toEqual([
    `missingScript Assets/Scripts.prefab:20 扉 m_Script ${gone("Gone.cs")}.`,
    "missingScript Assets/Scripts.prefab:24 扉 m_Script names no script.",
    expect.stringMatching(`^brokenReference Assets/Instances.unity:9 .*m_SourcePrefab ${gone("Gone.prefab")}`),
    `brokenReference Assets/Instances.unity:18 Inner PrefabInstance paint ${gone("Gone")}.`,
    `brokenReference Assets/Links.unity:20 Holder Door a ${gone("Gone")} (2 uses in this file).`,
    "brokenReference Assets/Links.unity:22 Holder Door local points at fileID 77, which is not in this file.",
    `brokenReference Assets/Links.unity:23 Holder Door child points at fileID 5, which is not in ${outer}.`,
    "brokenReference Assets/Links.unity:24 Holder Door orphan points at Assets/Old.png, of which only the .meta is there.",
    `brokenReference Assets/Links.unity:26 Holder Door addressable.m_AssetGUID ${gone("Addressed")}.`,
    `brokenReference Assets/Ship.fbx.meta:4 ModelImporter.material ${gone("Gone")}.`,
  ]);
});

test("finds faults of .meta files", async () => {
  expect(
    await findingsOf({
      "Assets/Bare/File.png": "",
      "Assets/Empty.meta": meta(guid("1"), "folderAsset: yes\n"),
      "Assets/Case.png": "",
      "Assets/Case.PNG.meta": meta(guid("2")),
      "Assets/Copy.cs": "",
      "Assets/Copy.cs.meta": meta(guid(script)),
      "Assets/Short.png": "",
      "Assets/Short.png.meta": meta("abc"),
    }),
  ).toEqual([
    'unreadable Assets/Short.png.meta:1 no line reads "guid:" and 32 hex digits.',
    `duplicateGuid Assets/Copy.cs.meta: ${guid(script)} is also the GUID of ${script}.`,
    `duplicateGuid ${script}.meta: ${guid(script)} is also the GUID of Assets/Copy.cs.`,
    expect.stringContaining("missingMeta Assets/Bare:"),
    expect.stringContaining("missingMeta Assets/Bare/File.png:"),
    expect.stringContaining("orphanedMeta Assets/Case.PNG.meta: its asset is spelled Case.png"),
    expect.stringContaining("orphanedMeta Assets/Empty.meta: its folder is not there"),
  ]);
});

test("names the file, line and cause of each file that can't be read, and goes on", async () => {
  const findings = await findingsOf(
    withMetas({
      "Assets/Conflict.mat": material("M") + conflict,
      "Assets/Conflict.cs": `class A {\r\n${conflict.replaceAll("\n", "\r\n")}}`,
      "Assets/Two.png": "",
      "Assets/Two.png.meta": meta(guid("two")) + conflict,
      "Assets/Pointer.png": lfsPointer,
      "Assets/Pointer.unity": lfsPointer,
      "Assets/Cut.mat": material("M", "m_Shader: {fileID: 46, guid"),
      "Assets/Deep.mat": material("M", `deep: ${"[".repeat(100_000)}`),
      "Packages/packages-lock.json": `{\n${conflict}}`,
    }),
  );
  expect(findings.map((finding) => finding.split(" ", 2).join(" "))).toEqual([
    "mergeConflict Assets/Conflict.cs:2",
    "mergeConflict Assets/Conflict.mat:6",
    "mergeConflict Assets/Two.png.meta:3",
    "mergeConflict Packages/packages-lock.json:2",
    "lfsPointer Assets/Pointer.png:1",
    "lfsPointer Assets/Pointer.unity:1",
    "unreadable Assets/Cut.mat:6",
    "unreadable Assets/Deep.mat:6",
  ]);
});

test("reports a prefab cycle, and gets through runaway nesting", async () => {
  const files = {
    "Assets/A.prefab": yaml(instance(1, "Assets/B.prefab")),
    "Assets/B.prefab": yaml(instance(1, "Assets/A.prefab")),
  };
  for (let level = 0; level < 40; level++) {
    const source = level === 0 ? inner : `Assets/Level${level - 1}.prefab`;
    files[`Assets/Level${level}.prefab`] = yaml(
      ...[1, 2].map((id) => instance(BigInt(`0x${guid(`${level} ${id}`).slice(0, 15)}`), source)),
    );
  }
  expect(await findingsOf(withMetas(files))).toEqual([
    "brokenReference Assets/A.prefab: the prefab holds itself: Assets/A.prefab > Assets/B.prefab > Assets/A.prefab.",
  ]);
});

test("calls a GUID broken only once every package is on disk", async () => {
  const root = makeProject({
    ...withMetas({ "Assets/InPackage.mat": userOf("lit"), "Assets/Broken.mat": userOf("Gone") }),
    "Packages/manifest.json": JSON.stringify({
      dependencies: { "com.a.top": "1.0.0", "com.unity.modules.ui": "1.0.0" },
    }),
  });
  const server = await serve(root);
  const check = () => server.result("check_project");
  expect(await check()).toMatchObject({
    findings: [],
    unverified: { guids: 2, files: 2 },
    absentPackages: ["com.a.top"],
  });
  writeFiles(root, {
    "Library/PackageCache/com.a.top@1.0.0/package.json": '{"dependencies": {"com.a.base": "1.0.0"}}',
  });
  expect(await check()).toMatchObject({ findings: [], absentPackages: ["com.a.base"] });
  writeFiles(join(root, "Library/PackageCache/com.a.base@0123456789ab"), {
    "package.json": "{}",
    "Lit.shader": "",
    "Lit.shader.meta": meta(guid("lit")),
    "NotOursToFix.mat": userOf("Gone"),
  });
  expect(await check()).toMatchObject({
    findings: [{ path: "Assets/Broken.mat" }],
    unverified: { guids: 0 },
    absentPackages: [],
  });
  writeFiles(root, { "Packages/manifest.json": '{\n"dependencies" {' });
  expect((await check()).findings).toMatchObject([{ kind: "unreadable", path: "Packages/manifest.json", line: 2 }]);
});

test("SARIF has paths from the repository's root, and the exit code stays", async () => {
  const top = temporaryFolder();
  const root = join(top, "game");
  renameSync(
    makeProject(
      withMetas({ "Assets/扉 #1.mat": userOf("Gone"), "Assets/Empty.meta": meta(guid("1"), "folderAsset: yes\n") }),
    ),
    root,
  );
  commitAll(top);
  const out = join(top, "reports/check.sarif");
  const run = (...more) => cli(["check-project", "--project", root, "--format", "sarif", ...more]);
  expect(await run("--out", out)).toMatchObject({ code: 1, stdout: "" });
  const log = JSON.parse(readFileSync(out, "utf8"));
  const [{ tool, results }] = log.runs;
  expect(log.version).toBe("2.1.0");
  expect(results.map(({ ruleIndex, level }) => [tool.driver.rules[ruleIndex].id, level])).toEqual([
    ["brokenReference", "error"],
    ["orphanedMeta", "warning"],
  ]);
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "game/Assets/%E6%89%89%20%231.mat" },
    region: { startLine: 6 },
  });
  writeFiles(root, { "Assets/扉 #1.mat": userOf("Gone").replace("m_Name: User", "m_Name: Other\n  m_Queue: 1") });
  const [moved] = JSON.parse((await run()).stdout).runs[0].results;
  expect(moved).toMatchObject({
    partialFingerprints: results[0].partialFingerprints,
    locations: [{ physicalLocation: { region: { startLine: 7 } } }],
  });
  expect(await run("--out", join(root, "ProjectSettings/Sceneward.json"))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("PATH_REFUSED"),
  });
  expect(await run("--baseline")).toMatchObject({ code: 0, stdout: expect.stringContaining("It accepts 2 findings") });
  expect((await run("--strict")).code).toBe(0);
});

test("import_assets mends a missing .meta, as the answer says", async () => {
  const root = copyExample();
  const editor = await startStandin(root);
  onTestFinished(() => editor.kill());
  const server = await serve(root);
  writeFiles(root, { "Assets/Note.txt": "" });
  expect((await server.result("check_project")).byKind).toEqual({ missingMeta: 1 });
  await server.result("import_assets");
  expect((await server.result("check_project")).findings).toEqual([]);
});

test("checks one folder, and pages a long list", async () => {
  const many = Array.from({ length: 300 }, (_, index) => [
    `Assets/Many/${index}.mat`,
    yaml(doc(21, 1, "Material", `a: ${ref(`${index}`)}`)),
  ]);
  const root = makeProject(withMetas({ ...Object.fromEntries(many), "Assets/Else.mat": userOf("Gone") }));
  const server = await serve(root);
  const first = await server.result("check_project", { path: "Assets/Many/" });
  expect(first).toMatchObject({
    totalFindings: 300,
    byKind: { brokenReference: 300 },
    omitted: 300 - first.findings.length,
  });
  const rest = await server.result("check_project", { path: "Assets/Many", cursor: first.nextCursor, limit: 1000 });
  expect(new Set([...first.findings, ...rest.findings].map(({ path }) => path)).size).toBe(300);
  expect(first.findings.length + rest.findings.length).toBe(300);
});
