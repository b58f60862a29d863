import { foldCase, isMeta } from "../../../common/asset-path.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";

/** A file that differs from the disk. */
export interface UnsavedFile {
  bytes(): Buffer;
  /** Rises with each change. */
  stamp: number;
  /** For a new asset. */
  guid?: string;
}

/** The project as it will be once a session's files are written. */
export class SessionCatalog implements AssetCatalog {
  readonly root: string;
  readonly absentPackages: readonly string[];

  constructor(
    private readonly saved: AssetCatalog,
    private readonly unsaved: ReadonlyMap<string, UnsavedFile>,
    /** Keeps its stamps apart from those of another such catalog that lies below it. */
    private readonly stampName = "unsaved",
  ) {
    this.root = saved.root;
    this.absentPackages = saved.absentPackages;
  }

  pathOf(guid: string): string | undefined {
    return this.saved.pathOf(guid) ?? [...this.unsaved].find(([, file]) => file.guid === guid)?.[0];
  }

  guidOf(path: string): string | undefined {
    return this.unsaved.get(path)?.guid ?? this.saved.guidOf(path);
  }

  /** A new file has no place yet, and is read through `read`. */
  fileOf(path: string): string | undefined {
    return this.saved.fileOf(path) ?? (this.unsaved.has(path) ? `${this.root}/${path}` : undefined);
  }

  read(path: string): Buffer | undefined {
    return this.unsaved.get(path)?.bytes() ?? this.saved.read?.(path);
  }

  stampOf(path: string): string | undefined {
    const file = this.unsaved.get(path);
    return file ? `${this.stampName} ${file.stamp}` : this.saved.stampOf(path);
  }

  paths(): readonly string[] {
    const added = this.#added();
    return added.length > 0 ? [...this.saved.paths(), ...added].sort() : this.saved.paths();
  }

  resolve(reference: string, extensions?: readonly string[]): string {
    if (this.saved.fileOf(reference)) return this.saved.resolve(reference, extensions);
    const added = this.#added().find(
      (path) => foldCase(path) === foldCase(reference) || this.guidOf(path) === reference,
    );
    return added ?? this.saved.resolve(reference, extensions);
  }

  #added(): string[] {
    return [...this.unsaved.keys()].filter((path) => !isMeta(path) && !this.saved.fileOf(path));
  }
}
