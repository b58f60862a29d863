import { expect, test } from "vitest";
import { explainAbsence } from "../../src/link/absence.ts";
import { statusReport } from "../../src/link/status.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const openEditor = {
  "Temp/UnityLockfile": "",
  "Library/EditorInstance.json": JSON.stringify({ process_id: process.pid }),
};

async function reportIn(files) {
  const root = makeProject();
  writeFiles(root, files);
  return statusReport(await explainAbsence({ root, quitAt: 0 }));
}

test.each([
  ["was set up with files only", { "UserSettings/Sceneward/setup.json": '{"filesOnly": true}' }],
  ["has too old a Unity", { "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2021.3.15f1\n" }],
])("no answer asks for the package in a project that %s", async (_, files) => {
  const reports = [await reportIn(files), await reportIn({ ...files, ...openEditor })];
  expect(reports.map(({ code }) => code)).toEqual(["NO_EDITOR", "PACKAGE_MISSING"]);
  for (const { message, next } of reports) expect(`${message} ${next}`).not.toMatch(/init|package/);
});

test("any other project with no package is told to run init", async () => {
  for (const files of [{}, openEditor]) expect((await reportIn(files)).next).toContain("sceneward init");
});
