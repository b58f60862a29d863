import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Side, Three } from "../../scene/merge/conflict.ts";
import { outputOf, tryGit } from "./run-git.ts";

/** Git's own merge of text. With `favoured`, each conflict takes that side's lines in place of markers. */
export async function mergeLines(files: Three<Buffer>, favoured?: Side): Promise<{ bytes: Buffer; conflicts: number }> {
  const folder = await mkdtemp(join(tmpdir(), "sceneward-merge-"));
  try {
    const names = ["ours", "base", "theirs"] as const;
    for (const name of names) await writeFile(join(folder, name), files[name]);
    const labels = names.flatMap((name) => ["-L", name]);
    const paths = names.map((name) => join(folder, name));
    const args = ["merge-file", "--stdout", ...(favoured ? [`--${favoured}`] : []), ...labels, "--", ...paths];
    const outcome = await tryGit(folder, args);
    // A status up to 127 is the number of conflicts.
    return { bytes: outcome.status < 128 ? outcome.stdout : outputOf(args, outcome), conflicts: outcome.status };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
