import type { MethodSchema, TypeCatalog, TypeSchema } from "../../scene/type-catalog.ts";
import { nestedKey, targetKey } from "../scene/parts.ts";
import { type Orphan, orphanIn } from "./check-values.ts";
import type { Listener, SavedEvent } from "./event-collector.ts";
import type { Doubts, Fault } from "./fault.ts";
import type { ObjectLookup, Place } from "./object-lookup.ts";

/** What a listener or an animation event can call on any script. The catalog doesn't list these. */
export const inheritedMethods = new Set(
  (
    "set_enabled set_name set_tag set_hideFlags set_useGUILayout set_runInEditMode SendMessage SendMessageUpwards " +
    "BroadcastMessage CancelInvoke Invoke InvokeRepeating StartCoroutine StopCoroutine StopAllCoroutines SetDirty " +
    "Destroy DestroyImmediate DestroyObject DontDestroyOnLoad Instantiate print"
  ).split(" "),
);

const stateOff = "0";
const keywords = /^(bool|s?byte|u?short|u?int|u?long|float|double|decimal|char|string)$/;

/** By PersistentListenerMode: the argument that Unity passes, and the keyword types that its search for the method accepts. */
const argumentsByMode: Record<string, { name: string; fits: string[] }> = {
  2: { name: "an object", fits: [] },
  3: { name: "an int", fits: ["int", "long", "float", "double"] },
  4: { name: "a float", fits: ["float", "double"] },
  5: { name: "a string", fits: ["string"] },
  6: { name: "a bool", fits: ["bool"] },
};

type Problem = Pick<Fault, "text" | "severity">;

/** Finds UnityEvent listeners that call nothing. */
export class ListenerChecker {
  readonly #events = new Map<string, Map<string, SavedEvent>>();
  #retargeted: Set<string> | undefined;

  constructor(
    readonly objects: ObjectLookup,
    readonly types: TypeCatalog,
    readonly doubts: Doubts,
  ) {}

