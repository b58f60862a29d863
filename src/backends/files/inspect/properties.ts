import {
  bookkeeping,
  type InspectedObject,
  type InspectQuery,
  type ObjectReference,
  type Property,
  valueLengthLimit,
} from "../../../scene/inspection.ts";
import { type Field, fieldNamed, type SerializedFields, stepsOf } from "./fields.ts";

export type NameReference = (reference: NonNullable<Field["reference"]>) => ObjectReference;

/** Turns fields into properties within one call's limits, as the Editor does. */
export class PropertyReader {
  #left: number;

  constructor(private readonly query: InspectQuery) {
    this.#left = query.maxProperties;
  }

  read(load: () => SerializedFields, nameReference: NameReference): Pick<InspectedObject, "properties" | "cut"> {
    if (this.#left <= 0) return { properties: [], cut: true };
    const fields = load();
    const open = new Set<string>();
    const convert = (written: Field | undefined, name: string, depth: number): Property => {
      this.#left--;
      if (!written) return { name };
      const field = behind(fields, written);
      const property: Property = { name };
      if (field.reference?.fileId === "0" || (field.managedId !== undefined && field === written))
        property.value = null;
      else if (field.reference) property.reference = nameReference(field.reference);
      else if (field.children) {
        if (field.isArray) property.isArray = true;
        property.childCount = field.children.length;
        property.children = [];
        // Managed references can form a loop.
        const { managedId = "" } = written;
        if (depth < this.query.maxDepth && !open.has(managedId)) {
          if (managedId) open.add(managedId);
          for (let at = 0; at < Math.min(field.children.length, this.query.maxChildren) && this.#left > 0; at++) {
            const inner = field.children[at];
            property.children.push(convert(inner, field.isArray ? String(at) : (inner?.name ?? ""), depth + 1));
          }
          open.delete(managedId);
        }
      } else {
        const text = field.text ?? "";
        property.value = text.slice(0, valueLengthLimit);
        if (text.length > valueLengthLimit) property.length = text.length;
      }
      if (written.overridden || field.overridden || property.children?.some(({ overridden }) => overridden)) {
        property.overridden = true;
      }
      if (field.label) property.label = field.label;
      return property;
    };

    const { propertyPath } = this.query;
    if (propertyPath) {
      const found = find(fields, propertyPath);
      return { properties: found ? [convert(found, propertyPath, 0)] : [] };
    }
    const properties: Property[] = [];
    for (const field of fields.root.children ?? []) {
      if (this.#left <= 0) return { properties, cut: true };
      if (field && !bookkeeping.has(field.name)) properties.push(convert(field, field.name, 0));
    }
    return { properties };
  }
}

/** A null managed reference has an entry with no type, or none. */
function behind({ managed }: SerializedFields, field: Field): Field {
  const object = field.managedId === undefined ? undefined : managed.get(field.managedId);
  return object?.label ? object : field;
}

function find(fields: SerializedFields, propertyPath: string): Field | undefined {
  let field: Field | undefined = fields.root;
  for (const step of stepsOf(propertyPath)) {
    if (!field) break;
    const parent = behind(fields, field);
    if (step === "Array.size")
      field = parent.isArray ? { name: step, text: String(parent.children?.length) } : undefined;
    else if (typeof step === "number") field = parent.isArray ? parent.children?.[step] : undefined;
    else field = fieldNamed(parent, step) ?? halfOfPair(parent, step);
  }
  return field === fields.root ? undefined : field;
}

/** An element that is written `key: value` has `first` and `second` in a property path. */
function halfOfPair({ name, children = [] }: Field, step: string): Field | undefined {
  const [only] = name === "" && children.length === 1 ? children : [];
  if (only && step === "first") return { name: step, text: only.name };
  return step === "second" ? only : undefined;
}
