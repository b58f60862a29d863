import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";

/** The folder with the real projects' archives, their expected values and the `unpack` script. */
const corpus = process.env.SCENEWARD_CORPUS ? resolve(process.env.SCENEWARD_CORPUS) : undefined;
const unpacked = join(repositoryRoot, ".build", "corpus");

export const hasCorpus = corpus !== undefined;
export const corpusNames = ["mrtk3", "cryptic-cabinet", "daggerfall"];

function unpackOnce() {
  if (existsSync(unpacked)) return;
  const temporary = `${unpacked}.${process.pid}`;
  mkdirSync(temporary, { recursive: true });
  execFileSync("bash", [join(corpus, "unpack"), temporary]);
  try {
    renameSync(temporary, unpacked);
  } catch {
    // Another worker finished first.
    rmSync(temporary, { recursive: true });
  }
}

/** `folder` holds all of one archive, and `root` is the Unity project in it. Both are shared: change no asset. */
export function corpusProject(name) {
  unpackOnce();
  const folder = join(unpacked, name);
  const root = name === "mrtk3" ? join(folder, "UnityProjects", "MRTKDevTemplate") : folder;
  return { folder, root, expected: JSON.parse(readFileSync(join(corpus, `${name}.expected.json`), "utf8")) };
}
