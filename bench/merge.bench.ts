import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runMergeDriver } from "../src/features/merge/driver.ts";
import { removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { elapsed, median, reportRatio } from "./measure.ts";

const example = readFileSync(new URL("../examples/project/Assets/Prefabs/Chest.prefab", import.meta.url), "utf8");
const [head, ...documents] = example.split(/^(?=--- )/m);
/** The chest's lid: a GameObject with a transform, a mesh and a renderer. */
const lid = documents.filter((text) => /^--- .* &44088163927451206\d\d\n/.test(text)).join("");

/** Each side has 50 changes. Half of them are to objects that the other side changes too. */
function scene(megabytes, edit) {
  const count = Math.round((megabytes * 2 ** 20) / lid.replaceAll("44088163927451206", "12345").length);
  const step = Math.floor(count / 100);
  const objects = Array.from({ length: count }, (_, index) => {
    const text = lid
      .replaceAll("44088163927451206", String(10_000 + index))
      .replace(/m_Father: .*/, "m_Father: {fileID: 0}")
      .replace("m_Name: Lid", `m_Name: Lid ${index}`);
    return index % step === 0 && index / step < 100 ? edit(text, index / step) : text;
  });
  return `${head}--- !u!29 &1\nOcclusionCullingSettings:\n  m_ObjectHideFlags: 0\n${objects.join("")}`;
}

const ours = (text, number) => (number < 50 ? text.replace("m_Layer: 0", "m_Layer: 5") : text);
const theirs = (text, number) => (number >= 25 && number < 75 ? text.replace("m_IsActive: 1", "m_IsActive: 0") : text);

async function measure(megabytes, rounds) {
  const folder = temporaryFolder();
  const files = { base: join(folder, "base"), ours: join(folder, "result"), theirs: join(folder, "theirs") };
  const original = join(folder, "ours");
  writeFileSync(
    files.base,
    scene(megabytes, (text) => text),
  );
  writeFileSync(original, scene(megabytes, ours));
  writeFileSync(files.theirs, scene(megabytes, theirs));
  const expected = Buffer.from(scene(megabytes, (text, number) => theirs(ours(text, number), number)));
  const jobs = [
    () => runMergeDriver(files, "Large.unity"),
    () => spawnSync("git", ["merge-file", files.ours, files.base, files.theirs]),
  ];
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      copyFileSync(original, files.ours);
      times[index].push(await elapsed(job));
      if (!readFileSync(files.ours).equals(expected)) throw new Error("The merge is wrong.");
    }
  }
  removeTemporaryFolders();
  return times.map(median);
}

const [small, git] = await measure(10, 7);
reportRatio("a 10 MB scene with 100 changes", { ours: small, baseline: git, against: "git merge-file", atMost: 5 });
const [large] = await measure(100, 3);
reportRatio("ten times the size", { ours: large, baseline: small, against: "the 10 MB scene", atMost: 12 });
