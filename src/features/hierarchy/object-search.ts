import { foldCase } from "../../common/asset-path.ts";
import { filterByRegex } from "../../common/guarded-regex.ts";
import { nearestNames } from "../../common/nearest-name.ts";
import { ListVersion } from "../../common/paging.ts";
import { showName } from "../../common/show-name.ts";
import { detached } from "../../formats/yaml/nodes.ts";
import { isOfType } from "../../scene/inspection.ts";
import { layerNumber } from "../../scene/layers.ts";
import { Ancestry, objectsAtPath } from "../../scene/locate-object.ts";
import type { SceneListing, SceneObject } from "../../scene/scene-listing.ts";
import type { Described } from "./lines.ts";

export interface ObjectFilter {
  name?: string;
  match: "contains" | "exact" | "regex" | "path";
  components?: string[];
  tag?: string;
  layer?: string;
  active?: boolean;
  selected?: boolean;
}

export interface FoundObject extends Described {
  path: string;
  scene: string;
  /** It and all its parents are switched on. */
  active: boolean;
  tag: string;
  /** Its name, or its number if it has none. */
  layer: string;
}

export interface SearchResult {
  totalMatches: number;
  /** Those from `offset` on, at most `count`. */
  objects: FoundObject[];
  version: string;
  /** How many scenes and prefabs were searched, and the first few. */
  searched: number;
  scenes: string[];
  /** Stand-ins for models and absent prefabs, inside which nothing could be searched. */
  unsearched: number;
  warnings: string[];
}

const regexMemoryLimit = 200_000;

/** Filters listings one by one, and keeps only one page of what matches. */
export class ObjectSearch {
  readonly #result: SearchResult = {
    totalMatches: 0,
    objects: [],
    version: "",
    searched: 0,
    scenes: [],
    unsearched: 0,
    warnings: [],
  };
  readonly #version = new ListVersion();
  readonly #layer: number | undefined;
  readonly #regexVerdicts = new Map<string, boolean>();
  readonly #typesSeen = new Set<string>();

  constructor(
    private readonly filter: ObjectFilter,
    private readonly page: { offset: number; count: number },
    private readonly layers: readonly string[],
  ) {
    this.#layer = filter.layer === undefined ? undefined : layerNumber(filter.layer, layers);
    // A bad pattern is refused even when there is nothing to search.
    if (filter.name !== undefined && filter.match === "regex") filterByRegex(filter.name, [], String);
  }

  add(scene: SceneListing): void {
    const result = this.#result;
    const { tag, active, selected } = this.filter;
    const sceneName = scene.path || scene.name;
    if (result.searched++ < 5) result.scenes.push(sceneName);
    const ancestry = new Ancestry(scene);
    const isNamed = this.#nameTest(scene);
    const firstOffAtDepth: (number | undefined)[] = [];
    for (const [index, object] of scene.objects.entries()) {
      const offAbove = firstOffAtDepth[object.depth - 1];
      const isActive = object.active && offAbove === undefined;
      firstOffAtDepth[object.depth] = isActive ? undefined : (offAbove ?? index);
      if (object.unreadable) result.unsearched++;
      if (active !== undefined && isActive !== active) continue;
      if (selected && !object.selected) continue;
      if (tag !== undefined && foldCase(object.tag) !== foldCase(tag)) continue;
      if (this.#layer !== undefined && object.layer !== this.#layer) continue;
      if (!isNamed(object, index) || !this.#hasComponents(object)) continue;
      this.#version.add(object.id);
      if (result.totalMatches++ < this.page.offset || result.objects.length >= this.page.count) continue;
      result.objects.push({
        id: object.id,
        name: detached(object.name),
        path: detached(ancestry.pathOf(index)),
        scene: sceneName,
        active: isActive,
        inactiveParent: offAbove === undefined ? undefined : detached(ancestry.pathOf(offAbove)),
        tag: detached(object.tag),
        layer: this.layers[object.layer] || String(object.layer),
        components: object.components.map(detached),
        prefab: object.prefab,
        unreadable: object.unreadable,
      });
    }
  }

  finish(warnings: string[]): SearchResult {
    const hints = (this.#result.totalMatches > 0 ? [] : (this.filter.components ?? [])).flatMap((wanted) => {
      const seen = [...this.#typesSeen];
      const near = seen.some((type) => isOfType(type, wanted)) ? [] : nearestNames(wanted, seen, 5);
      return near.length > 0
        ? `None has ${showName(wanted)}. Near it: ${near.map((n) => showName(n)).join(", ")}.`
        : [];
    });
    return { ...this.#result, version: this.#version.toString(), warnings: [...hints, ...warnings] };
  }

  #nameTest(scene: SceneListing): (object: SceneObject, index: number) => boolean {
    const { name, match } = this.filter;
    if (name === undefined) return () => true;
    if (match === "path") {
      const indexes = new Set(objectsAtPath([scene], name).map(({ index }) => index));
      return (_, index) => indexes.has(index);
    }
    if (match === "exact") return (object) => object.name === name;
    if (match === "contains") {
      const part = foldCase(name);
      return (object) => foldCase(object.name).includes(part);
    }
    // Each guarded run has a fixed cost, and most names come again in other files.
    const verdicts = this.#regexVerdicts;
    if (verdicts.size > regexMemoryLimit) verdicts.clear();
    const fresh = [...new Set(scene.objects.map((object) => object.name))].filter((other) => !verdicts.has(other));
    const matching = new Set(fresh.length > 0 ? filterByRegex(name, fresh, String) : []);
    for (const other of fresh) verdicts.set(detached(other), matching.has(other));
    return (object) => verdicts.get(object.name) === true;
  }

  #hasComponents(object: SceneObject): boolean {
    const wanted = this.filter.components;
    if (!wanted?.length) return true;
    const types = object.components;
    for (const type of types) if (!this.#typesSeen.has(type)) this.#typesSeen.add(detached(type));
    return wanted.every((one) => types.some((type) => isOfType(type, one)));
  }
}
