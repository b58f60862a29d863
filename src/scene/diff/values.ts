import { clip } from "../../common/text-budget.ts";
import { child, isSameReference, referenceOf, textOf, type YamlNode } from "../../formats/yaml/index.ts";
import type { ValueChange } from "./changes.ts";
import { aroundDifference } from "./labels.ts";
import type { ReferenceNames, ShownValue } from "./side.ts";

export const noReference = "None";

/** In characters. A mesh or a texture can be one value of many megabytes. */
const valueLimit = 4000;
const compoundLimit = 600;

const rawNames: ReferenceNames = { nameReference: ({ fileId, guid = "" }) => `${guid}&${fileId}` };

/** Any value on one line, with its references by name: `(1, 0, 0)`, `[a, b]` or `{key: value}`. */
export function valueText(node: YamlNode, names: ReferenceNames): string {
  if (node.kind === "scalar") return node.text;
  const reference = referenceOf(node);
  if (reference) return reference.fileId === "0" ? noReference : names.nameReference(reference);
  const inner = (value: YamlNode): string => valueText(value, names) || '""';
  if (node.kind === "list") return `[${joinSome(node.items, inner)}]`;
  if (/^(xyz?w?|rgba?)$/.test(node.entries.map(({ key }) => key).join(""))) {
    return `(${node.entries.map(({ value }) => inner(value)).join(", ")})`;
  }
  const fields = node.entries.filter(({ key }) => key !== "serializedVersion");
  return `{${joinSome(fields, ({ key, value }) => `${key}: ${inner(value)}`)}}`;
}

function joinSome<T>(items: readonly T[], textOfItem: (item: T) => string): string {
  let text = "";
  for (const [index, item] of items.entries()) {
    if (text.length > compoundLimit) return `${text}, … ${items.length - index} more`;
    text += (index > 0 ? ", " : "") + clip(textOfItem(item), 2 * compoundLimit);
  }
  return text;
}

/** Equal for two values exactly when they say the same, however they are wrapped and quoted. */
export function canonicalText(node: YamlNode): string {
  if (node.kind === "scalar") return JSON.stringify(node.text);
  if (node.kind === "list") return `[${node.items.map(canonicalText).join()}]`;
  const reference = referenceOf(node);
  if (reference) return rawNames.nameReference(reference);
  return `{${node.entries.map(({ key, value }) => `${key}:${canonicalText(value)}`).join()}}`;
}

export function showValue(node: YamlNode, names: ReferenceNames): ShownValue {
  return { text: valueText(node, names), reference: referenceOf(node), color: colorOf(node) };
}

/** Zero, nothing or null all the way down, which is what a new field of a script starts as. */
export function isBlank(node: YamlNode): boolean {
  if (node.kind === "scalar") return /^(-?0)?$/.test(node.text);
  if (node.kind === "list") return node.items.length === 0;
  return node.entries.every(({ key, value }) => key === "serializedVersion" || isBlank(value));
}

export function holdsReference(node: YamlNode): boolean {
  if (node.kind === "scalar") return false;
  if (node.kind === "list") return node.items.some(holdsReference);
  const reference = referenceOf(node);
  return reference ? reference.fileId !== "0" : node.entries.some(({ value }) => holdsReference(value));
}

/** A Color has four channels. A Color32 is one number, with red in its lowest byte. */
export function colorOf(node: YamlNode): string | undefined {
  if (node.kind !== "map" || node.entries.length > 4) return undefined;
  const packed = textOf(child(node, "rgba"));
  if (packed === undefined) return colorOfChannels((channel) => textOf(child(node, channel)));
  return /^\d{1,10}$/.test(packed) ? hex([0, 8, 16, 24].map((shift) => (Number(packed) >>> shift) & 255)) : undefined;
}

/** A channel of an HDR colour can pass 1, and is then shown as 1. */
export function colorOfChannels(channelText: (channel: string) => string | undefined): string | undefined {
  const channels = ["r", "g", "b", "a"].map((channel) => Number(channelText(channel) || Number.NaN));
  if (channels.some(Number.isNaN)) return undefined;
  return hex(channels.map((channel) => Math.round(255 * Math.min(1, Math.max(0, channel)))));
}

function hex(bytes: number[]): string {
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function valueChange(property: string, old: ShownValue | undefined, fresh: ShownValue | undefined): ValueChange {
  // Two objects can have one name, and the change would then look like none.
  const looksSame = old?.text === fresh?.text && !isSameReference(old?.reference, fresh?.reference);
  const textFor = (value: ShownValue | undefined): string | null =>
    looksSame && value?.reference ? `${value.text} (fileID ${value.reference.fileId})` : (value?.text ?? null);
  const [oldText, newText] = aroundDifference(textFor(old), textFor(fresh), valueLimit);
  const change: ValueChange = { property, old: oldText, new: newText };
  if (old?.reference) change.oldReference = old.reference;
  if (fresh?.reference) change.newReference = fresh.reference;
  if (old?.color) change.oldColor = old.color;
  if (fresh?.color) change.newColor = fresh.color;
  return change;
}
