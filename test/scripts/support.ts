import { createHash } from "node:crypto";
import { onTestFinished } from "vitest";
import { ProjectFolders } from "../../src/common/folders.ts";
import { createEngine } from "../../src/library/index.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";
import { ScriptIndex } from "../../src/project/scripts/script-index.ts";
import { makeProject } from "../support/project.ts";

export const guidOf = (path) => createHash("md5").update(path).digest("hex");

/** Adds a .meta for each file that has none. */
export function withMetas(files) {
  const metas = Object.keys(files)
    .filter((path) => path.startsWith("Assets/") && !path.endsWith(".meta"))
    .map((path) => [`${path}.meta`, `fileFormatVersion: 2\nguid: ${guidOf(path)}\n`]);
  return { ...Object.fromEntries(metas), ...files };
}

/** Gives a function that returns the script index with every write so far. */
export async function openScripts(root) {
  const index = await AssetIndex.open(new ProjectFolders(root));
  onTestFinished(() => index.close());
  return async () => {
    await index.sync();
    return ScriptIndex.of(index, new AbortController().signal);
  };
}

/** The catalog of these scripts, each given by its name without `.cs`. */
export async function catalogOf(scripts) {
  const files = Object.entries(scripts).map(([name, text]) => [`Assets/${name}.cs`, text]);
  const root = makeProject({
    ...withMetas(Object.fromEntries(files)),
    "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2022.3.10f1\n",
  });
  return (await (await openScripts(root))()).types;
}

/** Gives a function that calls one tool in this process. */
export function toolIn(project, tool) {
  const engine = createEngine({ project });
  onTestFinished(() => engine.close());
  return (args) => engine.call(tool, args);
}
