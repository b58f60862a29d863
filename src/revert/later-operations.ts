import { posix } from "node:path";
import { isWithin, withoutMeta } from "../common/asset-path.ts";
import type { Effect, EffectOf } from "../common/effects.ts";
import type { CommandContext } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";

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

  /** Naming them is a courtesy, so a journal that can't be read names none. */
  static async read({ operation, steps }: RevertJob, context: CommandContext): Promise<LaterOperations> {
    const later = new LaterOperations();
    const since = steps.find(({ effects }) => effects?.length)?.startedAt ?? Date.now();
    const changes = await context.store((store) => store.effectsSince(since, operation)).catch(() => []);
    for (const [order, { operation: id, tool, effects }] of changes.entries()) {
      const standing = effects.filter(({ reverted }) => !reverted);
      later.#moves.push(...standing.filter((effect) => effect.kind === "move"));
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
