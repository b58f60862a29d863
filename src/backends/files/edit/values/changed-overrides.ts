import { isSameReference } from "../../../../formats/yaml/index.ts";
import type { Modification } from "../../../../project/scene/skim.ts";
import type { SerializedFields } from "../../inspect/fields.ts";
import type { OverrideValue } from "../instances.ts";
import type { EditedField, ReferenceWriter } from "./edited-field.ts";
import type { Holder } from "./holder.ts";

interface Leaf {
  field: EditedField;
  /** It is in an element that the edit added. */
  isNew: boolean;
}

/** Every value that an override can hold, by its property path. A list's size is one. */
export function leavesOf({ root, managed }: SerializedFields): Map<string, Leaf> {
  const leaves = new Map<string, Leaf>();
  function visit(field: EditedField, path: string, isNew: boolean): void {
    const { children, isArray, given, isAssumed } = field;
    if (!children) leaves.set(path, { field, isNew });
    if (isArray && !field.sizeUnknown) {
      leaves.set(`${path}.Array.size`, { field: { name: "", text: `${children?.length}`, given, isAssumed }, isNew });
    }
    for (const [index, inner] of children?.entries() ?? []) {
      const step = isArray ? `Array.data[${index}]` : inner?.name;
      if (inner) visit(inner, path ? `${path}.${step}` : `${step}`, isNew || inner.isNew === true);
    }
  }
  visit(root, "", false);
  for (const [id, object] of managed) visit(object, `managedReferences[${id}]`, false);
  return leaves;
}

interface Before {
  fields: SerializedFields;
  /** Without this file's overrides. */
  inherited: SerializedFields;
  overrides: readonly Modification[];
}

/** The overrides that make an instance's object hold what its holder does now. */
export function changedOverrides(holder: Holder, before: Before, writeReference: ReferenceWriter): OverrideValue[] {
  const [old, inherited] = [leavesOf(before.fields), leavesOf(before.inherited)];
  const overridden = new Set(before.overrides.map(({ propertyPath }) => propertyPath));
  function isSame(one: EditedField, other: EditedField): boolean {
    const part = holder.partOf(one);
    if (part || holder.partOf(other)) return part === holder.partOf(other);
    return one.text === other.text && isSameReference(one.reference, other.reference);
  }
  /** A listener that is added to an empty list starts as zeros, and Unity leaves those out. */
  function goesWithoutSaying(path: string, { text }: EditedField): boolean {
    const calls = /^(.*\.m_Calls)\.Array\.data\[\d+\]\.m_Arguments\./.exec(path)?.[1];
    const isZero = !text || text === "0";
    return isZero && !overridden.has(path) && inherited.get(`${calls}.Array.size`)?.field.text === "0";
  }
  return [...leavesOf(holder.fields)].flatMap(([propertyPath, { field, isNew }]) => {
    const was = old.get(propertyPath)?.field;
    const refers = field.target !== undefined || (field.reference?.fileId ?? "0") !== "0";
    const isNeeded = was
      ? !isSame(field, was) && (isNew || field.given)
      : isNew
        ? refers || !goesWithoutSaying(propertyPath, field)
        : field.given;
    if (!isNeeded && field.given !== "named") return [];
    return field.reference
      ? { propertyPath, value: "", objectReference: writeReference(field) }
      : { propertyPath, value: field.text ?? field.managedId ?? "" };
  });
}
