import { ScenewardError } from "../../../../common/errors.ts";
import { bookkeeping } from "../../../../scene/inspection.ts";
import { matchingNames, type PropertyPath, type PropertyStep } from "../../../../scene/property-path.ts";
import { needsUnity, Refusal, type RefusalReason } from "../../../../scene/refusals.ts";
import { fieldNamed } from "../../inspect/fields.ts";
import { candidateOf, whichOf } from "../find-object.ts";
import { copyOf, type EditedField, emptyElement, fillIn, memberOf, newField, shapeOf } from "./edited-field.ts";
import type { Holder } from "./holder.ts";
import { emptyValueOf, initialValueOf, int, type Member, type Shape, unknown } from "./shapes.ts";
import { shapeOfMaterialTable } from "./unity-classes.ts";

/** A field, with its type and its serialized path. */
export interface Slot {
  field: EditedField;
  shape: Shape;
  path: string;
  /** It is the size of this list. */
  sizeOf?: Slot;
}

export const longestList = 100_000;

export function misfit(
  { path }: Pick<Slot, "path">,
  reason: RefusalReason,
  fields: Record<string, string | number> = {},
): Refusal {
  return new Refusal("INVALID_ARGUMENT", reason, { ...fields, property: path });
}

/** The GameObject itself if it has the field, and else its one component that does. One holder is taken as it is. */
export function holderOfField(holders: readonly Holder[], [step]: PropertyPath): Holder {
  const [first] = holders;
  if (!first || !step) throw new ScenewardError("INVALID_ARGUMENT", "A property's path is empty.");
  const has = (holder: Holder): boolean => matchingNames(step, topNames(holder)).length > 0;
  if (holders.length === 1 || has(first)) return first;
  const [only, ...others] = holders.slice(1).filter(has);
  const name = first.part?.owner?.name ?? "";
  if (!only) throw noSuchField(name, step, holders.toReversed().flatMap(topNames));
  if (others.length === 0) return only;
  const all = holders.flatMap(({ part }) => (part ? candidateOf(part) : []));
  const candidates = [only, ...others].flatMap(({ part }) => (part ? whichOf(candidateOf(part), all) : []));
  throw new Refusal("AMBIGUOUS", "SEVERAL_HOLDERS", { name, field: step.name }, { candidates });
}

function noSuchField(holder: string, { name }: PropertyStep, names: readonly string[]): Refusal {
  return new Refusal(
    "PROPERTY_NOT_FOUND",
    "NO_SUCH_FIELD",
    { holder, field: name },
    { candidates: [...new Set(names)].slice(0, 30) },
  );
}

/** Of a prefab instance, only the overrides may be set. */
export const keptByUnity = new Set([...bookkeeping, "m_Script", "m_SourcePrefab", "m_TransformParent", "m_Roots"]);

export function topNames(holder: Holder): string[] {
  return namesIn(holder, holder.fields.root, holder.shape).filter((name) => !keptByUnity.has(name));
}

/** What the file has, and what the script declares besides. Unity's table counts only where no file has the fields. */
function namesIn({ isPartial, fields, typeName }: Holder, field: EditedField, shape: Shape): string[] {
  const written = field.children?.flatMap((inner) => inner?.name ?? []) ?? [];
  const isTop = field === fields.root;
  const isAssumed = (name: string): boolean =>
    isPartial &&
    (name === "m_Name"
      ? typeName === "GameObject"
      : name !== "m_Enabled" || !/GameObject|Transform|Filter/.test(typeName));
  const declared = (shape.kind === "struct" ? shape.members() : []).filter(
    ({ name, declaration }) => declaration?.isCertain ?? (!isTop || isAssumed(name)),
  );
  return [...written, ...declared.map(({ name }) => name)];
}

/** Walks a holder's fields. With `grows`, the index after a list's last adds an element. */
export class FieldFinder {
  constructor(
    private readonly holder: Holder,
    private readonly grows: boolean,
  ) {}

  find([first, ...rest]: PropertyPath): Slot {
    const { holder } = this;
    if (!first) throw new ScenewardError("INVALID_ARGUMENT", "A property's path is empty.");
    const root = { field: holder.fields.root, shape: holder.shape, path: "" };
    const top = this.#named(root, first, topNames(holder)) ?? this.#inMaterial(root, first);
    if (!top) throw noSuchField(holder.typeName, first, topNames(holder));
    return this.below(top, rest);
  }