  check(path: string, events: readonly SavedEvent[]): Fault[] {
    return events.flatMap((event) => {
      const { holder, overrides, field } = event;
      const layers = event.listeners.size > 0 ? this.layersOf(path, event) : [];
      const size = layers.find((layer) => layer.size !== undefined)?.size ?? 0;
      const object = overrides ? String(nestedKey(holder, overrides.fileId)) : holder;
      return [...event.listeners].flatMap(([index, own]): Fault[] => {
        // What an instance leaves as it is, is its prefab's finding.
        if (index >= size || (own.method ?? own.target ?? own.mode) === undefined) return [];
        const listener: Listener = Object.assign({}, ...layers.map((it) => it.listeners.get(index)).reverse());
        const problem = this.#problemOf(listener, slotOf({ path, key: targetKey(object) }, field, index));
        // A listener with no target is mostly a leftover in a field that has gone, unless that field is known.
        if (!problem || (problem.severity === "warning" && this.#orphanOf(path, event))) return [];
        const subject = `${object} ${field} ${listener.method}`;
        return [
          {
            kind: "deadListener",
            path,
            line: own.line,
            holder: object,
            field: `${field}[${index}]`,
            subject,
            ...problem,
          },
        ];
      });
    });
  }

  /** The event itself, then what each prefab behind it says of it. Empty if the event doesn't exist any more. */
  layersOf(path: string, event: SavedEvent): SavedEvent[] {
    if ((event.overrides && !this.#scriptOf(path, event)) || this.#orphanOf(path, event)?.isCertain) return [];
    const inherited = this.#placesBehind(event).flatMap((place) => this.#eventAt(place, event.field) ?? []);
    return event.mayBeCutOff && inherited.length === 0 ? [] : [event, ...inherited];
  }

  #scriptOf(path: string, { overrides, holder }: SavedEvent): string | undefined {
    if (!overrides) return this.objects.savedIn(path)?.scripts.get(holder);
    return this.objects.scriptOf(this.objects.index.pathOf(overrides.guid) ?? "", overrides.fileId);
  }

  /** Set if the event's own field is not among those of its script. */
  #orphanOf(path: string, event: SavedEvent): Orphan | undefined {
    const type = this.types.ofScript(this.#scriptOf(path, event) ?? "");
    return type?.origin === "script" ? orphanIn(type, event.field) : undefined;
  }

  #placesBehind({ overrides }: SavedEvent): Place[] {
    const source = overrides && this.objects.index.pathOf(overrides.guid);
    return source ? this.objects.placesOf(source, overrides.fileId) : [];
  }

  #eventAt({ path, key }: Place, field: string): SavedEvent | undefined {
    if (!this.#events.has(path)) {
      const keyOf = ({ holder, overrides }: SavedEvent): bigint =>
        overrides ? nestedKey(holder, overrides.fileId) : targetKey(holder);
      const events = this.objects.savedIn(path)?.events ?? [];
      this.#events.set(path, new Map(events.map((event) => [`${keyOf(event)} ${event.field}`, event])));
    }
    return this.#events.get(path)?.get(`${key} ${field}`);
  }

  #problemOf(listener: Listener, slot: string): Problem | undefined {
    const { method, target, targetIn = "", state, declaredBy } = listener;
    // An entry with no method is one that nobody has filled in yet.
    if (!method || !target || state === stateOff) return undefined;
    const declaring = declaredBy ? this.types.find(declaredBy) : undefined;
    if (target.fileId === "0") {
      const isStatic = declaring?.methods.some(({ name, isStatic }) => name === method && isStatic);
      if (isStatic || this.#isRetargeted(slot)) return undefined;
      return { severity: "warning", text: `has no target, so it never calls ${method}.` };
    }
    const file = target.guid ? this.objects.index.pathOf(target.guid) : targetIn;
    const script = file && this.objects.scriptOf(file, target.fileId);
    const type = script ? this.types.ofScript(script) : undefined;
    if (type?.origin !== "script" || inheritedMethods.has(method)) return undefined;
    const overloads = type.methods.filter(({ name }) => name === method);
    if (overloads.length > 0) return type.isComplete ? argumentProblem(type, overloads, listener) : undefined;
    if (type.isComplete || wasDeclaredHere(type, declaredBy))
      return { text: `calls ${type.name}.${method}, which does not exist.` };
    this.doubts.members.add(`${type.fullName}.${method}`);
    return undefined;
  }

  /** A prefab can't point at a scene's objects, so it is usual to leave a target for its instances to set. */
  #isRetargeted(slot: string): boolean {
    this.#retargeted ??= new Set(
      this.objects.index
        .paths()
        .filter((path) => /\.(unity|prefab)$/i.test(path))
        .flatMap((path) => this.objects.savedIn(path)?.events ?? [])
        .flatMap((event) =>
          [...event.listeners]
            .filter(([, { target }]) => target && target.fileId !== "0")
            .flatMap(([index]) => this.#placesBehind(event).map((place) => slotOf(place, event.field, index))),
        ),
    );
    return this.#retargeted.has(slot);
  }
}

/**
 * Whether a script of the project, and not the unknown base, declared the method when the listener was made. Unity doesn't
 * update the recorded name, so it may have an older namespace or class. No package is compiled into Assembly-CSharp.
 */
function wasDeclaredHere(type: TypeSchema, declaredBy = ""): boolean {
  const [fullName = "", assembly = ""] = declaredBy.split(",").map((part) => part.trim());
  const shortName = (name: string): string | undefined =>
    name
      .replace(/[<`].*/, "")
      .split(/[.+]/)
      .at(-1);
  const name = shortName(fullName);
  if (type.unknownBase === undefined || name === shortName(type.unknownBase)) return false;
  return (
    assembly === "Assembly-CSharp" || [type, ...type.bases].some((it) => it.origin === "script" && it.name === name)
  );
}

function slotOf({ path, key }: Place, field: string, index: number): string {
  return `${path} ${key} ${field} ${index}`;
}

/** Mode 0 passes the event's own arguments, which only the event's class knows, so any overload may fit. */
export function argumentProblem(
  type: TypeSchema,
  overloads: MethodSchema[],
  { mode = "0", method }: Listener,
): Problem | undefined {
  const argument = argumentsByMode[mode];
  if (mode !== "1" && !argument) return undefined;
  const fits = ({ parameters }: MethodSchema): boolean =>
    parameters.length === (argument ? 1 : 0) &&
    parameters.every(({ name }) => !keywords.test(name) || argument?.fits.includes(name));
  if (overloads.some(fits)) return undefined;
  const takes = overloads.map(({ parameters }) => `(${parameters.map(({ name }) => name).join(", ")})`).join(" or ");
  return { text: `calls ${type.name}.${method} with ${argument?.name ?? "no argument"}, but it takes ${takes}.` };
}
