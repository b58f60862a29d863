import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { unpackedOnce } from "./shared-data.ts";

/** The folder with the real projects' archives, their expected values and the `unpack` script. */
const corpus = process.env.SCENEWARD_CORPUS ? resolve(process.env.SCENEWARD_CORPUS) : undefined;

export const hasCorpus = corpus !== undefined;
export const corpusNames = ["mrtk3", "cryptic-cabinet", "daggerfall"];

/** `folder` holds all of one archive, and `root` is the Unity project in it. Both are shared: change no asset. */
export function corpusProject(name) {
  const unpacked = unpackedOnce("corpus", (folder) => execFileSync("bash", [join(corpus, "unpack"), folder]));
  const folder = join(unpacked, name);
  const root = name === "mrtk3" ? join(folder, "UnityProjects", "MRTKDevTemplate") : folder;
  return { folder, root, expected: JSON.parse(readFileSync(join(corpus, `${name}.expected.json`), "utf8")) };
}
