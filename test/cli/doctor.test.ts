import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../support/entrances.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const home = temporaryFolder("home");
const env = { HOME: home, USERPROFILE: home, APPDATA: home, XDG_CONFIG_HOME: home };
const packagePath = "Packages/com.sceneward.editor";

async function doctor(root, more = {}) {
  const { code, stdout } = await cli(["doctor", "--json", "--project", root], { env: { ...env, ...more } });
  return { code, ...Object.fromEntries(JSON.parse(stdout).findings.map((finding) => [finding.check, finding])) };
}

async function initialized() {
  const root = copyExample();
  await cli(["init", "--client", "cursor", "--project", root], { env });
  return root;
}

const edit = (root, path, change) => writeFiles(root, { [path]: change(readFileSync(join(root, path), "utf8")) });

test("a sound set-up passes by a real round trip, and a held main thread doesn't", async () => {
  const root = await initialized();
  expect(await doctor(root)).toMatchObject({ code: 0, editor: { status: "warning", cure: "Run `sceneward open`." } });
  const editor = await startStandin(root);
  onTestFinished(() => editor.kill());
  const { code, ...findings } = await doctor(root);
  expect(code).toBe(0);
  for (const check of ["node", "package", "schema", "editor", "compiler", "store", "policy", "cursor"]) {
    expect(findings[check]).toMatchObject({ status: "ok" });
  }
  await editor.begin("block 600000");
  expect(await doctor(root)).toMatchObject({
    code: 1,
    editor: { status: "fault", detail: expect.stringContaining("EDITOR_BLOCKED") },
  });
});

test("each fault comes with its cure", async () => {
  const root = await initialized();
  edit(root, `${packagePath}/package.json`, (text) => JSON.stringify({ ...JSON.parse(text), version: "99.0.0" }));
  edit(root, `${packagePath}/Generated/SchemaHash.cs`, (text) => text.replace(/Hex = "\w{8}/, 'Hex = "00000000'));
  writeFiles(root, {
    "ProjectSettings/Sceneward.json": "{\n oops",
    "UserSettings/Sceneward/store.db": "no database ".repeat(99),
  });
  rmSync(join(root, "UserSettings/Sceneward/server"), { recursive: true });
  const faultWith = (cure) => ({ status: "fault", cure: expect.stringContaining(cure) });
  expect(await doctor(root)).toMatchObject({
    code: 1,
    package: faultWith("Update Sceneward to 99.0.0"),
    schema: faultWith("sceneward init"),
    store: faultWith("store.db"),
    policy: { ...faultWith("Mend it"), detail: expect.stringContaining("line 2") },
    cursor: faultWith("sceneward init"),
  });
});

test("a missing package is a fault, and a rule for no tool a warning", async () => {
  const root = copyExample();
  writeFiles(root, {
    "ProjectSettings/Sceneward.json": '{"rules": [{"rule": "deny", "tools": ["exec_code", "run_*"]}]}',
  });
  expect(await doctor(root)).toMatchObject({
    package: { status: "fault", cure: "Run `sceneward init`." },
    policy: { status: "warning", detail: expect.stringMatching(/with exec_code\.$/) },
  });
});
