import { extensionOf, isMeta, isWithin } from "../common/asset-path.ts";
import { randomBytes } from "../common/hashes.ts";
import { CannotPreview } from "../engine/command.ts";
import { decodeLines } from "../formats/yaml/index.ts";
import type { AssetCatalog } from "../project/asset-catalog.ts";
import { unityPathOf } from "../project/files/confine.ts";
import { guidInMetaText } from "../project/index/meta-file.ts";
import type { TypeCatalog } from "../scene/type-catalog.ts";
import type { ProjectContext } from "./context.ts";
import { SessionCatalog, type UnsavedFile } from "./files/edit/session-catalog.ts";

/** What the earlier steps of a dry run would have done, so that the later ones can be previewed on top of it. */
export class PlannedChanges {
  /** What open_scene would have chosen with no Editor. */
  chosenScenes: readonly string[] | undefined;
  /** A step would change which scenes or prefab the Editor has open, or its play mode. */
  changesWhatIsOpen = false;
  /** The last step's EditSession, if nothing was written after it. Going on with it spares parsing its files again. */
  session: object | undefined;
  /** By Unity's paths. */
  readonly #files = new Map<string, UnsavedFile>();
  readonly #folders = new Set<string>();
  readonly #unknown = new Set<string>();
  #writeCount = 0;
  #catalog: AssetCatalog | undefined;
  #types: Promise<TypeCatalog> | undefined;

  private constructor(private readonly root: string) {}

  /** Undefined outside a dry run. */
  static of({ dryRun, folders }: ProjectContext): PlannedChanges | undefined {
    const known = dryRun?.memory.get(PlannedChanges);
    if (dryRun === undefined || known instanceof PlannedChanges) return known as PlannedChanges | undefined;
    const planned = new PlannedChanges(folders.root);
    dryRun.memory.set(PlannedChanges, planned);
    return planned;
  }

  get written(): string[] {
    return [...this.#files.keys()].filter((path) => !isMeta(path));
  }

  /** What an earlier step would have written there, if one would. */
  bytesAt(path: string): Buffer | undefined {
    this.checkKnown(path);
    return this.#files.get(unityPathOf(this.root, path))?.bytes();
  }

  checkKnown(path: string): void {
    const own = unityPathOf(this.root, path);
    const changed = [...this.#unknown].find((unknown) => isWithin(own, unknown));
    if (changed !== undefined) throw new CannotPreview(`An earlier step changes ${changed}.`);
  }

  /** Those of these folders that no earlier step would have made. */
  stillMissing(folders: readonly string[]): string[] {
    return folders.filter((folder) => !this.#folders.has(folder));
  }

  addFolders(folders: readonly string[]): void {
    for (const folder of folders) this.#folders.add(folder);
  }

  addWrites(writes: readonly { path: string; before: Buffer | null; after: Buffer | null }[]): void {
    for (const { path: real, before, after } of writes) {
      const path = unityPathOf(this.root, real);
      if (after === null) {
        this.addUnknown([path]);
        continue;
      }
      // An Editor gives a new file its GUID when it imports it, so here any will do.
      const meta = writes.find((write) => write.path === `${real}.meta`)?.after;
      const newGuid = (): string | undefined =>
        meta ? guidInMetaText(decodeLines(meta)) : randomBytes(16).toString("hex");
      const guid = before === null && !isMeta(path) ? newGuid() : this.#files.get(path)?.guid;
      this.#files.set(path, { bytes: () => after, stamp: ++this.#writeCount, guid });
      if (extensionOf(path) === ".cs") this.#types = undefined;
    }
    this.session = undefined;
  }

  /** These files or folders would change in a way that is not followed here, as by a move or by the Editor. */
  addUnknown(paths: readonly string[]): void {
    for (const path of paths) this.#unknown.add(unityPathOf(this.root, path));
  }

  async catalog(context: ProjectContext): Promise<AssetCatalog> {
    if (this.#files.size === 0) return context.assets();
    this.#catalog ??= new SessionCatalog(await context.assets(), this.#files, "planned");
    return this.#catalog;
  }

  types(context: ProjectContext): Promise<TypeCatalog> {
    this.#types ??= this.#loadTypes(context);
    return this.#types;
  }

  async #loadTypes(context: ProjectContext): Promise<TypeCatalog> {
    const scripts = [...this.#files].filter(([path]) => extensionOf(path) === ".cs");
    if (scripts.length === 0) return context.types();
    const { ScriptIndex } = await import("../project/scripts/script-index.ts");
    const index = await ScriptIndex.of(await context.assets(), context.signal);
    return index.typesWith(await this.catalog(context), new Map(scripts.map(([path, file]) => [path, file.bytes()])));
  }
}

/** The folders that a previewed change would make, less those that an earlier step would have made. */
export function folderLines(context: ProjectContext, folders: readonly string[]): string[] {
  const planned = PlannedChanges.of(context);
  const missing = planned?.stillMissing(folders) ?? folders;
  planned?.addFolders(missing);
  return missing.map((folder) => `Create the folder ${folder}`);
}
