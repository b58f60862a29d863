import { isAbsolute, relative, resolve, sep } from "node:path";
import { foldCase, isMeta, withoutMeta } from "../../common/asset-path.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { FactStore } from "./fact-store.ts";
import { type Entry, FileTree, type TreeChanges } from "./file-tree.ts";
import { type MetaFacts, readMeta } from "./meta-file.ts";
import { Pacer } from "./pacer.ts";
import { type FileProblem, PackageLayout } from "./package-layout.ts";
import { resolveReference } from "./resolve-reference.ts";

const versionsRemembered = 32;

/** The project's files and their GUIDs. It reads `.meta` files only; what is inside assets is read on first need. */
export class AssetIndex implements AssetCatalog {
  readonly root: string;
  readonly #tree: FileTree;
  readonly #store: FactStore<MetaFacts>;
  readonly #stores = new Map<string, FactStore<unknown>>();
  readonly #entries = new Map<string, Entry>();
  /** By the path of the `.meta` without that ending, as are the values of #claims. */
  readonly #metas = new Map<string, MetaFacts>();
  readonly #claims = new Map<string, string[]>();
  /** `.meta` files that could not be opened, as happens on Windows while another program writes one. */
  readonly #retries = new Map<string, Entry>();
  #layout: PackageLayout;
  #version = 0;
  /** The paths that each of the last few versions changed, newest last. */
  readonly #recentChanges: string[][] = [];
  #sortedPaths: string[] | undefined;
  #foldedPaths: Map<string, string> | undefined;
  #running: Promise<void> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  private constructor(
    root: string,
    /** Set for an index that `withChanges` made. */
    private readonly variant?: { of: AssetIndex; absentPackages: readonly string[] },
  ) {
    this.root = root;
    this.#tree = new FileTree(root);
    this.#store = this.openStore("guids", 3);
    this.#layout = new PackageLayout(root);
  }

  static async open(folders: ProjectFolders): Promise<AssetIndex> {
    const index = new AssetIndex(folders.root);
    await index.sync();
    index.#store.retain(index.#entries);
    return index;
  }

  /**
   * The index as it would be with these entries replaced or gone, such as at an older commit. It shares the other
   * entries, and so what was read from them. It watches nothing and keeps no cache on disk, so never `sync` it.
   */
  async withChanges(changes: TreeChanges, absentPackages: readonly string[]): Promise<AssetIndex> {
    const variant = new AssetIndex(this.root, { of: this, absentPackages });
    for (const [path, entry] of this.#entries) variant.#entries.set(path, entry);
    for (const [path, facts] of this.#metas) variant.#addMeta(path, facts);
    await variant.#apply(changes, this.#layout);
    return variant;
  }

  /** Afterwards, every write that had finished before the call is seen. */
  sync(): Promise<void> {
    // A refresh that is under way may have passed the caller's file, so callers share the one after it.
    this.#waiting ??= this.#running.then(() => {
      this.#waiting = undefined;
      return this.#refresh();
    });
    this.#running = this.#waiting.catch(() => {});
    return this.#waiting;
  }

  /** Stops watching, and writes the caches. */
  async close(): Promise<void> {
    this.#tree.close();
    await Promise.all([...this.#stores.values()].map((store) => store.flush()));
  }

  /** Opens another cache of what is read from files. It is written when the index closes. */
  openStore<Facts>(name: string, format: number): FactStore<Facts> {
    if (this.variant) return this.variant.of.openStore<Facts>(name, format).readOnly();
    const store = this.#stores.get(name) ?? new FactStore(this.root, name, format);
    this.#stores.set(name, store);
    // Each name has one kind of facts.
    return store as FactStore<Facts>;
  }

  /** Rises whenever an entry changes. */
  get version(): number {
    return this.#version;
  }

  /** The paths that were added, changed or removed after that version. Undefined when it is too long ago to tell. */
  changedSince(version: number | undefined): Set<string> | undefined {
    const first = this.#recentChanges.length - (this.#version - (version ?? 0));
    return version === undefined || first < 0 ? undefined : new Set(this.#recentChanges.slice(first).flat());
  }

  get absentPackages(): readonly string[] {
    return this.variant?.absentPackages ?? this.#layout.absent;
  }

  /** The manifest, the lock file and packages' own `package.json`, where they can't be read. */
  get packageProblems(): readonly FileProblem[] {
    return this.#layout.problems;
  }

  /** Folders and links that were not entered. */
  folderProblems(): FileProblem[] {
    return this.#tree.problems();
  }

  /** Files, folders and `.meta` files, in no order. */
  entries(): Iterable<Entry> {
    return this.#entries.values();
  }

  entryOf(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  /** What the `.meta` of this path says, whether or not the asset is there. */
  metaOf(path: string): MetaFacts | undefined {
    const exact = this.#metas.get(path);
    if (exact || !this.#entries.has(path)) return exact;
    const meta = this.#inAnyCase(`${path}.meta`);
    return meta && !this.#entries.has(withoutMeta(meta)) ? this.#metas.get(withoutMeta(meta)) : undefined;
  }

  /** The paths whose `.meta` has this GUID, whether or not the asset is there. More than one is a fault. */
  claimsOf(guid: string): readonly string[] {
    return this.#claims.get(guid) ?? [];
  }

  /** The asset that the `.meta` of this path describes. Windows and macOS pair them in any letter case. */
  assetOfMeta(path: string): string | undefined {
    if (this.#entries.has(path)) return path;
    const other = this.#inAnyCase(path);
    return other && !this.#metas.has(other) ? other : undefined;
  }

  pathOf(guid: string): string | undefined {
    for (const claim of this.claimsOf(guid)) {
      const path = this.assetOfMeta(claim);
      if (path) return path;
    }
    return undefined;
  }

  guidOf(path: string): string | undefined {
    return this.metaOf(path)?.guid;
  }

  fileOf(path: string): string | undefined {
    const entry = this.#entries.get(path);
    return entry?.isFolder ? undefined : entry?.file;
  }

  stampOf(path: string): string | undefined {
    return this.#entries.get(path)?.serial.toString();
  }

  paths(): readonly string[] {
    this.#sortedPaths ??= [...this.#entries.values()]
      .filter(({ path, isFolder }) => !isFolder && !isMeta(path))
      .map(({ path }) => path)
      .sort();
    return this.#sortedPaths;
  }

  /** Unity's path for a place on disk, given absolutely or from the project's folder. */
  pathOfFile(file: string): string | undefined {
    const absolute = resolve(this.root, file.replaceAll("\\", "/"));
    for (const mount of this.#layout.mounts) {
      const inside = relative(mount.folder, absolute);
      const path = inside === "" ? mount.path : `${mount.path}/${inside.replaceAll(sep, "/")}`;
      if (!isAbsolute(inside) && this.#entries.has(path)) return path;
    }
    return undefined;
  }

  resolve(reference: string, extensions?: readonly string[]): string {
    return resolveReference(this, reference, extensions);
  }

  #inAnyCase(path: string): string | undefined {
    this.#foldedPaths ??= new Map([...this.#entries.keys()].map((known) => [foldCase(known), known]));
    return this.#foldedPaths.get(foldCase(path));
  }

  async #refresh(): Promise<void> {
    let layout = this.#layout;
    const changes = await this.#tree.refresh(() => {
      if (!layout.isCurrent()) layout = new PackageLayout(this.root);
      return layout.mounts;
    });
    await this.#apply(changes, layout);
  }

  async #apply(changes: TreeChanges, layout: PackageLayout): Promise<void> {
    const metas = changes.size + this.#retries.size > 0 ? await this.#readMetas(changes) : [];
    // Nothing below awaits, so no reader sees half a change.
    this.#layout = layout;
    if (changes.size + metas.length === 0) return;
    if (this.#entries.size > 0) for (const path of changes.keys()) if (isMeta(path)) this.#dropMeta(withoutMeta(path));
    changes.forEach((entry, path) => {
      if (entry) this.#entries.set(path, entry);
      else this.#entries.delete(path);
    });
    for (const { path, facts } of metas) this.#addMeta(path, facts);
    this.#sortedPaths = undefined;
    this.#foldedPaths = undefined;
    if (this.#version++ > 0) this.#recentChanges.push([...changes.keys(), ...metas.map(({ path }) => `${path}.meta`)]);
    if (this.#recentChanges.length > versionsRemembered) this.#recentChanges.shift();
  }

  async #readMetas(changes: TreeChanges): Promise<{ path: string; facts: MetaFacts }[]> {
    const metas: { path: string; facts: MetaFacts }[] = [];
    const entries = [...this.#retries.values()].filter(({ path }) => !changes.has(path));
    this.#retries.clear();
    for (const entry of changes.values()) if (entry && !entry.isFolder && isMeta(entry.path)) entries.push(entry);
    const pacer = new Pacer();
    for (const entry of entries) {
      if (pacer.due) await pacer.rest();
      try {
        let facts = this.#store.get(entry);
        if (!facts) {
          facts = readMeta(entry);
          this.#store.set(entry, facts);
        }
        metas.push({ path: withoutMeta(entry.path), facts });
      } catch {
        this.#retries.set(entry.path, entry);
      }
    }
    return metas;
  }

  #dropMeta(path: string): void {
    const guid = this.#metas.get(path)?.guid;
    this.#metas.delete(path);
    if (!guid) return;
    const rest = this.claimsOf(guid).filter((claim) => claim !== path);
    if (rest.length > 0) this.#claims.set(guid, rest);
    else this.#claims.delete(guid);
  }

  #addMeta(path: string, facts: MetaFacts): void {
    this.#metas.set(path, facts);
    if (!facts.guid) return;
    const others = this.#claims.get(facts.guid);
    this.#claims.set(facts.guid, others ? [...others, path].sort() : [path]);
  }
}
