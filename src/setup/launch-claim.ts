import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { isStillRunning } from "../link/process-check.ts";
import { writeText } from "./text-file.ts";

/** A claim is empty for a moment after it is made. */
const emptyClaimHoldsMs = 5000;

/**
 * The right to start the project's Editor. Claims are numbered files, and the highest counts while the process that it
 * names runs. A stale one is outbid and never taken over, so of those who find it stale only one can win.
 */
export class LaunchClaim {
  #own: string | undefined;
  readonly #folder: string;

  constructor({ root, cache }: ProjectFolders) {
    // By the project's path, since a copied Library holds the claims of another project.
    this.#folder = join(cache, "launch", createHash("sha256").update(root).digest("hex").slice(0, 12));
  }

  /** False when another `open`, or the Editor that one started, holds it. */
  async take(): Promise<boolean> {
    mkdirSync(this.#folder, { recursive: true });
    const older = this.#numbers();
    const highest = Math.max(0, ...older);
    if (highest > 0 && (await this.#isHeld(highest))) return false;
    const file = this.#file(highest + 1);
    try {
      writeFileSync(file, String(process.pid), { flag: "wx" });
    } catch (error) {
      if (systemCode(error) === "EEXIST") return false;
      throw error;
    }
    // While we looked, this number may have been used, outbid and cleared away.
    if (Math.max(...this.#numbers()) > highest + 1) return false;
    for (const number of older) rmSync(this.#file(number), { force: true });
    this.#own = file;
    return true;
  }

  /** From now on the claim lasts as long as that process. */
  async passTo(pid: number): Promise<void> {
    if (this.#own !== undefined) await writeText(this.#own, String(pid));
  }

  #file(number: number): string {
    return join(this.#folder, String(number));
  }

  #numbers(): number[] {
    return readdirSync(this.#folder).map(Number).filter(Number.isInteger);
  }

  async #isHeld(number: number): Promise<boolean> {
    try {
      const pid = Number(readFileSync(this.#file(number), "utf8"));
      const writtenAt = statSync(this.#file(number)).mtimeMs;
      return pid > 0 ? await isStillRunning(pid, writtenAt) : Date.now() - writtenAt < emptyClaimHoldsMs;
    } catch (error) {
      // Only a newer claim clears one away.
      if (systemCode(error) === "ENOENT") return true;
      throw error;
    }
  }
}
