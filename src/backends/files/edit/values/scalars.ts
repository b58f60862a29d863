/* Numbers, flags, texts and enums. Unity would clamp or drop what doesn't fit; here it is refused. */
import { formatDouble, formatFloat } from "../../../../formats/yaml/floats.ts";
import { type GivenValue, givenKinds } from "../../../../scene/given-value.ts";
import { foldFieldName } from "../../../../scene/property-path.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import type { EnumMember } from "../../../../scene/type-catalog.ts";
import type { EditSite } from "../site.ts";
import { numberPattern } from "./edited-field.ts";
import { misfit, type Slot } from "./find-field.ts";
import type { Holder } from "./holder.ts";

const largestFloat = 3.4028235e38;
const [leastInt, mostUint] = [-(2n ** 31n), 2n ** 32n - 1n];

/** The text that Unity saves for the value. */
export function scalarText(site: EditSite, holder: Holder, slot: Slot, value: GivenValue): string {
  const { shape, path } = slot;
  if (holder.typeName === "GameObject" && path === "m_Layer") {
    return `${value.isNamed ? layerNumber(site, slot, value.text ?? "") : wholeNumber(slot, value, 0n, 31n)}`;
  }
  switch (shape.kind) {
    case "flag":
      if (value.flag === undefined) throw misfit(slot, "NEEDS_FLAG");
      return value.flag ? "1" : "0";
    case "float":
      return formatFloat(realNumber(holder, slot, value));
    case "double":
      return formatDouble(realNumber(holder, slot, value));
    case "text":
      return checkedText(site, holder, slot, value);
    case "char":
      return `${value.text?.length === 1 ? value.text.charCodeAt(0) : wholeNumber(slot, value, 0n, 65535n)}`;
    case "enum":
      if (!value.isNamed) return `${wholeNumber(slot, value, leastInt, mostUint)}`;
      return `${(value.names ?? []).reduce((all, name) => all | memberValue(slot, shape.members, name), 0)}`;
    case "whole": {
      const bits = BigInt(8 * shape.bytes - Number(shape.isSigned));
      return `${wholeNumber(slot, value, shape.isSigned ? -(2n ** bits) : 0n, 2n ** bits - 1n)}`;
    }
    default:
      return untypedText(site, holder, slot, value);
  }
}

export function realNumber({ typeName }: Holder, slot: Slot, { number }: GivenValue): number {
  if (number === undefined) throw misfit(slot, "NEEDS_NUMBER");
  const fits = Number.isFinite(number)
    ? slot.shape.kind === "double" || Math.abs(number) <= largestFloat
    : !typeName.endsWith("Transform");
  if (!fits) throw misfit(slot, "NUMBER_OUT_OF_RANGE", { number: formatDouble(number) });
  return number;
}

export function wholeNumber(slot: Slot, { whole, isRounded }: GivenValue, least: bigint, most: bigint): bigint {
  if (isRounded) throw misfit(slot, "NUMBER_WAS_ROUNDED");
  if (whole && BigInt(whole) >= least && BigInt(whole) <= most) return BigInt(whole);
  throw misfit(slot, "NEEDS_WHOLE_NUMBER", { least: `${least}`, most: `${most}` });
}

export function layerMaskText(site: EditSite, slot: Slot, value: GivenValue): string {
  const mask = value.isNamed
    ? (value.names ?? []).reduce((all, name) => all | (1n << BigInt(layerNumber(site, slot, name))), 0n)
    : wholeNumber(slot, value, leastInt, mostUint);
  return `${BigInt.asUintN(32, mask)}`;
}

function layerNumber({ session }: EditSite, slot: Slot, name: string): number {
  const layer = name === "" ? -1 : session.layers().indexOf(name);
  if (layer < 0) throw misfit(slot, "NO_SUCH_LAYER", { name });
  return layer;
}

function checkedText({ session }: EditSite, holder: Holder, slot: Slot, { text }: GivenValue): string {
  if (text === undefined) throw misfit(slot, "NEEDS_TEXT");
  if (holder.typeName === "GameObject" && slot.path === "m_TagString" && !session.tags().includes(text)) {
    throw misfit(slot, "NO_SUCH_TAG", { names: session.tags().join(", ") });
  }
  return text;
}

function memberValue(slot: Slot, members: readonly EnumMember[], name: string): number {
  const member =
    members.find((one) => one.name === name) ?? members.find((one) => foldFieldName(one.name) === foldFieldName(name));
  if (!member) {
    const names = members.slice(0, 60).map((one) => one.name);
    throw misfit(slot, "NO_SUCH_MEMBER", { name, names: names.join(", ") });
  }
  if (member.value === undefined)
    throw needsUnity(`Only the compiler can tell the number of ${name}. Give the number.`);
  return member.value;
}

/** With no declaration, the present text tells a number from a text, and a fraction shows that it is a float. */
function untypedText(site: EditSite, holder: Holder, slot: Slot, value: GivenValue): string {
  const { field, path } = slot;
  const old = field.text ?? "";
  const isOverride = holder.typeName === "PrefabInstance";
  if (value.kind === givenKinds.text) {
    const isNumber = numberPattern.test(value.text ?? "");
    const isCleared = holder.isPartial && value.text === "";
    if (isOverride || isCleared || !numberPattern.test(old)) return value.text ?? "";
    if (!isNumber) {
      if (value.flag !== undefined && /^[01]$/.test(old)) return value.flag ? "1" : "0";
      throw needsUnity(
        `${path} holds the number ${old}, and no script on disk says that it may hold a name or a text.`,
      );
    }
  } else if (value.kind !== givenKinds.number && value.kind !== givenKinds.flag) {
    throw misfit(slot, numberPattern.test(old) ? "NEEDS_NUMBER" : "NEEDS_TEXT");
  } else if (!isOverride && !field.isAssumed && !numberPattern.test(old)) throw misfit(slot, "NEEDS_TEXT");

  if (value.kind === givenKinds.flag) {
    if (!isOverride && !/^[01]?$/.test(old)) throw misfit(slot, "NEEDS_NUMBER");
    return value.flag ? "1" : "0";
  }
  const hadFraction = /[.eI]/.test(old);
  if (value.isRounded && !hadFraction) throw misfit(slot, "NUMBER_WAS_ROUNDED");
  if (!value.whole && !hadFraction && !isOverride) {
    site.warnings.add(`The type of ${path} is not known here. If it is a whole number, Unity drops the fraction.`);
  }
  if (value.text !== undefined) return value.text;
  // Unity's own classes have hardly any doubles. A script's field may be one, so it keeps all its digits.
  const isNative = !holder.fields.root.children?.some((top) => top?.name === "m_Script") && !holder.isPartial;
  const number = value.number ?? 0;
  if (value.whole && number !== 0) return value.whole;
  return isNative && Math.abs(number) <= largestFloat ? formatFloat(number) : formatDouble(number);
}
