import { diffArrays } from "diff";
import { plural } from "../../common/text-budget.ts";
import { isSameReference, referenceOf, type YamlList, type YamlMap, type YamlNode } from "../../formats/yaml/index.ts";
import type { Detail, ValueChange } from "./changes.ts";
import type { ReferenceNames, ShownValue } from "./side.ts";
import { canonicalText, colorOf, showValue, valueChange } from "./values.ts";

export interface FieldChange extends ValueChange {
  /** For a list whose length changed: the elements that differ. */
  explain?(): Detail[];
}

/** A key that only one version of a map has. */
export interface LoneField {
  key: string;
  /** The path of its map. */
  parent: string;
  value: YamlNode;
}

export interface FieldRules {
  before: ReferenceNames;
  after: ReferenceNames;
  /** True for a field that the caller compares itself, or leaves out. */
  handles?(property: string, old: YamlNode | undefined, fresh: YamlNode | undefined): boolean;
  /** True for a field that the caller counts instead of listing. */
  folds?(field: LoneField): boolean;
}

/** Beyond this many inserted and removed elements, two lists are compared by position. */
const mostListEdits = 1000;

const materialTable = /^m_SavedProperties\.m_\w+$/;

/** The values that differ between two versions of a map, each by its serialized path. */
export function compareFields(old: YamlMap, fresh: YamlMap, rules: FieldRules): FieldChange[] {
  const comparison = new FieldComparison(rules);
  comparison.compare(old, fresh, "");
  return comparison.changes;
}

class FieldComparison {
  readonly changes: FieldChange[] = [];

  constructor(private readonly rules: FieldRules) {}

  compare(old: YamlNode | undefined, fresh: YamlNode | undefined, path: string): void {
    if (old?.kind === "scalar" && fresh?.kind === "scalar") {
      if (old.text !== fresh.text) this.#add(old, fresh, path);
    } else if (referenceOf(old) || referenceOf(fresh)) {
      if (!isSameReference(referenceOf(old), referenceOf(fresh))) this.#add(old, fresh, path);
    } else if (old?.kind === "map" && fresh?.kind === "map") this.#compareMaps(old, fresh, path);
    else if (old?.kind === "list" && fresh?.kind === "list") this.#compareLists(old, fresh, path);
    else if (!isEmpty(old) || !isEmpty(fresh)) this.#add(old, fresh, path);
  }

  #add(old: YamlNode | undefined, fresh: YamlNode | undefined, path: string): void {
    const { before, after } = this.rules;
    this.changes.push(valueChange(path, old && showValue(old, before), fresh && showValue(fresh, after)));
  }

  #compareMaps(old: YamlMap, fresh: YamlMap, path: string): void {
    const first = this.changes.length;
    for (const [key, a, b] of pairByKey(old.entries, fresh.entries, ({ key }) => key)) {
      const property = path ? `${path}.${key}` : key;
      if (this.rules.handles?.(property, a?.value, b?.value)) continue;
      const lone = a && b ? undefined : (a ?? b);
      // Only a dictionary is ever empty, and its keys are data.
      const isField = old.entries.length > 0 && fresh.entries.length > 0;
      if (lone && isField && this.rules.folds?.({ key, parent: path, value: lone.value })) continue;
      this.compare(a?.value, b?.value, property);
    }
    if (this.changes.length === first) return;
    const [oldColor, newColor] = [colorOf(old), colorOf(fresh)];
    if (oldColor && newColor)
      for (const change of this.changes.slice(first)) Object.assign(change, { oldColor, newColor });
  }

  #compareLists(old: YamlList, fresh: YamlList, path: string): void {
    if (materialTable.test(path) && [...old.items, ...fresh.items].every(isNamedEntry)) {
      this.#compareByName(old, fresh, path);
    } else if (old.items.length === fresh.items.length) {
      for (const [index, item] of fresh.items.entries()) this.compare(old.items[index], item, elementPath(path, index));
    } else {
      const size = ({ items }: YamlList): ShownValue => ({ text: plural(items.length, "item") });
      const explain = (): Detail[] => this.#elementChanges(old, fresh, path);
      this.changes.push({ ...valueChange(path, size(old), size(fresh)), explain });
    }
  }

  /** A material's properties are sorted by name, so one that is added would shift all the others. */
  #compareByName(old: YamlList, fresh: YamlList, path: string): void {
    const named = ({ items }: YamlList): { key: string; value: YamlNode; index: number }[] =>
      items.flatMap((item, index) => (item.kind === "map" ? item.entries.map((entry) => ({ ...entry, index })) : []));
    for (const [key, a, b] of pairByKey(named(old), named(fresh), ({ key }) => key)) {
      this.compare(a?.value, b?.value, `${elementPath(path, (b ?? a)?.index ?? 0)}.${key}`);
    }
  }

  #elementChanges(old: YamlList, fresh: YamlList, path: string): Detail[] {
    const inner = new FieldComparison({ before: this.rules.before, after: this.rules.after });
    const runs = diffArrays(old.items.map(canonicalText), fresh.items.map(canonicalText), {
      maxEditLength: mostListEdits,
    });
    let [oldAt, newAt, removed, added] = [0, 0, 0, 0];
    // Elements that were replaced in one place are taken to be the same ones, changed.
    const flush = (): void => {
      for (let step = 0; step < Math.max(removed, added); step++) {
        const a = step < removed ? old.items[oldAt + step] : undefined;
        const b = step < added ? fresh.items[newAt + step] : undefined;
        inner.compare(a, b, elementPath(path, (b ? newAt : oldAt) + step));
      }
      [oldAt, newAt, removed, added] = [oldAt + removed, newAt + added, 0, 0];
    };
    if (!runs) [removed, added] = [old.items.length, fresh.items.length];
    for (const run of runs ?? []) {
      if (run.removed) removed += run.count;
      else if (run.added) added += run.count;
      else {
        flush();
        [oldAt, newAt] = [oldAt + run.count, newAt + run.count];
      }
    }
    flush();
    return inner.changes.flatMap(({ explain, ...change }) => explain?.() ?? change);
  }
}

function elementPath(list: string, index: number): string {
  return `${list}.Array.data[${index}]`;
}

function isNamedEntry(item: YamlNode): boolean {
  return item.kind === "map" && item.entries.length === 1;
}

/** Unity has written an empty list as `[]`, as `{}` and as nothing. */
function isEmpty(node: YamlNode | undefined): boolean {
  if (!node) return false;
  return (node.kind === "scalar" ? node.text : node.kind === "list" ? node.items : node.entries).length === 0;
}

/** In the order of the new items, and then those that are gone. Items that repeat a key are paired in their order. */
export function pairByKey<T>(
  old: readonly T[],
  fresh: readonly T[],
  keyOf: (item: T) => string,
): [key: string, old: T | undefined, fresh: T | undefined][] {
  const waiting = new Map<string, T[]>();
  for (const item of old.toReversed()) {
    const key = keyOf(item);
    const others = waiting.get(key);
    if (others) others.push(item);
    else waiting.set(key, [item]);
  }
  const pairs: [string, T | undefined, T | undefined][] = fresh.map((item) => {
    const key = keyOf(item);
    return [key, waiting.get(key)?.pop(), item];
  });
  for (const [key, items] of [...waiting].reverse()) for (const item of items) pairs.push([key, item, undefined]);
  return pairs;
}
