import {
  child,
  itemsOf,
  prefabInstanceClass,
  referenceOf,
  textOf,
  type UnityDocument,
  visitLeaves,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import { AnimationEventChecker } from "../../project/check/check-animation-events.ts";
import { argumentProblem, ListenerChecker } from "../../project/check/check-listeners.ts";
import type { Listener } from "../../project/check/event-collector.ts";
import { Doubts } from "../../project/check/fault.ts";
import type { ObjectLookup } from "../../project/check/object-lookup.ts";
import { Pacer } from "../../project/index/pacer.ts";
import { findCalls } from "../../project/references/call-search.ts";
import type { ScannedFile } from "../../project/references/reference-index.ts";
import { searchText } from "../../project/references/text-search.ts";
import { derivesFrom, type TypeSchema } from "../../scene/type-catalog.ts";
import { classOfObject } from "./class-of-object.ts";
import type { FileChanges } from "./file-changes.ts";
import { isOwner, type MethodRename, type Rename } from "./rename.ts";

/** A call is to the renamed method, or to another class's, or it stays for a reason. */
type Verdict = "ours" | "other" | { why: string };

const listenerPath = /^(.+)\.m_PersistentCalls\.m_Calls\.Array\.data\[(\d+)\]\.m_MethodName$/;
const overriddenTarget = /\]\.m_Target'?\s+value:/;
const unknownTarget = { why: "the class of the listener's target is not known" };

/** Renames a method in UnityEvents and animation events. */
export class MethodMigrator {
  /** By the listener that holds the old name: one verdict for each target that it, or an instance of its prefab, has. */
  readonly #verdicts = new Map<Listener, Verdict[]>();
  /** By file, holder, overridden object, field and index. */
  readonly #listeners = new Map<string, Listener>();
  readonly #animations: AnimationEventChecker;

  constructor(
    private readonly rename: Rename,
    private readonly method: MethodRename,
    private readonly objects: ObjectLookup,
    private readonly signal: AbortSignal,
  ) {
    this.#animations = new AnimationEventChecker(objects.index, rename.types, signal);
  }

  /** Finds the files that call a method of the old name, and judges their listeners. It must come before `migrate`. */
  async search(files: readonly ScannedFile[]): Promise<{ callers: ScannedFile[]; unopened: string[] }> {
    const { oldName } = this.method;
    const calls = findCalls(files, { method: oldName }).filter(({ call }) => call.method === oldName);
    const callers = [...new Set(calls.map(({ file }) => file))];
    if (calls.every(({ call }) => call.kind !== undefined)) return { callers, unopened: [] };
    // An instance may give a listener another target and keep its method, so that its file never has the name.
    const { matches, unopened } = await searchText(
      files,
      (text) => (overriddenTarget.test(text) ? [0] : []),
      this.signal,
    );
    const checker = new ListenerChecker(this.objects, this.rename.types, new Doubts());
    const pacer = new Pacer(this.signal);
    for (const { entry } of new Set([...callers, ...matches.map(({ file }) => file)])) {
      if (pacer.due) await pacer.rest();
      this.#judgeListeners(entry.path, checker);
    }
    return { callers, unopened };
  }

  migrate(document: UnityDocument, changes: FileChanges): void {
    if (document.typeName === "AnimationClip") this.migrateAnimationEvents(document.field("m_Events"), changes);
    else if (document.stripped || !document.body.includes("_MethodName")) return;
    else if (document.classId === prefabInstanceClass || document.typeName === "Preset") {
      const fields = document.parse();
      for (const item of itemsOf(child(fields, "m_Modification", "m_Modifications") ?? child(fields, "m_Properties"))) {
        const [value, path = ""] = [child(item, "value"), textOf(child(item, "propertyPath"))];
        const holder = `${document.fileId} ${referenceOf(child(item, "target"))?.fileId}`;
        if (value) this.#migrateCall(value, holder, path, changes);
      }
    } else visitLeaves(document.parse(), (leaf, path) => this.#migrateCall(leaf, `${document.fileId} `, path, changes));
  }

  /** `node` is a clip's list of events, or a model's import settings. */
  migrateAnimationEvents(node: YamlNode | undefined, changes: FileChanges): void {
    if (!node) return;
    visitLeaves(node, (leaf, path) => {
      if (!path.endsWith(".functionName") || textOf(leaf) !== this.method.oldName) return;
      const verdict = this.#ofAnimationEvent();
      if (verdict === "ours") changes.replace(leaf, this.method.newName, "animationEvents");
      else if (verdict !== "other") changes.leave(leaf.offset, verdict.why);
    });
  }

  #migrateCall(node: YamlNode, holder: string, path: string, changes: FileChanges): void {
    const { oldName, newName } = this.method;
    // An UltEvent may have its class's name before the method's.
    if (path.endsWith("._MethodName") && textOf(node)?.split(".").at(-1) === oldName) {
      changes.leave(node.offset, "it is an UltEvent, and those are not renamed");
    }
    const [, field, index] = (textOf(node) === oldName && listenerPath.exec(path)) || [];
    if (field === undefined) return;
    const listener = this.#listeners.get(`${changes.source.path} ${holder} ${field} ${index}`);
    const verdict = listener ? this.#ofAllTargets(listener) : unknownTarget;
    if (verdict === "ours") changes.replace(node, newName, "listeners");
    else if (verdict !== "other") changes.leave(node.offset, verdict.why);
  }

