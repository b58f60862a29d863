import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { errorCodes } from "../../src/common/errors.ts";
import { RequestSchema } from "../../src/generated/sceneward/v1/ipc_pb.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";

const read = (...path) => readFileSync(join(repositoryRoot, ...path), "utf8");
const paths = readdirSync(join(repositoryRoot, "unity"), { recursive: true });
const textsOf = (extension) => paths.filter((path) => extname(path) === extension).map((path) => read("unity", path));
const manifest = JSON.parse(read("unity/package.json"));
const unityMeta = (...args) =>
  spawnSync(process.execPath, [join(repositoryRoot, "scripts/unity-meta.mjs"), ...args], { encoding: "utf8" });

test("every file and folder has a .meta, with a GUID of its own", () => {
  const { status, stderr } = unityMeta("--check");
  expect(status, stderr).toBe(0);
  const guids = textsOf(".meta").map((text) => /^guid: ([0-9a-f]{32})$/m.exec(text)[1]);
  expect(new Set(guids).size).toBe(paths.length / 2);
});

test("the .meta script finds and repairs what is missing or orphaned, and keeps what is there", () => {
  const root = temporaryFolder();
  writeFiles(root, { "A/New.cs": "", "Gone.cs.meta": "", "Old.cs": "", "Old.cs.meta": "kept", "Samples~/S.cs": "" });
  const check = unityMeta("--check", root);
  expect(check.status).toBe(1);
  expect(check.stderr).toMatch(/A has no \.meta\nA\/New\.cs has no \.meta\nGone\.cs\.meta belongs to nothing\nRun/);

  unityMeta(root);
  expect(unityMeta("--check", root).status).toBe(0);
  expect(readFileSync(join(root, "A.meta"), "utf8")).toContain("folderAsset: yes");
  expect(readFileSync(join(root, "Old.cs.meta"), "utf8")).toBe("kept");
});

test("the package is source only, with no dependency", () => {
  expect(paths.filter((path) => !["", ".cs", ".meta", ".asmdef", ".json", ".md"].includes(extname(path)))).toEqual([]);
  expect(manifest).toMatchObject({ name: "com.sceneward.editor", unity: "2022.3" });
  expect(manifest.dependencies).toBeUndefined();
});

test("no assembly but AILogger's reaches a player build", () => {
  expect(paths).toContain("Sceneward.Editor.asmdef");
  for (const { name, includePlatforms } of textsOf(".asmdef").map((text) => JSON.parse(text))) {
    if (name !== "Sceneward.Runtime") expect(includePlatforms, name).toEqual(["Editor"]);
  }
});

test("both halves have one version", () => {
  const { version } = JSON.parse(read("package.json"));
  expect(manifest.version).toBe(version);
  expect(read("unity/Link/LinkIdentity.cs")).toContain(`PackageVersion = "${version}"`);
});

test("the server knows every failure code that the Editor gives", () => {
  const codes = [...read("unity/Link/CommandException.cs").matchAll(/const string \w+ = "(\w+)"/g)];
  expect(codes).not.toHaveLength(0);
  expect(errorCodes).toEqual(expect.arrayContaining(codes.map(([, code]) => code)));
});

test("each command of ipc.proto is declared by exactly one C# method", () => {
  const declarations = textsOf(".cs").flatMap((text) => [...text.matchAll(/\[Command\(\s*nameof\(Request\.(\w+)\)/g)]);
  const commands = RequestSchema.oneofs.flatMap(({ fields }) => fields.map(({ localName }) => localName.toLowerCase()));
  expect(declarations.map(([, name]) => name.toLowerCase()).sort()).toEqual(commands.sort());
});

/** The static events that the text subscribes to without the matching removal that EditorEvents.Subscribe takes. */
const looseSubscriptions = (text) =>
  [
    ...text
      .replace(/\bit => ([\w.]+) \+= it,\s+it => \1 -= it\b/g, "")
      .matchAll(/(?<![\w.])([A-Z]\w*(?:\.\w+)+)\s*\+=/g),
  ].map(([, name]) => name);

test("every static event is subscribed to through EditorEvents, which undoes it at the unload", () => {
  expect(textsOf(".cs").flatMap(looseSubscriptions)).toEqual([]);
  expect(looseSubscriptions("Undo.willFlush += Flush; it => A.one += it, it => A.two -= it")).toEqual([
    "Undo.willFlush",
    "A.one",
  ]);
});
