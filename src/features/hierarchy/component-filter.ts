import { nearestNames } from "../../common/nearest-name.ts";
import { showName } from "../../common/show-name.ts";
import { plural } from "../../common/text-budget.ts";
import type { TypeCatalog } from "../../scene/type-catalog.ts";
import { type ComponentClass, isA, mayBeAScript } from "./component-classes.ts";

/** Tests objects for the wanted components, and remembers what it saw so that it can say what it may have missed. */
export class ComponentFilter {
  readonly #seen = new Map<ComponentClass, { count: number; matches: boolean[] }>();

  constructor(
    readonly wanted: readonly string[],
    /** Undefined when the Editor answers, since it knows every class. */
    readonly types: TypeCatalog | undefined,
  ) {}

  /** The indexes of the components that are wanted. Undefined unless the object has one for each name. */
  match(classes: readonly ComponentClass[]): number[] | undefined {
    const verdicts = classes.map((type) => this.#note(type));
    if (!this.wanted.every((_, at) => verdicts.some((matches) => matches[at]))) return undefined;
    return verdicts.flatMap((matches, index) => (matches.includes(true) ? index : []));
  }

  warnings(totalMatches: number): string[] {
    return this.wanted.flatMap((wanted, at) => {
      const isSeen = [...this.#seen.values()].some(({ matches }) => matches[at]);
      return [...(totalMatches > 0 || isSeen ? [] : this.#nearNames(wanted)), ...this.#doubts(wanted, at)];
    });
  }

  #note(type: ComponentClass): boolean[] {
    const seen = this.#seen.get(type) ?? { count: 0, matches: this.wanted.map((wanted) => isA(type, wanted)) };
    this.#seen.set(type, seen);
    seen.count++;
    return seen.matches;
  }

  #nearNames(wanted: string): string[] {
    const short = wanted.slice(wanted.lastIndexOf(".") + 1);
    const seen = [...this.#seen.keys()];
    const twins = seen.flatMap(({ name, schema }) => (name === short ? (schema?.fullName ?? name) : []));
    const near = twins.length > 0 ? [...new Set(twins)] : nearestNames(short, new Set(seen.map(({ name }) => name)), 5);
    return near.length > 0
      ? [`None has ${showName(wanted)}. Near it: ${near.map((name) => showName(name)).join(", ")}.`]
      : [];
  }

  #doubts(wanted: string, at: number): string[] {
    const declared = this.types?.findAll(wanted) ?? [];
    // A class of a package that is not on disk can't derive from one in Assets.
    const isOwn = declared.length > 0 && declared.every(({ paths }) => paths[0]?.startsWith("Assets/"));
    const unread = this.types?.unread.length ?? 0;
    if (!this.types || !mayBeAScript(wanted) || (isOwn && unread === 0)) return [];
    const count = (unknown: ComponentClass["unknown"]): number =>
      [...this.#seen].reduce(
        (sum, [type, seen]) => sum + (type.unknown === unknown && !seen.matches[at] ? seen.count : 0),
        0,
      );
    const [unnamed, open] = [count("name"), count("bases")];
    const doubts = [
      unnamed > 0 && `${plural(unnamed, "component has", "components have")} no known name`,
      open > 0 && `${plural(open, "component has", "components have")} base classes that files don't show`,
    ].filter(Boolean);
    const isForeignInterface = declared.length === 0 && /(^|\.)I[A-Z][a-z]\w*$/.test(wanted);
    return [
      ...(doubts.length > 0 ? [`${doubts.join(", and ")}, so there may be more of ${showName(wanted)}.`] : []),
      ...(isForeignInterface
        ? [`No script on disk declares ${showName(wanted)}, so files can't tell what implements it.`]
        : []),
    ];
  }
}
