import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { sha256 } from "../common/hashes.ts";
import { isStillRunning } from "../link/process-check.ts";
import { writeText } from "./text-file.ts";

/** A claim is empty for a moment after it is made. */
const emptyClaimHoldsMs = 5000;

/**
 * A lock on something that only one process may do in a project, such as starting its Editor. Claims are numbered
 * files. The highest one holds the lock while the process that it names is running. A stale claim is replaced by
 * creating the next number, which only one process can do.
 */
export class ProcessClaim {
  #own: string | undefined;
  readonly #folder: string;

  constructor({ root, cache }: ProjectFolders, purpose: "launch" | "selftest") {
    // The folder is named after the project's path, since a copied Library holds the claims of another project.
    this.#folder = join(cache, purpose, sha256(root).slice(0, 12));
  }

  /** False when another process holds it. */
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
    // Meanwhile another process may have used this number, and a third may have replaced and removed that claim.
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
      // A claim is removed only by the holder of a newer one.
      if (systemCode(error) === "ENOENT") return true;
      throw error;
    }
  }
}