  below(start: Slot, steps: PropertyPath): Slot {
    return steps.reduce((slot, step) => this.#step(slot, step), start);
  }

  /** The fields of a struct, in their order. Those that only the script declares are left out. */
  childrenOf(parent: Slot): Slot[] {
    const slot = this.behind(parent);
    if (slot.shape.kind === "struct" && slot.shape.tuple) {
      return slot.shape.members().map(({ name }) => this.#child(slot, name));
    }
    return (slot.field.children ?? []).flatMap((inner) => (inner ? this.#child(slot, inner.name) : []));
  }

  /** For a [SerializeReference] field, the object that it holds. */
  behind(slot: Slot): Slot {
    const object = this.holder.fields.managed.get(slot.field.managedId ?? "");
    return object?.label ? { ...slot, field: object, shape: shapeOf(object) } : slot;
  }

  elementOf({ field, shape, path }: Slot, index: number): Slot {
    const declared = shape.kind === "list" ? shape.element : unknown;
    const form = field.children?.[index]?.origin ? undefined : emptyElement(field, declared);
    field.children ??= [];
    const element = field.children[index] ?? form ?? { name: "", isAssumed: true };
    field.children[index] = element;
    if (form) fillIn(element, form);
    return { field: element, shape: shapeOf(element, declared), path: `${path}.Array.data[${index}]` };
  }

  /** As in Unity, new elements are copies of the last one. */
  resize(list: Slot, size: number): void {
    const { field, shape } = list;
    const count = field.children?.length ?? 0;
    const last = count > 0 && size > count ? this.elementOf(list, count - 1).field : undefined;
    field.example = field.children?.find((item) => item?.origin) ?? field.example;
    const items = field.children?.slice(0, size) ?? [];
    const form =
      last ?? (size > count ? emptyElement(field, shape.kind === "list" ? shape.element : unknown) : undefined);
    if (size > count && (!form || form.isAssumed || form.managedId !== undefined)) {
      throw needsUnity(`Neither the file nor a script shows what a new element of ${list.path} holds.`);
    }
    while (form && items.length < size) items.push({ ...copyOf(form), isNew: true });
    Object.assign(field, {
      children: items,
      isArray: true,
      sizeUnknown: false,
      isAssumed: false,
      given: field.given ?? "part",
    });
  }

  #step(parent: Slot, step: PropertyStep): Slot {
    const slot = this.behind(parent);
    const { field, shape, path } = slot;
    const isList = shape.kind === "list";
    if (isList && field.text) throw needsUnity(`The text of ${path} is not that of a list.`);
    if (step.isSize && isList) return { ...slot, shape: int, path: `${path}.Array.size`, sizeOf: slot };
    if (step.index === undefined && !step.isAppend) {
      const names = isList
        ? []
        : namesIn(this.holder, field, shape).filter((name) => !/^(serializedVersion|m_TransformParent)$/.test(name));
      const found = this.#named(slot, step, names) ?? this.#entry(slot, step.name) ?? this.#secondOf(slot, step);
      if (!found) throw noSuchField(path, step, names);
      return found;
    }
    if (!isList) throw misfit(slot, "NOT_A_LIST");
    const count = field.children?.length ?? 0;
    const index = step.index ?? count;
    if (index >= count && (field.isAssumed || field.sizeUnknown)) {
      throw needsUnity(`No file says how long ${path} is, so only the whole list can be set.`);
    }
    if (index > count || (index === count && !this.grows))
      throw misfit(slot, "NO_SUCH_ELEMENT", { count, element: step.name });
    if (index === count) this.resize(slot, count + 1);
    return this.elementOf(slot, index);
  }

  #named(slot: Slot, step: PropertyStep, names: readonly string[]): Slot | undefined {
    const [name, ...others] = matchingNames(step, names);
    if (others.length > 0)
      throw new Refusal(
        "AMBIGUOUS",
        "SEVERAL_FIELDS",
        { field: step.name },
        { candidates: matchingNames(step, names) },
      );
    return name === undefined ? undefined : this.#child(slot, name);
  }

  #child({ field: parent, shape, path }: Slot, name: string): Slot {
    const member = memberOf(shape, name);
    const former = member?.declaration?.formerNames.map((one) => fieldNamed(parent, one)).find(Boolean);
    const field: EditedField =
      fieldNamed(parent, name) ?? former ?? this.#add(parent, shape, member ?? { name, shape: unknown });
    // An element of a material's table is written `name: value`.
    const table = /^m_SavedProperties\.(\w+)\.Array\.data\[\d+\]$/.exec(path)?.[1];
    const declared = member?.shape ?? (table ? shapeOfMaterialTable(table) : unknown);
    const empty = field.origin ? undefined : emptyValueOf(declared);
    if (empty) fillIn(field, assumed(newField(name, empty, declared)));
    return { field, shape: shapeOf(field, declared), path: `${path && `${path}.`}${table ? "second" : field.name}` };
  }

  /** A field that the object was saved without goes where Unity will write it. */
  #add(parent: EditedField, shape: Shape, member: Member): EditedField {
    const initial = initialValueOf(member);
    const value = initial ?? emptyValueOf(member.shape);
    const made = value ? newField(member.name, value, member.shape) : { name: member.name };
    const field = initial ? made : assumed(made);
    const order = (shape.kind === "struct" ? shape.members() : []).filter(
      ({ declaration }) => !declaration === !member.declaration,
    );
    const later = order.slice(order.findIndex(({ name }) => name === member.name) + 1).map(({ name }) => name);
    const children = parent.children ?? [];
    const next = children.findIndex((inner) => inner && later.includes(inner.name));
    Object.assign(parent, {
      text: undefined,
      isArray: undefined,
      children: children.toSpliced(next < 0 ? children.length : next, 0, field),
    });
    return field;
  }

  #inMaterial(root: Slot, { name }: PropertyStep): Slot | undefined {
    if (!fieldNamed(root.field, "m_SavedProperties")) return undefined;
    return this.childrenOf(this.#child(root, "m_SavedProperties"))
      .map((table) => this.#entry(table, name))
      .find(Boolean);
  }

  /** A map with text keys is a list whose elements each have one field, which is named by the key. */
  #entry(table: Slot, key: string): Slot | undefined {
    const pairs = table.field.isArray ? (table.field.children ?? []) : [];
    const index = pairs.findIndex((pair) => pair?.children?.length === 1 && pair.children[0]?.name === key);
    return index < 0 || table.shape.kind !== "list" || table.shape.element !== unknown
      ? undefined
      : this.#child(this.elementOf(table, index), key);
  }

  #secondOf(pair: Slot, { name }: PropertyStep): Slot | undefined {
    const [only, other] = pair.field.name === "" && name === "second" ? (pair.field.children ?? []) : [];
    return only && !other ? this.#child(pair, only.name) : undefined;
  }
}

function assumed(field: EditedField): EditedField {
  return { ...field, isAssumed: true, children: field.children?.map((inner) => inner && assumed(inner)) };
}
