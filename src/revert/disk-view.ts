import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isMeta, isWithin } from "../common/asset-path.ts";
import { decodeText } from "../common/decode-text.ts";
import type { FileDiff } from "../common/effects.ts";
import { orUndefined } from "../common/errors.ts";
import { isSerializedFile, readSerializedFile } from "../formats/binary/serialized-file.ts";
import { ByteReader } from "../formats/byte-reader.ts";
import type { AssetCatalog } from "../project/asset-catalog.ts";
import { isThere } from "../project/files/confine.ts";
import { hashOfFile, permissionsOf, statOf } from "../project/files/disk.ts";
import { guidInMeta } from "../project/files/meta.ts";
import { diffOf } from "../project/snapshots/diff.ts";

/** Where a path's content is on the real disk, or null if it has none. */
type Source = { file: string } | null;

/** "folder" is one that is yet to be made. */
type Entry = Source | "folder";

const mostDiffs = 100;
const largestSearched = 256 * 2 ** 20;

/**
 * For searching. It is empty if there is no such file, or if the file is too large for a string. One of Unity's binary
 * files gives the GUIDs of the assets that it refers to.
 */
export function textOfFile(file: string): string {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > largestSearched) return "";
  const bytes = readFileSync(file);
  if (!isSerializedFile(bytes)) return decodeText(bytes);
  const externals = orUndefined(() => readSerializedFile(new ByteReader(file, bytes)).externals) ?? [];
  return externals.map(({ guid }) => guid).join("\n");
}

/** The project's files. In a dry run it shows them as the earlier steps would have left them. */
export class DiskView {
  readonly #assumed = new Map<string, Entry>();
  readonly #diffs = new Map<string, [before: Source, after: Source]>();

  constructor(private readonly root: string) {}

  exists(path: string): boolean {
    const file = this.#fileAt(path);
    return file === undefined ? this.#entryAt(path) === "folder" : isThere(file);
  }

  isFolder(path: string): boolean {
    const file = this.#fileAt(path);
    return file === undefined ? this.#entryAt(path) === "folder" : statOf(file)?.isDirectory() === true;
  }

  /** A file that stands where this folder, or one above it, would have to be. */
  fileAtOrAbove(folder: string): string | undefined {
    let place = folder;
    while (place !== "." && !this.exists(place)) place = posix.dirname(place);
    return place === "." || this.isFolder(place) ? undefined : place;
  }

  async hashOf(path: string): Promise<string | null> {
    const file = this.#fileAt(path);
    return file === undefined ? null : hashOfFile(file);
  }

  textOf(path: string): string {
    const file = this.#fileAt(path);
    return file === undefined ? "" : textOfFile(file);
  }

  /** Undefined for a file that only an earlier step of a dry run would have written. */
  modeOf(path: string): number | undefined {
    const stats = this.isAssumed(path) ? undefined : statOf(join(this.root, path));
    return stats && permissionsOf(stats);
  }

  guidOf(path: string): string | undefined {
    const file = this.#fileAt(`${path}.meta`);
    return file === undefined ? undefined : guidInMeta(file);
  }

  namesIn(folder: string): string[] {
    const real = this.#fileAt(folder);
    const names = new Set(real === undefined ? [] : readdirSync(real));
    for (const [path, entry] of this.#assumed) {
      if (posix.dirname(path) !== folder) continue;
      if (entry === null) names.delete(posix.basename(path));
      else names.add(posix.basename(path));
    }
    return [...names].sort();
  }

  isAssumed(path: string): boolean {
    return this.#fileAt(path) !== join(this.root, path);
  }

  assume(path: string, entry: Entry): void {
    this.#assumed.set(path, entry);
  }

  assumeMoved(from: string, to: string): void {
    if (!this.exists(from)) return;
    const moved = this.#entryAt(from);
    const inside = [...this.#assumed].filter(([path]) => isWithin(path, from));
    for (const path of this.#assumed.keys()) if (isWithin(path, from) || isWithin(path, to)) this.#assumed.delete(path);
    for (const [path, entry] of inside) this.#assumed.set(to + path.slice(from.length), entry);
    this.#assumed.set(to, moved).set(from, null);
  }

  /** Call it before `assume`. A file that several steps would write gets one diff. */
  addDiff(path: string, after: Source): void {
    const file = this.#fileAt(path);
    const [before] = this.#diffs.get(path) ?? [file !== undefined && statOf(file)?.isFile() ? { file } : null];
    this.#diffs.set(path, [before, after]);
  }

  /** A .meta that only comes or goes with its asset is not shown. */
  diffs(catalog: AssetCatalog): FileDiff[] {
    return [...this.#diffs]
      .filter(([path, sides]) => (isMeta(path) ? !sides.includes(null) : sides.some(Boolean)))
      .slice(0, mostDiffs)
      .map(([path, [before, after]]) => ({
        ...diffOf(path, before, after, catalog),
        ...(after === null && { deleted: true }),
      }));
  }

  #fileAt(path: string): string | undefined {
    const entry = this.#entryAt(path);
    return entry === "folder" ? undefined : entry?.file;
  }

  #entryAt(path: string): Entry {
    for (let above = path; this.#assumed.size > 0 && above !== posix.dirname(above); above = posix.dirname(above)) {
      const entry = this.#assumed.get(above);
      if (entry === undefined) continue;
      if (above === path) return entry;
      return entry === null || entry === "folder" ? null : { file: join(entry.file, path.slice(above.length)) };
    }
    return { file: join(this.root, path) };
  }
}
