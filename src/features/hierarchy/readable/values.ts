import { showName } from "../../../common/show-name.ts";
import type { EnumType } from "./unity-fields.ts";

const layerCount = 32;
const allLayers = Array.from({ length: layerCount }, (_, layer) => layer);

/** Undefined when no member, or no set of flags, has this value. */
export function enumName({ enumMembers, isFlags }: EnumType, value: number): string | undefined {
  const exact = enumMembers.find((member) => member.value === value);
  if (exact || !isFlags || !Number.isSafeInteger(value)) return exact?.name;
  if (value === -1) return "Everything";
  let rest = BigInt(value);
  const names: string[] = [];
  const known = enumMembers.flatMap(({ name, value = 0 }) =>
    value > 0 && Number.isSafeInteger(value) ? { name, value } : [],
  );
  for (const member of known.sort((a, b) => b.value - a.value)) {
    const bits = BigInt(member.value);
    if ((rest & bits) !== bits) continue;
    rest &= ~bits;
    names.unshift(member.name);
  }
  return rest === 0n && names.length > 0 ? names.join(" | ") : undefined;
}

export function boolText(value: string): string | undefined {
  return value === "1" ? "true" : value === "0" ? "false" : undefined;
}

function layerText(layers: readonly string[], layer: number): string {
  return layers[layer] ? showName(layers[layer], 40) : `layer ${layer}`;
}

export function maskText(mask: number, layers: readonly string[]): string {
  const included = allLayers.filter((layer) => mask & (1 << layer));
  const excluded = allLayers.filter((layer) => !(mask & (1 << layer)));
  if (included.length === 0) return "Nothing";
  if (excluded.length === 0) return "Everything";
  const names = (some: number[]): string => some.map((layer) => layerText(layers, layer)).join(", ");
  return excluded.length < included.length ? `Everything but ${names(excluded)}` : names(included);
}

/** `masks` holds, for each layer, the layers that it collides with. Only named layers are shown, as in the Editor. */
export function collisionText(masks: readonly number[], layers: readonly string[]): string {
  const named = allLayers.filter((layer) => layers[layer]);
  const exceptions = named.flatMap((layer) => {
    const ignored = named.filter((other) => other >= layer && !((masks[layer] ?? -1) & (1 << other)));
    const names = ignored.map((other) => layerText(layers, other)).join(", ");
    return ignored.length > 0 ? `${layerText(layers, layer)} with ${names}` : [];
  });
  return `all named layers collide${exceptions.length > 0 ? `, except ${exceptions.join("; ")}` : ""}`;
}

/** A file writes a list of integers or bools as one run of hex digits, each value with its low byte first. */
export function unpack(hex: string, size: 1 | 4): number[] | undefined {
  if (!/^[\da-f]+$/.test(hex) || hex.length % (2 * size) !== 0) return undefined;
  const bytes = Buffer.from(hex, "hex");
  return Array.from({ length: bytes.length / size }, (_, index) => bytes.readIntLE(index * size, size));
}
