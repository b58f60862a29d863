import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../../common/atomic-write.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { readJson } from "../../common/json.ts";

const recordSchema = z.object({
  /** As an ISO time. The self-test's operations in the journal from then on belong to this run. */
  startedAt: z.string(),
  /** What the person had open. */
  scenes: z.array(z.object({ path: z.string(), active: z.boolean(), prefabStage: z.boolean() })),
});

export type RunRecord = z.output<typeof recordSchema>;

/**
 * The note that a self-test has something to clean up. It is on disk before the first change and until the clean-up
 * is complete, so that any later process can do that. It also shows that the scratch folder is the self-test's own.
 */
export class UnfinishedRun {
  readonly #file: string;

  constructor(folders: ProjectFolders) {
    this.#file = join(folders.state, "selftest", "unfinished.json");
  }

  read(): RunRecord | undefined {
    return recordSchema.safeParse(readJson(this.#file)).data;
  }

  async write(record: RunRecord): Promise<void> {
    mkdirSync(dirname(this.#file), { recursive: true });
    await writeAtomically(this.#file, JSON.stringify(record));
  }

  remove(): void {
    rmSync(this.#file, { force: true });
  }
}
