import { clip } from "../../../common/text-budget.ts";
import { child, referenceOf, textOf } from "../../../formats/yaml/index.ts";
import type { Modification } from "../../../project/scene/skim.ts";
import { type Field, fieldNamed, type SerializedFields, stepsOf } from "./fields.ts";

const arraySizeLimit = 1_000_000;
const managedPath = /^managedReferences\[(-?\d+)\](?:\.(.+))?$/;

/** Applies one prefab instance's overrides. Those of the inspected file itself, at level 0, are marked. */
export function applyOverrides(fields: SerializedFields, modifications: readonly Modification[], level: number): void {
  const created = new Set<string>();
  for (const modification of modifications.toSorted((a, b) => rank(a) - rank(b))) {
    const [, managedId, inner] = managedPath.exec(modification.propertyPath) ?? [];
    if (managedId !== undefined && inner === undefined) {
      setManagedType(fields, managedId, modification.value, level);
      created.add(managedId);
      continue;
    }
    const start = managedId === undefined ? fields.root : fields.managed.get(managedId);
    const steps = stepsOf(inner ?? modification.propertyPath);
    const resizes = steps.at(-1) === "Array.size";
    const trail = start && walk(start, resizes ? steps.slice(0, -1) : steps);
    const field = trail?.at(-1);
    if (!trail || !field || field === fields.root) continue;
    if (resizes) resize(field, Number(modification.value));
    else setValue(field, modification, level, created);
    if (level === 0) for (const passed of trail) passed.overridden = true;
  }
}

/** New objects first, then sizes from the outside in, so that values find their places. */
function rank({ propertyPath }: Modification): number {
  if (/^managedReferences\[-?\d+\]$/.test(propertyPath)) return 0;
  return propertyPath.endsWith(".Array.size") ? propertyPath.length : Number.MAX_SAFE_INTEGER;
}

/** The value is the assembly, a space and the full type name; empty for null. */
function setManagedType({ managed }: SerializedFields, id: string, value: string, level: number): void {
  const label = value.slice(value.indexOf(" ") + 1);
  if (managed.get(id)?.label !== label) managed.set(id, { name: "", children: [], label, overridden: level === 0 });
}

/** Makes the fields that are missing, since a script may have gained them after its prefab was saved. */
function walk(start: Field, steps: (string | number)[]): Field[] | undefined {
  const trail = [start];
  let field = start;
  for (const step of steps) {
    let next: Field | undefined;
    if (typeof step === "number") {
      // With no size in any file, the array is at least as long as its overrides show.
      if (!field.isArray || field.sizeUnknown) {
        resize(field, Math.max(step + 1, field.children?.length ?? 0));
        field.sizeUnknown = true;
      }
      // Unity keeps overrides of elements that the array no longer has.
      if (!field.children || step >= field.children.length) return undefined;
      next = field.children[step] ??= field.name === "m_Calls" ? emptyListener() : { name: "" };
    } else {
      if (field.isArray || field.text || field.reference || field.managedId !== undefined) return undefined;
      field.text = undefined;
      field.children ??= [];
      next = fieldNamed(field, step);
      if (!next) {
        next = { name: step };
        field.children.push(next);
      }
    }
    trail.push(next);
    field = next;
  }
  return trail;
}

/** Overrides name only some fields of a new element. A UnityEvent's listener is the one whose others we know. */
function emptyListener(): Field {
  const value = (name: string, text: string): Field => ({ name, text });
  const nothing = (name: string): Field => ({ name, reference: { fileId: "0", level: 0 } });
  const callArguments = [
    nothing("m_ObjectArgument"),
    value("m_ObjectArgumentAssemblyTypeName", ""),
    value("m_IntArgument", "0"),
    value("m_FloatArgument", "0"),
    value("m_StringArgument", ""),
    value("m_BoolArgument", "0"),
  ];
  const children = [
    nothing("m_Target"),
    value("m_TargetAssemblyTypeName", ""),
    value("m_MethodName", ""),
    value("m_Mode", "0"),
    { name: "m_Arguments", children: callArguments },
    value("m_CallState", "0"),
  ];
  return { name: "", children };
}

function resize(field: Field, size: number): void {
  if (!Number.isInteger(size) || size < 0 || size > arraySizeLimit) return;
  // Numbers and bools are packed as hex digits, and nothing in a file says how many digits make one element.
  if (field.text) field.label = `packed in its source as ${clip(field.text, 64)}`;
  field.children = field.isArray ? (field.children ?? []) : [];
  field.children.length = size;
  field.isArray = true;
  field.text = undefined;
  field.reference = undefined;
}

function setValue(field: Field, { value, objectReference }: Modification, level: number, created: Set<string>): void {
  if (field.children) return;
  const reference = referenceOf(objectReference) ?? { fileId: "0" };
  const isNew = field.text === undefined && !field.reference;
  if (field.managedId !== undefined || (isNew && created.has(value))) field.managedId = value;
  else if (reference.fileId !== "0" || (field.reference && value === "")) {
    field.reference = { ...reference, type: textOf(child(objectReference, "type")), level };
    field.text = undefined;
  } else {
    field.text = value;
    field.reference = undefined;
  }
}
