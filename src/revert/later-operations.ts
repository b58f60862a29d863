import { posix } from "node:path";
import { isWithin, withoutMeta } from "../common/asset-path.ts";
import type { Effect, EffectOf } from "../common/effects.ts";
import type { CommandContext } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";
import type { DiskView } from "./disk-view.ts";

interface LaterOperation {
  operation: string;
  tool: string;
  /** Its place among the later changes. A higher one is newer. */
  order: number;
}

/** Finds the operations that changed a path after the one that is being reverted, and are not reverted themselves. */
export class LaterOperations {
  /** The newest operation that changed exactly this path, and the newest that changed anything inside it. */
  readonly #at = new Map<string, LaterOperation>();
  readonly #inside = new Map<string, LaterOperation>();
  readonly #moves: EffectOf<"move">[] = [];
  readonly #standing: Effect[] = [];

  /** Naming them is a courtesy, so a journal that can't be read names none. */
  static async read({ operation, steps }: RevertJob, context: CommandContext): Promise<LaterOperations> {
    const later = new LaterOperations();
    const since = steps.find(({ effects }) => effects?.length)?.startedAt ?? Date.now();
    const changes = await context.store((store) => store.effectsSince(since, operation)).catch(() => []);
    for (const [order, { operation: id, tool, effects }] of changes.entries()) {
      const standing = effects.filter(({ reverted }) => !reverted);
      for (const effect of standing) {
        later.#standing.push(effect);
        if (effect.kind === "move") later.#moves.push(effect);
      }
      for (const path of standing.flatMap(pathsOf)) {
        later.#at.set(path, { operation: id, tool, order });
        for (const folder of foldersAbove(path)) later.#inside.set(folder, { operation: id, tool, order });
      }
    }
    return later;
  }

  /** Where their moves have taken what was at this path. */
  pathNow(path: string): string {
    return this.#moves.reduce((now, { from, to }) => (isWithin(now, from) ? to + now.slice(from.length) : now), path);
  }

  /** The files that they have written, where those are now. */
  filesWritten(disk: DiskView): string[] {
    const writes = this.#standing.filter((effect) => effect.kind === "file");
    const paths = writes.filter(({ after }) => after && after !== "any").map(({ path }) => path);
    return [...new Set(paths)].map((path) => (disk.exists(path) ? path : this.pathNow(path)));
  }

  /** Whether one of them has changed this file, or something in this folder. Its revert would look for that here. */
  async changedWithin(top: string, disk: DiskView): Promise<boolean> {
    if (![this.#inside.get(top), this.#at.get(top), this.#at.get(`${top}.meta`)].some(Boolean)) return false;
    return this.#anyInForce((path) => isWithin(withoutMeta(path), top), disk);
  }

  /** Says so if one of them has moved or deleted a folder above `path`. Making it again would block that one's revert. */
  async whyFolderIsGone(path: string, disk: DiskView): Promise<string | undefined> {
    const taken = foldersAbove(path).findLast((folder) => this.#at.has(folder) && !disk.exists(folder));
    const isInForce = taken !== undefined && (await this.#anyInForce((one) => one === taken, disk));
    return isInForce ? `${taken} has been moved or deleted since` : undefined;
  }

  /** An effect that somebody else has undone or overwritten can't be reverted, so nothing has to wait for it. */
  async #anyInForce(concerns: (path: string) => boolean, disk: DiskView, first = 0): Promise<boolean> {
    for (const [index, effect] of this.#standing.entries())
      if (index >= first && pathsOf(effect).some(concerns) && (await this.#isInForce(effect, index, disk))) return true;
    return false;
  }

  /** A move also counts when a still later change has taken its result elsewhere, since that one can be reverted first. */
  async #isInForce(effect: Effect, index: number, disk: DiskView): Promise<boolean> {
    if (effect.kind === "move")
      return disk.exists(effect.to) || this.#anyInForce((path) => isWithin(effect.to, path), disk, index + 1);
    if (effect.kind === "folder") return disk.isFolder(effect.path) === effect.created;
    return effect.kind === "file" && effect.after === (await disk.hashOf(effect.path));
  }

  /** Adds the newest operation that is in the way at these paths, if there is one, to the reason for keeping them. */
  explain(why: string, ...paths: string[]): string {
    const [newest] = paths
      .flatMap((path) => [
        this.#inside.get(path),
        ...[path, withoutMeta(path), ...foldersAbove(path)].map((place) => this.#at.get(place)),
      ])
      .filter((later) => later !== undefined)
      .sort((a, b) => b.order - a.order);
    return newest ? `${why} (first revert the later ${newest.tool}, operation ${newest.operation})` : why;
  }
}

function pathsOf(effect: Effect): string[] {
  if (effect.kind === "move") return [effect.from, effect.to];
  return effect.kind === "file" || effect.kind === "folder" ? [effect.path] : [];
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === posix.dirname(folder) ? [] : [folder, ...foldersAbove(folder)];
}
