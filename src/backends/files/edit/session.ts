import { extensionOf } from "../../../common/asset-path.ts";
import { ScenewardError } from "../../../common/errors.ts";
import { EditableFile } from "../../../formats/yaml/editable-file.ts";
import type { WriteStyle } from "../../../formats/yaml/emit.ts";
import { readWhole, startsAsBinary, type UnityFile, unlessUnreadable } from "../../../formats/yaml/index.ts";
import { newFileId } from "../../../formats/yaml/new-ids.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { isModel } from "../../../project/asset-types.ts";
import type { ExpandedFile } from "../../../project/scene/expanded-file.ts";
import { expandGiven, loadExpanded } from "../../../project/scene/loader.ts";
import { readAsset } from "../../../project/scene/read-asset.ts";
import { filesByIdPrefix } from "../../../project/scene/scope.ts";
import { defaultScenes, layerNames } from "../../../project/scene/settings.ts";
import { prefixOfId } from "../../../scene/object-id.ts";
import { Refusal } from "../../../scene/refusals.ts";
import type { TypeCatalog } from "../../../scene/type-catalog.ts";
import type { FileWrite } from "../file-writes.ts";
import { checkEdited } from "./check.ts";
import { tagManagerPath, tagsIn, UnityVersion, writeStyleOf } from "./project-settings.ts";
import { SessionCatalog, type UnsavedFile } from "./session-catalog.ts";

interface OpenFile {
  /** What it held when it was read or last handed out by `writes`, or null for a new file. */
  before: Buffer | null;
  /** What it holds, apart from the changes in `yaml`. */
  bytes: Buffer;
  yaml?: EditableFile;
  /** With the session's count of changes at which it was last known to be right. */
  view?: { file: ExpandedFile; changeCount: number };
  /** Its objects may have changed, and not only their values. */
  isRearranged?: boolean;
}

/**
 * The files that a run of edits works on, in memory. Each edit sees what the earlier ones did, each file is parsed
 * about once, and nothing is written until `writes` is handed to `prepareFileWrites`. Paths are Unity's.
 */
export class EditSession {
  readonly version: UnityVersion;
  readonly style: WriteStyle;
  /** In a dry run, what open_scene would have chosen. In a read, what a busy Editor has open. */
  chosenScenes: readonly string[] | undefined;
  readonly #files = new Map<string, OpenFile>();
  readonly #unsaved = new Map<string, UnsavedFile>();
  readonly #overlay: SessionCatalog;
  /** Changed since `writes` was last called. */
  readonly #pending = new Set<string>();
  /** How to take back the running edit, by the paths that it has changed. */
  #takeBack = new Map<string, () => void>();
  /** The scenes and prefabs, by the letters that their ids begin with. */
  #byIdPrefix: Map<string, string[]> | undefined;
  #types: Promise<TypeCatalog> | undefined;
  #changeCount = 0;
  #keepsViews = false;

  constructor(
    private readonly saved: AssetCatalog,
    private readonly loadTypes: () => Promise<TypeCatalog>,
    /** The files on disk that refer to an asset. A session that only reads needs none. */
    private readonly savedUsersOf: (path: string) => Promise<string[]> = async () => [],
  ) {
    this.version = new UnityVersion(saved.root);
    this.style = writeStyleOf(saved.root, this.version);
    this.#overlay = new SessionCatalog(saved, this.#unsaved);
  }

  /** The project with this session's changes. Until there is one, it is the index, whose caches are warm. */
  get catalog(): AssetCatalog {
    return this.#unsaved.size > 0 ? this.#overlay : this.saved;
  }

  /** Loaded once, since each load first looks for changes on disk. */
  types(): Promise<TypeCatalog> {
    this.#types ??= this.loadTypes();
    return this.#types;
  }