  #judgeListeners(path: string, checker: ListenerChecker): void {
    for (const event of this.objects.savedIn(path)?.events ?? []) {
      const inherited = event.listeners.size > 0 ? checker.layersOf(path, event).slice(1) : [];
      for (const [index, own] of event.listeners) {
        const layers = [own, ...inherited.flatMap(({ listeners }) => listeners.get(index) ?? [])];
        const naming = layers.find(({ method }) => method !== undefined);
        if (naming?.method !== this.method.oldName) continue;
        const { holder, overrides, field } = event;
        if (naming === own) this.#listeners.set(`${path} ${holder} ${overrides?.fileId ?? ""} ${field} ${index}`, own);
        const verdict = this.#ofListener(Object.assign({}, ...layers.toReversed()));
        if (verdict && !this.#verdicts.get(naming)?.push(verdict)) this.#verdicts.set(naming, [verdict]);
      }
    }
  }

  #ofAllTargets(listener: Listener): Verdict {
    const verdicts = this.#verdicts.get(listener) ?? [];
    const [first] = verdicts;
    if (!first) return this.#recordsOtherClass(listener) ? "other" : { why: "the listener has no target" };
    if (verdicts.every((verdict) => verdict === first)) return first;
    const doubt = verdicts.find((verdict) => typeof verdict !== "string");
    return doubt ?? { why: "instances of the prefab give the listener targets of different classes" };
  }

  /** Undefined for a listener with no target. */
  #ofListener(listener: Listener): Verdict | undefined {
    const { target, targetIn } = listener;
    if (target?.fileId === "0") return undefined;
    const { objects, rename } = this;
    const file = target?.guid ? objects.index.pathOf(target.guid) : targetIn;
    const type = target && classOfObject(objects, rename.types, file, target.fileId);
    if (type === null) return "other";
    const isOurs = type && isOwner(rename, type);
    if (type && isOurs) return this.#ofOwnTarget(type, listener);
    const isOther = isOurs === false || (type && this.#hasOldMethod(type)) || this.#recordsOtherClass(listener);
    return isOther ? "other" : unknownTarget;
  }

  #ofOwnTarget(type: TypeSchema, listener: Listener): Verdict {
    const { oldName, newName } = this.method;
    if (this.#hasOldMethod(type)) return { why: `${type.name} has a method ${oldName} of its own` };
    const overloads = type.methods.filter(({ name }) => name === newName);
    const problem = argumentProblem(type, overloads, { ...listener, method: newName });
    return problem ? { why: `once renamed, the listener ${problem.text.replace(/\.$/, "")}` } : "ours";
  }

  /** The recorded class may be out of date, so it is never the reason for a rename. */
  #recordsOtherClass({ declaredBy }: Listener): boolean {
    const recorded = declaredBy ? this.rename.types.find(declaredBy) : undefined;
    return recorded !== undefined && !isOwner(this.rename, recorded) && this.#hasOldMethod(recorded);
  }

  #hasOldMethod({ methods }: TypeSchema): boolean {
    return methods.some(({ name }) => name === this.method.oldName);
  }

  /** Code can play a clip on any object, so the receiver is known only when no other script can be it. */
  #ofAnimationEvent(): Verdict {
    const { owner, types } = this.rename;
    const { oldName, newName } = this.method;
    if (owner.kind !== "interface" && derivesFrom(owner, "UnityEngine.MonoBehaviour") === false) return "other";
    if (this.#animations.receivers().has(oldName)) {
      return { why: `another script has a method ${oldName}, so the event's receiver can't be told` };
    }
    const [unread] = types.unread;
    if (unread) return { why: `${unread.path} could not be read, so the event's receiver can't be told` };
    const fits = owner.methods.some(({ name, parameters }) => name === newName && parameters.length <= 1);
    return fits ? "ours" : { why: `${newName} takes more than the one argument that an animation event can pass` };
  }
}
