import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../common/atomic-write.ts";
import { orUndefined } from "../common/errors.ts";
import { statOrNothing } from "../common/file-probes.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { readJson } from "../common/json.ts";
import { someNames } from "../common/more-lines.ts";

export interface ProbeResult {
  name: string;
  status: "holds" | "differs" | "skipped";
  /** One sentence that says what Sceneward expects. */
  belief: string;
  /** The tools that depend on it. */
  tools: string[];
  /** What was found instead, or why it was skipped. */
  detail?: string;
}

type Difference = Pick<ProbeResult, "belief" | "tools">;

const beliefsInCaveat = 3;

/** What `sceneward selftest` has found in this project, in one file for each version of Unity. */
export class SelfTestResults {
  #known: { stamp: string; differences: Difference[] } | undefined;

  constructor(private readonly folders: ProjectFolders) {}

  read(unityVersion: string): ProbeResult[] {
    const status = z.enum(["holds", "differs", "skipped"]);
    const probe = z.looseObject({ name: z.string(), status, belief: z.string(), tools: z.array(z.string()) });
    return z.object({ probes: z.array(probe) }).safeParse(readJson(this.#file(unityVersion))).data?.probes ?? [];
  }

  async write(unityVersion: string, probes: readonly ProbeResult[]): Promise<void> {
    const file = this.#file(unityVersion);
    mkdirSync(dirname(file), { recursive: true });
    await writeAtomically(file, JSON.stringify({ probes }, undefined, 2));
  }

  /** Every call asks this, so the file is read only when it has changed. With no Editor, no belief about it matters. */
  caveatFor(unityVersion: string | undefined, tools: readonly string[]): string | undefined {
    const stats = unityVersion && orUndefined(() => statOrNothing(this.#file(unityVersion)));
    if (!stats) return undefined;
    const stamp = `${unityVersion} ${stats.mtimeMs} ${stats.size}`;
    if (this.#known?.stamp !== stamp)
      this.#known = { stamp, differences: this.read(unityVersion).filter(({ status }) => status === "differs") };
    const beliefs = this.#known.differences
      .filter((difference) => difference.tools.some((tool) => tools.includes(tool)))
      .map(({ belief }) => `"${belief}"`);
    if (beliefs.length === 0) return undefined;
    return `Caveat: this call relies on something that the self-test found untrue in Unity ${unityVersion}: ${someNames(beliefs, beliefsInCaveat)}`;
  }

  #file(unityVersion: string): string {
    return join(this.folders.state, "selftest", `${encodeURIComponent(unityVersion)}.json`);
  }
}
