import { plural } from "../../common/text-budget.ts";
import { type FieldType, fieldOfKey, type TypeCatalog, type TypeSchema } from "../../scene/type-catalog.ts";
import { nestedKey } from "../scene/parts.ts";
import type { Doubts, Fault } from "./fault.ts";
import type { FileObjects, KeyList, SavedInstance } from "./object-collector.ts";
import type { ObjectLookup } from "./object-lookup.ts";

/** A saved key that no field takes. `path` ends at that key. */
export interface Orphan {
  path: string;
  type: TypeSchema;
  key: string;
  /** False when a base class whose source is not on disk may have the field. */
  isCertain: boolean;
}

/** What Unity saves for every MonoBehaviour and ScriptableObject, beside the script's own fields. */
export const unityKeys = new Set(
  (
    "m_ObjectHideFlags m_CorrespondingSourceObject m_PrefabInstance m_PrefabAsset m_PrefabParentObject " +
    "m_PrefabInternal m_GameObject m_Enabled m_EditorHideFlags m_Script m_Name m_EditorClassIdentifier " +
    "m_GeneratorAsset serializedVersion references"
  ).split(" "),
);

/** The first key of a property path that its class has no field for. */
export function orphanIn(root: TypeSchema, path: string): Orphan | undefined {
  const keys = path.split(".");
  if (unityKeys.has(keys[0] ?? "") || path.startsWith("managedReferences[")) return undefined;
  let type = root;
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] ?? "";
    let field: FieldType | undefined = fieldOfKey(type, key)?.type;
    if (!field) return { path: keys.slice(0, at + 1).join("."), type, key, isCertain: type.isComplete };
    for (; field.kind === "list" && keys[at + 1] === "Array"; at += 2) field = field.element;
    if (field.kind !== "nested" || keys[at] === "size" || keys[at + 1] === "Array") return undefined;
    type = field.schema;
  }
  return undefined;
}

/** Finds saved values and overrides that no longer reach a field or an object. */
export class ValueChecker {
  readonly #orphans = new Map<TypeSchema, Map<KeyList, Orphan[]>>();

  constructor(
    readonly objects: ObjectLookup,
    readonly types: TypeCatalog,
    readonly doubts: Doubts,
  ) {}

  check(path: string, { values, instances }: FileObjects): Fault[] {
    const faults = new Map<string, Fault>();
    const add = (script: string, orphan: Orphan, where: Pick<Fault, "holder" | "line">, what: string): void => {
      const subject = `${script} ${orphan.path}`;
      const text = `${what}, but ${orphan.type.name} has no field ${orphan.key} that Unity saves.`;
      if (!orphan.isCertain) this.doubts.members.add(`${orphan.type.fullName}.${orphan.key}`);
      else if (!faults.has(subject))
        faults.set(subject, {
          kind: "orphanedValue",
          severity: "warning",
          path,
          ...where,
          field: orphan.path,
          subject,
          text,
        });
    };
    for (const { script, holder, keys } of values) {
      for (const orphan of this.#orphansOf(script, keys, true)) add(script, orphan, { holder }, "has a saved value");
    }
    for (const instance of instances) {
      const source = this.objects.index.pathOf(instance.source);
      if (source === undefined) continue;
      for (const { target, keys, lines } of instance.overridden) {
        const script = this.objects.scriptOf(source, target);
        const holder = String(nestedKey(instance.fileId, target));
        if (!script) continue;
        for (const orphan of this.#orphansOf(script, keys, false)) {
          const line = lines[keys.split("\n").findIndex((key) => `${key}.`.startsWith(`${orphan.path}.`))];
          add(script, orphan, { holder, line }, "is overridden");
        }
      }
      const lost = this.#lostOverrides(path, instance, source);
      if (lost) faults.set(instance.fileId, lost);
    }
    return [...faults.values()];
  }

  #lostOverrides(path: string, { fileId, overridden }: SavedInstance, source: string): Fault | undefined {
    const lost = overridden.filter(({ target }) => this.objects.lacks(source, target));
    const [first] = lost;
    if (!first) return undefined;
    const example = first.keys.split("\n", 1)[0];
    return {
      kind: "orphanedOverride",
      severity: "warning",
      path,
      line: first.lines[0],
      holder: fileId,
      subject: [fileId, ...lost.map(({ target }) => target).sort()].join(" "),
      text: `overrides ${plural(lost.length, "object")} that ${source} no longer has, such as ${example} of fileID ${first.target}.`,
    };
  }

  /** `inSavedOrder` means that the keys are all that an object has, in the order in which Unity wrote them. */
  #orphansOf(script: string, keys: KeyList, inSavedOrder: boolean): Orphan[] {
    const type = this.types.ofScript(script);
    if (type?.origin !== "script") return [];
    const known = this.#orphans.get(type) ?? new Map<KeyList, Orphan[]>();
    this.#orphans.set(type, known);
    const orphans = known.get(keys) ?? findOrphans(type, keys.split("\n"), inSavedOrder);
    known.set(keys, orphans);
    return orphans;
  }
}

function findOrphans(type: TypeSchema, paths: readonly string[], inSavedOrder: boolean): Orphan[] {
  const orphans = new Map<string, Orphan>();
  // Unity saves the fields of the furthest base first. So no key of an unknown base follows one of a known class.
  let isPastBases = false;
  for (const path of paths) {
    const orphan = orphanIn(type, path);
    if (orphan) orphans.set(orphan.path, isPastBases && orphan.type === type ? { ...orphan, isCertain: true } : orphan);
    isPastBases ||= inSavedOrder && type.unknownBase !== undefined && type.fields.some(({ name }) => name === path);
  }
  return [...orphans.values()];
}
