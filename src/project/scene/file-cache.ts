import type { AssetCatalog } from "../asset-catalog.ts";
import type { ExpandedFile } from "./expanded-file.ts";
import type { PrefabSource, UnreadableSource } from "./prefab-instance.ts";

const byteLimit = 24 * 2 ** 20;
const idleMs = 60_000;

export interface CacheEntry {
  file: ExpandedFile;
  stamp: string;
  sources: Map<string, PrefabSource>;
}

/** Expanded files, the least recently used first. It empties itself when the server has been idle. */
class FileCache {
  /** By path and stamp, so that a model that can't be read is tried only once. */
  readonly unreadModels = new Map<string, UnreadableSource>();
  readonly #entries = new Map<string, CacheEntry>();
  readonly #idle = clearWhenIdle(new WeakRef(this));
  #bytes = 0;

  get(path: string): CacheEntry | undefined {
    return this.#entries.get(path);
  }

  set(path: string, entry: CacheEntry): void {
    this.#delete(path);
    this.#entries.set(path, entry);
    this.#bytes += bytesOf(entry);
    this.#idle.refresh();
  }

  /** Keeps one load's files whatever their size, so that paging a huge scene reads it once, and trims the rest. */
  keep(paths: ReadonlySet<string>): void {
    // A file keeps its source prefabs in memory, so it must be evicted before them.
    for (const path of [...paths].reverse()) {
      const entry = this.#entries.get(path);
      if (entry) this.set(path, entry);
    }
    for (const path of this.#entries.keys()) {
      if (this.#bytes <= byteLimit || paths.has(path)) break;
      this.#delete(path);
    }
  }

  #delete(path: string): void {
    const entry = this.#entries.get(path);
    if (entry) this.#bytes -= bytesOf(entry);
    this.#entries.delete(path);
  }

  clear(): void {
    this.#entries.clear();
    this.unreadModels.clear();
    this.#bytes = 0;
  }
}

/** The timer must not keep the cache of a closed project alive. */
function clearWhenIdle(cache: WeakRef<FileCache>): NodeJS.Timeout {
  return setTimeout(() => cache.deref()?.clear(), idleMs).unref();
}

function bytesOf({ file }: CacheEntry): number {
  return file.yaml.source.text.length + 300 * file.yaml.documents.length + 150 * file.partCount;
}

const caches = new WeakMap<AssetCatalog, FileCache>();

export function cacheOf(catalog: AssetCatalog): FileCache {
  const cache = caches.get(catalog) ?? new FileCache();
  caches.set(catalog, cache);
  return cache;
}
