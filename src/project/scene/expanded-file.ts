import { stemOf } from "../../common/asset-path.ts";
import type { UnityFile } from "../../formats/yaml/index.ts";
import type { SceneListing } from "../../scene/scene-listing.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { type GameObject, type Instance, type Part, type PartFile, targetKey } from "./parts.ts";

const warningLimit = 50;

/** A scene or prefab with its prefab instances expanded. Nothing changes it once `expand` has returned it. */
export class ExpandedFile implements SceneListing, PartFile {
  readonly dirty = false;
  readonly objects: GameObject[] = [];
  readonly warnings: string[] = [];
  /** The number of GameObjects and components. */
  partCount = 0;
  readonly instances = new Map<string, Instance>();
  /** By the fileIDs of this file's documents, stripped ones included. */
  readonly written = new Map<string, Part>();
  /** For a stripped document that names an object which files don't show: the object that is shown in its place. */
  readonly hosts = new Map<string, GameObject>();
  /** How many prefabs deep its longest chain of sources is. */
  height = 0;
  /** It is a model or holds an instance of one, so Unity may give it objects that are not shown here. */
  hasModel: boolean;
  #copies: Map<bigint, Part> | undefined;

  constructor(
    readonly catalog: AssetCatalog,
    readonly guid: string,
    readonly yaml: UnityFile,
    /** For a model: further fileIDs by which files name its objects. */
    private readonly aliases?: ReadonlyMap<string, string>,
  ) {
    this.hasModel = yaml.source.origin === "model";
  }

  get path(): string {
    return this.yaml.source.path;
  }

  get name(): string {
    return stemOf(this.path);
  }

  /** Also finds a part of a nested instance, which needs no document to be named. */
  find(fileId: string): Part | undefined {
    const written = this.written.get(fileId) ?? this.written.get(this.aliases?.get(fileId) ?? "");
    if (written || this.instances.size === 0) return written;
    if (!this.#copies) {
      this.#copies = new Map();
      for (const object of this.objects) {
        if (object.instance) for (const part of [object, ...object.attached]) this.#copies.set(part.key, part);
      }
    }
    return this.#copies.get(targetKey(fileId));
  }

  /** The GameObject that a document of this file is, belongs to, or is the prefab instance of. */
  objectOf(fileId: string): GameObject | undefined {
    return this.written.get(fileId)?.owner ?? this.hosts.get(fileId) ?? this.instances.get(fileId)?.root;
  }

  warn(offset: number, reason: string): void {
    if (this.warnings.length < warningLimit) this.note(`${this.path}:${this.yaml.source.lineAt(offset)}: ${reason}`);
  }

  /** `warning` names its own file and line. */
  note(warning: string): void {
    if (this.warnings.length < warningLimit && !this.warnings.includes(warning)) this.warnings.push(warning);
  }
}
