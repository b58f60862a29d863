import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../../common/atomic-write.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { sha256 } from "../../common/hashes.ts";
import { readJson } from "../../common/json.ts";
import type { Choices } from "../../scene/merge/conflict.ts";

/*
 * Git's index keeps a file's three versions until the user stages it, and a merged file doesn't show which conflicts
 * were settled for ours. So the choices are kept beside the journal, in one small file for each path.
 */

const savedChoices = z.object({
  /** Names the three versions that the choices are about. */
  versions: z.string(),
  choices: z.record(z.string(), z.union([z.enum(["ours", "theirs", "both"]), z.object({ value: z.unknown() })])),
});

export interface SavedChoices {
  versions: string;
  choices: Choices;
}

export function readChoices(folders: ProjectFolders, path: string): SavedChoices | null {
  return savedChoices.safeParse(readJson(fileFor(folders, path))).data ?? null;
}

export async function writeChoices(folders: ProjectFolders, path: string, saved: SavedChoices | null): Promise<void> {
  const file = fileFor(folders, path);
  if (saved === null) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeAtomically(file, JSON.stringify(saved));
}

function fileFor(folders: ProjectFolders, path: string): string {
  return join(folders.state, "merges", `${sha256(path).slice(0, 16)}.json`);
}
