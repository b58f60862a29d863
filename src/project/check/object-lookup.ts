import { extensionOf } from "../../common/asset-path.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { formatOf } from "../index/asset-types.ts";
import { nestedKey, targetKey } from "../scene/parts.ts";
import { contentsOf } from "./file-contents.ts";

/** The fileIDs of a prefab and of a scene as a whole. No document has these ids. */
const wholeFileIds = ["100100000", "102900000"];
const depthLimit = 100;
const objectLimit = 200_000;

/** Knows which objects a file has, those of its nested prefabs included, wherever files alone can tell. */
export class ObjectLookup {
  /** Prefabs that hold themselves, each with the chain that leads back to it. */
  readonly cycles = new Map<string, string[]>();
  readonly #objects = new Map<string, Set<bigint> | undefined>();
  readonly #chain: string[] = [];

  constructor(readonly index: AssetIndex) {}

  /** True only when it is certain. For example, no text file lists a model's objects. */
  lacks(path: string, fileId: string): boolean {
    const objects = this.objectsOf(path);
    return objects !== undefined && !wholeFileIds.includes(fileId) && !objects.has(targetKey(fileId));
  }

  objectsOf(path: string): Set<bigint> | undefined {
    if (this.#objects.has(path)) return this.#objects.get(path);
    const loop = this.#chain.indexOf(path);
    if (loop >= 0) this.cycles.set(path, [...this.#chain.slice(loop), path]);
    if (loop >= 0 || this.#chain.length >= depthLimit) return undefined;
    this.#chain.push(path);
    this.#objects.set(path, this.#collect(path));
    this.#chain.pop();
    return this.#objects.get(path);
  }

  #collect(path: string): Set<bigint> | undefined {
    const entry = this.index.entryOf(path);
    // The importers of these make objects that their files don't show.
    const isImported = [".vfx", ".spriteatlas", ".spriteatlasv2", ".unity"].includes(extensionOf(path));
    if (!entry || entry.isFolder || isImported || formatOf(path) !== "serialized") return undefined;
    const { objects } = contentsOf(entry);
    if (!objects) return undefined;
    let all: Set<bigint> | undefined = new Set([...objects.fileIds].map(targetKey));
    for (const { fileId, source } of objects.instances) {
      // Goes on after an unknown source, since a later one may close a cycle.
      const nested = this.objectsOf(this.index.pathOf(source) ?? "");
      if (!all || !nested || all.size + nested.size > objectLimit) all = undefined;
      else for (const id of nested) all.add(nestedKey(fileId, id));
    }
    return all;
  }
}