  /** A scene, prefab or asset to change. Its documents are always as they are now. */
  file(path: string): EditableFile {
    if (isModel(path)) throw new Refusal("INVALID_ARGUMENT", "PREFAB_IMMUTABLE", { prefab: path });
    const open = this.#open(path);
    open.yaml ??= new EditableFile(path, open.bytes, this.style, () => this.#willChange(path, open));
    return open.yaml;
  }

  /**
   * The file's objects, with its instances expanded. After a change it is built again, so parts from before belong to
   * an older view: `view.find(fileId)` gives the new ones. Read a part's values from `file`, not from its `document`.
   */
  view(path: string): ExpandedFile {
    const open = this.#open(path);
    const { view } = open;
    const isCurrent = view && (view.changeCount === this.#changeCount || view.file.instances.size === 0);
    if (isCurrent) return view.file;
    // A model or a binary file can be looked into, though not changed.
    const isText = open.yaml !== undefined || !(isModel(path) || startsAsBinary(open.bytes));
    const file = isText ? expandGiven(this.catalog, this.file(path).read()) : loadExpanded(this.catalog, path);
    open.view = { file, changeCount: this.#changeCount };
    return open.view.file;
  }

  /** Runs changes after which the caller keeps the file's view right itself, which spares building it again. */
  keepingView<Result>(change: () => Result): Result {
    const outer = this.#keepsViews;
    this.#keepsViews = true;
    try {
      return change();
    } finally {
      this.#keepsViews = outer;
    }
  }

  /** Of any file, such as a `.meta`. */
  bytesOf(path: string): Buffer {
    const { yaml, bytes } = this.#open(path);
    return yaml?.toBytes() ?? bytes;
  }

  /** Replaces a file as a whole, or makes one. A new asset needs its `guid`, and a `.meta` written beside it. */
  write(path: string, bytes: Buffer, guid?: string): void {
    const isNew = !this.#files.has(path) && !this.saved.fileOf(path);
    const old = isNew ? undefined : this.#open(path);
    this.#willChange(path, old);
    this.#files.set(path, { before: old?.before ?? null, bytes });
    const unsaved = this.#unsaved.get(path);
    if (unsaved && guid) unsaved.guid = guid;
    if (isNew) this.#byIdPrefix = undefined;
  }

  /** For a new document. In a scene, a component's follows its `neighbour`, the GameObject's. Add each before the next. */
  newFileId(path: string, neighbour?: string): string {
    const file = this.file(path);
    const isTaken = (fileId: string): boolean => Boolean(file.document(fileId) ?? file.original.document(fileId));
    return newFileId(extensionOf(path) === ".unity", isTaken, neighbour);
  }

  /** The scenes that an edit means when it names none. The first is the active one. */
  openScenes(): readonly string[] {
    return this.chosenScenes ?? defaultScenes(this.catalog);
  }

  /** The scenes and prefabs that may hold the object with this id. */
  filesWithPrefix(id: string): readonly string[] {
    this.#byIdPrefix ??= filesByIdPrefix(this.catalog);
    return this.#byIdPrefix.get(prefixOfId(id)) ?? [];
  }

  /** The files that may refer to an asset: those that do on disk, and all that this session has changed. */
  async usersOf(path: string): Promise<string[]> {
    return [...new Set([...(await this.savedUsersOf(path)), ...this.#unsaved.keys()])];
  }

  tags(): string[] {
    return tagsIn(this.#tagManager());
  }

  layers(): string[] {
    return layerNames(this.catalog, this.#tagManager());
  }

  /** Runs one edit. If it throws, the files are as they were before it. */
  async allOrNothing<Result>(edit: () => Promise<Result>): Promise<Result> {
    this.#takeBack = new Map();
    try {
      return await edit();
    } catch (error) {
      for (const takeBack of this.#takeBack.values()) takeBack();
      this.#changeCount++;
      this.#byIdPrefix = undefined;
      throw error;
    }
  }

  /** The paths that the running edit has changed so far. */
  get touched(): string[] {
    return [...this.#takeBack.keys()];
  }

  /** The files that have changed since the last call. Each is read back from its new bytes and checked. */
  writes(): FileWrite[] {
    const paths = [...this.#pending];
    this.#pending.clear();
    return paths.map((path) => {
      const open = this.#open(path);
      const { before, yaml, isRearranged } = open;
      const after = this.bytesOf(path);
      if (yaml) checkEdited(yaml, after, isRearranged ? this.catalog : undefined);
      open.before = after;
      return { path, before, after };
    });
  }

  #tagManager(): UnityFile | undefined {
    const { catalog } = this;
    return catalog.fileOf(tagManagerPath) ? unlessUnreadable(() => readAsset(catalog, tagManagerPath).yaml) : undefined;
  }

  #open(path: string): OpenFile {
    const known = this.#files.get(path);
    if (known) return known;
    const file = this.saved.fileOf(path);
    if (!file) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is not a file in the project.`);
    const bytes = Buffer.from(this.saved.read?.(path) ?? readWhole(path, file));
    const open = { before: bytes, bytes };
    this.#files.set(path, open);
    return open;
  }

  #willChange(path: string, open: OpenFile | undefined): void {
    if (!this.#takeBack.has(path)) this.#takeBack.set(path, this.#restorerOf(path, open));
    const wasCurrent = open?.view?.changeCount === this.#changeCount;
    this.#changeCount++;
    this.#pending.add(path);
    this.#unsaved.set(path, { ...this.#unsaved.get(path), bytes: () => this.bytesOf(path), stamp: this.#changeCount });
    if (!open) return;
    if (!this.#keepsViews) Object.assign(open, { view: undefined, isRearranged: true });
    else if (open.view && wasCurrent) open.view.changeCount = this.#changeCount;
  }

  #restorerOf(path: string, open: OpenFile | undefined): () => void {
    const restoreYaml = open?.yaml?.checkpoint();
    const [unsaved, wasPending] = [this.#unsaved.get(path), this.#pending.has(path)];
    return () => {
      restoreYaml?.();
      if (open) this.#files.set(path, Object.assign(open, { view: undefined }));
      else this.#files.delete(path);
      if (unsaved) this.#unsaved.set(path, unsaved);
      else this.#unsaved.delete(path);
      if (!wasPending) this.#pending.delete(path);
    };
  }
}
