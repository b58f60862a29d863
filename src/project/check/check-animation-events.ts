import { withoutMeta } from "../../common/asset-path.ts";
import { derivesFrom, type TypeCatalog } from "../../scene/type-catalog.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { ReferenceIndex } from "../references/reference-index.ts";
import { inheritedMethods } from "./check-listeners.ts";
import type { Fault } from "./fault.ts";
import type { AnimationEvent } from "./object-collector.ts";

/**
 * Finds animation events that no script can receive. Code can play a clip on any object, so a method of that name in
 * any MonoBehaviour counts.
 */
export class AnimationEventChecker {
  #methods: Set<string> | undefined;

  constructor(
    readonly index: AssetIndex,
    readonly types: TypeCatalog,
    readonly signal: AbortSignal,
  ) {}

  async check(path: string, events: readonly AnimationEvent[]): Promise<Fault[]> {
    const dead = events.filter(({ method }) => !inheritedMethods.has(method) && !this.receivers().has(method));
    if (dead.length === 0) return [];
    const guid = this.index.guidOf(withoutMeta(path)) ?? "";
    const files = await ReferenceIndex.of(this.index).all(this.signal);
    // Packs of animations come with events for scripts that the buyer never writes, and most of their clips go unused.
    const isUsed = files.some(({ facts }) => guid in facts.references) || path.includes("/Resources/");
    const firstOfEach = new Map(dead.toReversed().map(({ method, line }) => [method, line]));
    return [...firstOfEach].map(([method, line]) => ({
      kind: "deadAnimationEvent",
      severity: isUsed ? "error" : "warning",
      path,
      line,
      subject: method,
      text: `an animation event calls ${method}, and no MonoBehaviour whose source is on disk has that method.`,
    }));
  }

  /** The names of the methods that some script can receive. */
  receivers(): ReadonlySet<string> {
    this.#methods ??= new Set(
      this.index
        .paths()
        .filter((path) => path.endsWith(".cs"))
        .flatMap((path) => this.types.declaredIn(path))
        .filter((type) => derivesFrom(type, "UnityEngine.MonoBehaviour") !== false)
        .flatMap(({ methods }) => methods.map(({ name }) => name)),
    );
    return this.#methods;
  }
}
