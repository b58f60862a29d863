import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";

const made = [];

/** A temporary folder whose path has a space and Japanese in it, as users' paths do. */
export function temporaryFolder(name = "My ゲーム") {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "sceneward-")));
  made.push(parent);
  mkdirSync(join(parent, name));
  return join(parent, name);
}

/** Runs after each test file. */
export function removeTemporaryFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** The least that is a Unity project, and `files` by their paths in it. */
export function makeProject(files = {}) {
  const root = temporaryFolder();
  mkdirSync(join(root, "Assets"));
  writeFiles(root, {
    "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2022.3.76f1\n",
    "Packages/manifest.json": '{ "dependencies": {} }\n',
    ...files,
  });
  return root;
}

export function copyExample(root = temporaryFolder()) {
  const example = join(repositoryRoot, "examples", "project");
  const filter = (path) => !/^(Library|Logs|Temp|UserSettings)/.test(relative(example, path));
  cpSync(example, root, { recursive: true, filter });
  return root;
}
