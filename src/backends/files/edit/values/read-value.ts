import { builtInPathOf } from "../../../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../../../common/errors.ts";
import { builtInAssets } from "../../../../project/scene/reference-namer.ts";
import { type GivenValue, givenKinds } from "../../../../scene/given-value.ts";
import { formatObjectRef } from "../../../../scene/object-ref.ts";
import { propertyJson, type TypedProperty } from "../../../../scene/property-json.ts";
import { parsePropertyPath } from "../../../../scene/property-path.ts";
import { anglesOfQuaternion } from "../../../../scene/rotation.ts";
import { labelOf, whichOf } from "../find-object.ts";
import type { EditSession } from "../session.ts";
import { objectsOfAsset } from "./asset-objects.ts";
import { type EditedField, numberPattern } from "./edited-field.ts";
import { FieldFinder, type Slot } from "./find-field.ts";
import type { Holder } from "./holder.ts";
import { valueTypes } from "./shapes.ts";

const deepest = 8;
const mostProperties = 2500;

/** A property's value in the form that set_properties takes, and in that of `given` where its type is open. */
export function readValue(session: EditSession, holder: Holder | undefined, path: string, given?: GivenValue): unknown {
  if (!holder) return undefined;
  const finder = new FieldFinder(holder, false);
  const whole = unlessThrown(ScenewardError, () => finder.find(parsePropertyPath(path)));
  if (!whole || whole.field.isAssumed) return undefined;
  if (whole.sizeOf) return whole.field.children?.length ?? 0;
  if (whole.shape === valueTypes.Quaternion && given?.items?.length === 3) {
    const angles = anglesOfQuaternion(finder.childrenOf(whole).map(({ field }) => Number(field.text)));
    return angles.map((angle) => Number(angle.toFixed(3)) % 360);
  }
  let room = mostProperties;
  function convert(written: Slot, depth: number): TypedProperty {
    room--;
    const slot = finder.behind(written);
    const { field, shape } = slot;
    const { name } = written.field;
    if (field.managedId !== undefined || (field.isAssumed && !field.children))
      return { name, form: "text", value: null };
    if (field.reference) return { name, form: "text", value: spell(session, holder, field) };
    if (!field.children) return { name, ...scalarForm(slot, depth === 0 ? given : undefined) };
    const childCount = field.children.length;
    const children: TypedProperty[] = [];
    const inner = field.isArray ? undefined : finder.childrenOf(slot);
    const isTuple = shape.kind === "struct" && /^(Vector\d|Quaternion|Color)$/.test(shape.tuple ?? "");
    for (let at = 0; at < childCount && (isTuple || (room > 0 && depth < deepest)); at++) {
      const next = inner ? inner[at] : finder.elementOf(slot, at);
      if (next) children.push(convert(next, depth + 1));
    }
    const isPair = /^m_SavedProperties\.\w+\.Array\.data\[\d+\]$/.test(slot.path);
    const form = shape === valueTypes.LayerMask ? "layerMask" : isTuple ? "tuple" : isPair ? "pair" : "integer";
    return { name, form, label: field.label, isArray: field.isArray || undefined, childCount, children };
  }
  return propertyJson(convert(whole, 0));
}

function scalarForm(
  { field, shape }: Slot,
  given: GivenValue | undefined,
): Pick<TypedProperty, "form" | "value" | "label"> {
  const value = field.text ?? "";
  if (shape.kind === "enum")
    return { form: "integer", value, label: shape.members.find((one) => `${one.value}` === value)?.name };
  if (shape.kind === "flag" || (shape.kind === "unknown" && given?.kind === givenKinds.flag))
    return { form: "flag", value };
  if (shape.kind === "text" || !numberPattern.test(value)) return { form: "text", value };
  return { form: shape.kind === "float" || /[.e]/.test(value) ? "float" : "integer", value };
}

/** The text that names a reference's object in an edit, or null. */
function spell(session: EditSession, holder: Holder | undefined, field: EditedField): string | null {
  const part = holder?.partOf(field);
  if (part?.owner) return part.isPresent ? `/${labelOf(part)}` : null;
  const { fileId = "0", guid } = field.reference ?? {};
  if (fileId === "0") return null;
  const withPart = (text: string, which: string): string => formatObjectRef({ text, part: { text: which } });
  if (guid && builtInPathOf(guid)) {
    const name = builtInAssets.find((one) => one.guid === guid && one.fileId === fileId)?.name;
    return name ? withPart("built-in", name) : withPart(guid, fileId);
  }
  const path = guid ? session.catalog.pathOf(guid) : holder?.path;
  if (!path) return withPart(guid ?? "", fileId);
  const { objects } = objectsOfAsset(session, path);
  const [main] = objects;
  const object = objects.find((one) => one.fileId === fileId);
  if (object && object === main) return path;
  const beside = objects.filter((one) => one.part && one.part.owner === main?.part);
  if (object && beside.includes(object)) return withPart(path, whichOf(object, beside));
  return withPart(path, (!object?.part && object?.name) || fileId);
}
