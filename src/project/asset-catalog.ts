/** The project's assets by GUID. Paths are as Unity writes them: `Assets/…`, `Packages/<name>/…`, `ProjectSettings/…`. */
export interface AssetCatalog {
  readonly root: string;
  /** Packages that the manifest or its lock file names but that are not on disk, built-in modules aside. */
  readonly absentPackages: readonly string[];
  pathOf(guid: string): string | undefined;
  guidOf(path: string): string | undefined;
  /** The absolute file behind a path, if that file exists. */
  fileOf(path: string): string | undefined;
  /** In a catalog of another revision: the bytes of a file that was not as it is on disk. They go before `fileOf`. */
  read?(path: string): Buffer | undefined;
  /** A value that changes whenever the file does, for callers that cache what they read from it. */
  stampOf(path: string): string | undefined;
  /** Every file but the `.meta` files, sorted. */
  paths(): readonly string[];
  /**
   * The path of what a user typed: a GUID, a path with either kind of slash, an absolute path, or a file's name with
   * or without its extension. Throws ASSET_NOT_FOUND with near names, or AMBIGUOUS with the candidates.
   */
  resolve(reference: string, extensions?: readonly string[]): string;
}

/** Whether the project has this package, on disk or not yet. */
export function hasPackage(catalog: AssetCatalog, name: string): boolean {
  return catalog.absentPackages.includes(name) || catalog.fileOf(`Packages/${name}/package.json`) !== undefined;
}
