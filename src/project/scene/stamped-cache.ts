import type { AssetCatalog } from "../asset-catalog.ts";

/** One small value for each file of a project, kept until the file's stamp changes. */
export class StampedCache<Value> {
  readonly #projects = new WeakMap<AssetCatalog, Map<string, { stamp: string | undefined; value: Value }>>();

  get(catalog: AssetCatalog, path: string, stamp: string | undefined, read: () => Value): Value {
    const entry = this.#projects.get(catalog)?.get(path);
    if (entry && entry.stamp === stamp) return entry.value;
    const value = read();
    const entries = this.#projects.get(catalog) ?? new Map();
    this.#projects.set(catalog, entries.set(path, { stamp, value }));
    return value;
  }
}
