import { extensionOf } from "../../common/asset-path.ts";
import { formatOf, isModel } from "../asset-types.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { nestedKey, targetKey } from "../scene/parts.ts";
import { type SubAssets, subAssetsOf } from "../scene/sub-assets.ts";
import { contentsOf } from "./file-contents.ts";
import type { FileObjects } from "./object-collector.ts";

/** The fileIDs of a prefab and of a scene as a whole. No document has these ids. */
const wholeFileIds = ["100100000", "102900000"];
const depthLimit = 100;
const objectLimit = 200_000;

interface Keys {
  keys: ReadonlySet<bigint>;
  isComplete: boolean;
}

const unknown: Keys = { keys: new Set(), isComplete: false };
const tooMany: Keys = { ...unknown };

/** An object as one file knows it. `key` is its fileID there, as `targetKey` gives it. */
export interface Place {
  path: string;
  key: bigint;
}

/** Knows which objects a file has, those of its nested prefabs included, wherever files alone can tell. */
export class ObjectLookup {
  /** Prefabs that hold themselves, each with the chain that leads back to it. */
  readonly cycles = new Map<string, string[]>();
  readonly #objects = new Map<string, Keys>();
  readonly #imported = new Map<string, boolean>();
  readonly #chain: string[] = [];

  constructor(readonly index: AssetIndex) {}

  /** True only when it is certain. */
  lacks(path: string, fileId: string): boolean {
    if (formatOf(path) === "media") return !isModel(path) && this.#lacksImported(path, fileId, "exact");
    const objects = this.objectsOf(path);
    return objects !== undefined && !wholeFileIds.includes(fileId) && !objects.has(targetKey(fileId));
  }

  /** True if Unity's importer makes no such object of the model. A project's own import code still may. */
  modelLacks(path: string, fileId: string): boolean {
    return isModel(path) && this.#lacksImported(path, fileId, "predicted");
  }

  #lacksImported(path: string, fileId: string, needed: SubAssets["coverage"]): boolean {
    const key = `${path} ${fileId}`;
    if (!this.#imported.has(key)) {
      const assets = subAssetsOf(this.index, path);
      this.#imported.set(key, assets.coverage === needed && !assets.find(fileId));
    }
    return this.#imported.get(key) === true;
  }

  /** The object in this file, then in each prefab that it comes from. The last is where it is written, if that is known. */
  placesOf(path: string, fileId: string): Place[] {
    const places: Place[] = [];
    let place: Place | undefined = { path, key: targetKey(fileId) };
    for (; place && places.length < depthLimit; place = this.#sourceOf(place)) places.push(place);
    return places;
  }

  /** The GUID of the script of a MonoBehaviour, also of one in a nested prefab. */
  scriptOf(path: string, fileId: string): string | undefined {
    const written = this.savedIn(path)?.scripts.get(fileId);
    const origin = written ? undefined : this.placesOf(path, fileId).at(-1);
    const scripts = origin && this.savedIn(origin.path)?.scripts;
    // A key has lost the sign of its fileID.
    return written ?? (origin && (scripts?.get(`${origin.key}`) ?? scripts?.get(`${origin.key - 2n ** 63n}`)));
  }

  savedIn(path: string): FileObjects | undefined {
    const entry = this.index.entryOf(path);
    return entry && formatOf(path) === "serialized" ? contentsOf(entry).objects : undefined;
  }

  #sourceOf({ path, key }: Place): Place | undefined {
    // A scene's own objects need no search, and it names the others by their source.
    if (extensionOf(path) !== ".prefab") return undefined;
    for (const { fileId, source } of this.savedIn(path)?.instances ?? []) {
      const place = { path: this.index.pathOf(source) ?? "", key: nestedKey(fileId, key) };
      if (this.#collected(place.path).keys.has(place.key)) return place;
    }
    return undefined;
  }

  /** Undefined unless all of them are known. */
  objectsOf(path: string): ReadonlySet<bigint> | undefined {
    const { keys, isComplete } = this.#collected(path);
    return isComplete ? keys : undefined;
  }

  #collected(path: string): Keys {
    const known = this.#objects.get(path);
    if (known) return known;
    const loop = this.#chain.indexOf(path);
    if (loop >= 0) this.cycles.set(path, [...this.#chain.slice(loop), path]);
    if (loop >= 0 || this.#chain.length >= depthLimit) return unknown;
    this.#chain.push(path);
    const collected = this.#collect(path);
    this.#chain.pop();
    this.#objects.set(path, collected);
    return collected;
  }

  #collect(path: string): Keys {
    // The importers of these make objects that their files don't show.
    const isImported = [".vfx", ".spriteatlas", ".spriteatlasv2", ".unity"].includes(extensionOf(path));
    const objects = isImported ? undefined : this.savedIn(path);
    if (!objects) return unknown;
    const keys = new Set([...objects.fileIds].map(targetKey));
    let isComplete = true;
    let fits = true;
    for (const { fileId, source } of objects.instances) {
      const nested = this.#collected(this.index.pathOf(source) ?? "");
      // The loop goes on, since a later source may close a cycle.
      fits &&= nested !== tooMany && keys.size + nested.keys.size <= objectLimit;
      isComplete &&= nested.isComplete;
      if (fits) for (const key of nested.keys) keys.add(nestedKey(fileId, key));
    }
    return fits ? { keys, isComplete } : tooMany;
  }
}
