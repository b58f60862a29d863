import { derivesFrom, type FieldType, fieldOfKey, type TypeSchema } from "../../scene/type-catalog.ts";
import { type FieldRename, isOwner, type Rename } from "./rename.ts";

/** The class whose fields a map holds. Null is one that can't hold the renamed field, and undefined is unknown. */
export type Holder = TypeSchema | null | undefined;

export interface KeyVerdict {
  isRenamed?: boolean;
  /** Why it may be the old field, and still stays. */
  why?: string;
  /** The class of the key's value, or of its items. */
  inner: Holder;
}

export interface PathVerdict {
  /** Set if a key of it is renamed. `field` is the new path up to the first such key. */
  renamed?: { path: string; field: string };
  why?: string;
}

/** Tells, by following the declared types, which saved keys are the renamed field. */
export class FieldKeys {
  /** A [Serializable] class or struct lies inside other objects, at any depth. */
  readonly isSavedInPlace: boolean;

  constructor(
    readonly rename: Rename,
    readonly field: FieldRename,
  ) {
    this.isSavedInPlace = derivesFrom(rename.owner, "UnityEngine.Object") !== true;
  }

  ofKey(holder: Holder, key: string): KeyVerdict {
    if (holder === null || holder?.origin === "unity") return { inner: null };
    const { oldKeys, newKey } = this.field;
    const isOld = oldKeys.includes(key);
    const declared = holder && fieldOfKey(holder, key);
    const inner = this.#holderOf(declared?.type);
    if (!isOld) return { inner };
    if (!holder) return { inner, why: `the class that holds ${key} is not known` };
    const isOurs = isOwner(this.rename, holder);
    if (isOurs === false || (!isOurs && declared)) return { inner };
    if (!isOurs) return { inner, why: `${holder.name}'s base class ${holder.unknownBase} is not known` };
    if (declared && declared.name !== newKey) return { inner, why: `${holder.name} has a field ${key} of its own` };
    return { isRenamed: true, inner: this.#holderOf(fieldOfKey(holder, newKey)?.type) };
  }

  /** For a property path, such as `slots.Array.data[0].count`. */
  ofPath(root: Holder, path: string): PathVerdict {
    const keys = path.split(".");
    let holder = root;
    let field: string | undefined;
    for (let at = 0; at < keys.length; at++) {
      const { isRenamed, why, inner } = this.ofKey(holder, keys[at] ?? "");
      if (why) return { why };
      if (isRenamed) {
        keys[at] = this.field.newKey;
        field ??= keys.slice(0, at + 1).join(".");
      }
      holder = inner;
      if (keys[at + 1] === "Array") at += 2;
    }
    return field === undefined ? {} : { renamed: { path: keys.join("."), field } };
  }

  /** It spares finding the class behind each of a scene's overrides. */
  mayBeIn(path: string): boolean {
    return path.split(".").some((key) => this.field.oldKeys.includes(key));
  }

  #holderOf(type: FieldType | undefined): Holder {
    if (!this.isSavedInPlace) return null;
    if (type?.kind === "list") return this.#holderOf(type.element);
    return !type || type.kind === "nested" || type.kind === "unknown" ? type?.schema : null;
  }
}

export function isAtOrBelow(path: string, field: string): boolean {
  return path === field || path.startsWith(`${field}.`);
}
