import { clip } from "../../../common/text-budget.ts";
import type { InspectedObject, Property } from "../../../scene/inspection.ts";
import { type FieldType, fieldOfKey, type TypeCatalog, type TypeSchema } from "../../../scene/type-catalog.ts";
import { unityFieldType } from "./unity-fields.ts";
import { boolText, collisionText, enumName, maskText, unpack } from "./values.ts";

export interface Knowledge {
  layers(): readonly string[];
  /** The object's script, where it has one that could be read. */
  script?: { schema: TypeSchema; types: TypeCatalog };
  /** False for one of Unity's own classes. */
  isScript: boolean;
}

const packedItemsShown = 30;

/** Says what an object's numbers mean, in `label` and `display`. No `value` changes. */
export function annotate(object: InspectedObject, knowledge: Knowledge): InspectedObject {
  const { script, layers } = knowledge;

  /** The type of what lies one step below a value of this type. A managed reference names its own class. */
  function below(type: FieldType | undefined, step: string, label?: string): FieldType | undefined {
    if (type?.kind === "list") return type.element;
    const holder =
      type?.kind === "nested"
        ? type.schema
        : type?.kind === "managed" && label
          ? script?.types.find(label.replaceAll("/", "."))
          : undefined;
    return holder && fieldOfKey(holder, step)?.type;
  }

  function visit(property: Property, type: FieldType | undefined, path: string): Property {
    const children = property.children?.map((inner) =>
      visit(inner, below(type, inner.name, property.label), `${path}.${inner.name}`),
    );
    return { ...property, ...(children && { children }), ...meaningOf(property, type, path) };
  }

  function meaningOf(
    property: Property,
    type: FieldType | undefined,
    path: string,
  ): Pick<Property, "label" | "display"> | undefined {
    const { value, children } = property;
    const bits = children?.length === 1 && children[0]?.name === "m_Bits" ? children[0].value : undefined;
    // Masks of rendering layers and of XR interaction layers are saved in the same form.
    const isLayerMask =
      type && type.kind !== "unknown" ? type.name === "LayerMask" : !type && !/interaction|rendering/i.test(path);
    if (bits && isLayerMask) return { display: `${Number(bits) | 0} (${maskText(Number(bits), layers())})` };
    const rgba = children?.length === 1 && children[0]?.name === "rgba" ? children[0].value : undefined;
    if (rgba && (!type || type.name === "Color32")) return { display: `{rgba: ${rgba}} (${hexColor(Number(rgba))})` };
    if (path === "m_LayerCollisionMatrix" && !knowledge.isScript) {
      const masks = children?.map((row) => Number(row.value)) ?? unpack(value ?? "", 4);
      return masks && { display: clip(collisionText(masks, layers()), 4000) };
    }
    if (!value || property.label || property.length) return undefined;
    if (object.type === "GameObject" && path === "m_Layer") return some("label", layers()[Number(value)]);
    if (type?.kind === "list") return some("display", packedText(value, type.element));
    const builtIn = !knowledge.isScript || path === "m_Enabled" ? unityFieldType(object.type, path) : undefined;
    if (builtIn === "bool" || isPrimitive(type, "bool")) return some("display", boolText(value));
    const enumType = type?.kind === "enum" ? type.schema : builtIn;
    return enumType && some("label", enumName(enumType, Number(value)));
  }

  const root: FieldType | undefined = script && { kind: "nested", name: object.type, schema: script.schema };
  const properties = object.properties.map((property) => {
    // A property that was asked for by its path has that whole path as its name.
    const steps = property.name.replaceAll(".Array.data[", ".[").split(".");
    const type = steps.reduce<FieldType | undefined>((above, step) => below(above, step), root);
    return steps.includes("Array") ? property : visit(property, type, property.name);
  });
  return { ...object, properties };
}

/** Marks what says nothing that the object's heading doesn't. */
export function markImplied(object: InspectedObject): InspectedObject {
  function isImplied({ name, value, reference, overridden }: Property): boolean {
    if (overridden) return false;
    if (name === "m_Name") return value === (object.name ?? "");
    if (name === "m_Script") return reference?.name !== undefined && !reference.missing;
    return name === "m_Enabled" && value === "1";
  }
  return { ...object, properties: object.properties.map((one) => (isImplied(one) ? { ...one, implied: true } : one)) };
}

/** A Color32 has red in its lowest byte. */
function hexColor(rgba: number): string {
  return `#${Buffer.from([0, 8, 16, 24].map((shift) => rgba >>> shift)).toString("hex")}`;
}

function some(key: "label" | "display", text: string | undefined): Pick<Property, "label" | "display"> | undefined {
  return text ? { [key]: text } : undefined;
}

function isPrimitive(type: FieldType | undefined, name: string): boolean {
  return type?.kind === "primitive" && type.name === name;
}

function packedText(hex: string, element: FieldType): string | undefined {
  const isBool = isPrimitive(element, "bool");
  const numbers =
    isBool || isPrimitive(element, "int") || element.kind === "enum" ? unpack(hex, isBool ? 1 : 4) : undefined;
  const items = numbers?.map((number) => {
    if (element.kind === "enum") return enumName(element.schema, number);
    return isBool ? boolText(String(number)) : String(number);
  });
  // An enum may be narrower than an int. Then its values name no member, and the digits are shown as they are.
  if (!items || items.includes(undefined)) return undefined;
  const more = items.length - packedItemsShown;
  return `[${items.slice(0, packedItemsShown).join(", ")}${more > 0 ? `, …${more} more` : ""}]`;
}
