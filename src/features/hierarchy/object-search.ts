import { foldCase } from "../../common/asset-path.ts";
import { filterByRegex } from "../../common/guarded-regex.ts";
import { ListVersion } from "../../common/paging.ts";
import { detached } from "../../formats/yaml/nodes.ts";
import { layerNumber } from "../../scene/layers.ts";
import { Ancestry, objectsAtPath } from "../../scene/locate-object.ts";
import type { SceneListing, SceneObject } from "../../scene/scene-listing.ts";
import type { TypeCatalog } from "../../scene/type-catalog.ts";
import { type ComponentClass, ComponentClasses } from "./component-classes.ts";
import { ComponentFilter } from "./component-filter.ts";
import { componentLimit, type Described } from "./lines.ts";
import type { ReadObject } from "./part-readers.ts";
import { type Candidate, PropertyFilter, type PropertyValue } from "./property-filter.ts";

export interface ObjectFilter {
  name?: string;
  match: "contains" | "exact" | "regex" | "path";
  components?: string[];
  tag?: string;
  layer?: string;
  active?: boolean;
  selected?: boolean;
  /** Conditions such as `mass>1`. */
  where?: string[];
  /** Paths of the properties to return. */
  properties?: string[];
}

export interface FoundObject extends Described {
  path: string;
  scene: string;
  /** It and all its parents are switched on. */
  active: boolean;
  tag: string;
  /** Its name, or its number if it has none. */
  layer: string;
  /** Those that were asked for or filtered by, under their paths as they were typed. */
  properties?: Record<string, PropertyValue>;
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

/** An object that passed every filter that needs no property. */
interface Passed {
  object: SceneObject;
  index: number;
  /** The index of the outermost parent that is switched off. */
  offAbove: number | undefined;
  classes: readonly ComponentClass[];
  preferred: readonly number[];
}

const regexMemoryLimit = 200_000;
/** This many objects are read at once, so that the Editor answers for all of them in one of its updates. */
const batchSize = 8;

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
  readonly #classes: ComponentClasses;
  readonly #components: ComponentFilter;
  readonly #properties: PropertyFilter | undefined;

  constructor(
    private readonly filter: ObjectFilter,
    private readonly page: { offset: number; count: number },
    private readonly layers: readonly string[],
    types: TypeCatalog | undefined,
  ) {
    const { components = [], where = [], properties = [] } = filter;
    this.#classes = new ComponentClasses(types);
    this.#components = new ComponentFilter(components, types);
    this.#properties = where.length + properties.length > 0 ? new PropertyFilter(where, properties) : undefined;
    this.#layer = filter.layer === undefined ? undefined : layerNumber(filter.layer, layers);
    // A bad pattern is refused even when there is nothing to search.
    if (filter.name !== undefined && filter.match === "regex") filterByRegex(filter.name, [], String);
  }

  async add(scene: SceneListing, readObject: ReadObject): Promise<void> {
    const result = this.#result;
    const properties = this.#properties;
    if (result.searched++ < 5) result.scenes.push(scene.path || scene.name);
    const ancestry = new Ancestry(scene);
    const passed = this.#passing(scene);
    for (let start = 0; start < passed.length; start += batchSize) {
      const batch = passed.slice(start, start + batchSize);
      const mayReachPage =
        result.totalMatches + batch.length > this.page.offset && result.objects.length < this.page.count;
      const needsReading = properties && (properties.filters || mayReachPage);
      const readers = needsReading ? await Promise.all(batch.map(({ object }) => readObject(object))) : [];
      for (const [at, item] of batch.entries()) {
        const read = readers[at];
        const candidate: Candidate | undefined = read && { ...item, read };
        if (candidate && !properties?.passes(candidate)) continue;
        this.#version.add(item.object.id);
        if (result.totalMatches++ < this.page.offset || result.objects.length >= this.page.count) continue;
        result.objects.push({
          ...this.#found(scene, ancestry, item),
          properties: candidate && properties?.values(candidate),
        });
      }
    }
  }

  finish(warnings: string[]): SearchResult {
    const own = [...this.#components.warnings(this.#result.totalMatches), ...(this.#properties?.warnings() ?? [])];
    return { ...this.#result, version: this.#version.toString(), warnings: [...own, ...warnings] };
  }

  #passing(scene: SceneListing): Passed[] {
    const { tag, active, selected } = this.filter;
    const needsClasses = this.#components.wanted.length > 0 || this.#properties !== undefined;
    const isNamed = this.#nameTest(scene);
    const firstOffAtDepth: (number | undefined)[] = [];
    const passed: Passed[] = [];
    for (const [index, object] of scene.objects.entries()) {
      const offAbove = firstOffAtDepth[object.depth - 1];
      const isActive = object.active && offAbove === undefined;
      firstOffAtDepth[object.depth] = isActive ? undefined : (offAbove ?? index);
      if (object.unreadable) this.#result.unsearched++;
      if (active !== undefined && isActive !== active) continue;
      if (selected && !object.selected) continue;
      if (tag !== undefined && foldCase(object.tag) !== foldCase(tag)) continue;
      if (this.#layer !== undefined && object.layer !== this.#layer) continue;
      if (!isNamed(object, index)) continue;
      const classes = needsClasses ? this.#classes.of(object) : [];
      const preferred = this.#components.match(classes);
      if (preferred) passed.push({ object, index, offAbove, classes, preferred });
    }
    return passed;
  }

  #found(scene: SceneListing, ancestry: Ancestry, { object, index, offAbove, preferred }: Passed): FoundObject {
    const components = object.components.map(detached);
    const mayBeCut = preferred.some((at) => at >= componentLimit);
    return {
      id: object.id,
      name: detached(object.name),
      path: detached(ancestry.pathOf(index)),
      scene: scene.path || scene.name,
      active: object.active && offAbove === undefined,
      inactiveParent: offAbove === undefined ? undefined : detached(ancestry.pathOf(offAbove)),
      tag: detached(object.tag),
      layer: this.layers[object.layer] || String(object.layer),
      components,
      matched: mayBeCut ? components.filter((_, at) => preferred.includes(at)) : undefined,
      prefab: object.prefab,
      unreadable: object.unreadable,
    };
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
}
