import { child, textOf } from "../../formats/yaml/index.ts";
import { changedSide, mapThree, otherSide, type Side, sides, type Three } from "./conflict.ts";
import type { Part } from "./part.ts";
import { overrideOf } from "./version.ts";

/** Fields or overrides that make sense only together, and that the two sides have changed differently. */
export interface BoundValues {
  keys: string[];
  property: string;
  reason: string;
}

type Children = Three<ReadonlyMap<string, Part>>;

/** The two lists of a serialized dictionary, and the parts of a managed reference. */
export function boundFields(children: Children): BoundValues[] {
  const all = [...new Set([...children.ours.keys(), ...children.theirs.keys()])];
  const found: BoundValues[] = [];
  for (const name of all.filter((key) => /key/i.test(key))) {
    const values = name.replace("key", "value").replace("Key", "Value");
    if (values === name || !all.includes(values) || children.ours.get(name)?.node.kind !== "list") continue;
    const reason = "These lists are a dictionary's keys and values, and both sides changed it.";
    if (isChanged(children, name)) found.push({ keys: [name, values], property: name, reason });
  }
  if (["rid", "type", "data"].every((key) => all.includes(key)) && isChanged(children, "type")) {
    const reason = "The managed reference has another class on one side, and other values on the other.";
    found.push({ keys: ["type", "data"], property: "data", reason });
  }
  return found.filter(({ keys }) => differ(children, keys));
}

/** The four numbers of a rotation, and a list's elements with its size. */
export function boundOverrides(children: Children): BoundValues[] {
  const groups = new Map<string, BoundValues>();
  for (const [key, { node }] of new Map([...children.base, ...children.ours, ...children.theirs])) {
    const { target, path = "" } = overrideOf(node) ?? {};
    const rotation = /^(.*Rotation)\.[xyzw]$/i.exec(path)?.[1];
    const property = rotation ?? /^(.*?)\.Array\./.exec(path)?.[1];
    if (property === undefined) continue;
    const reason = rotation
      ? "Both sides changed the rotation."
      : "The list's size and its elements were changed apart.";
    const group = groups.get(`${target} ${property}`) ?? { keys: [], property, reason };
    group.keys.push(key);
    groups.set(`${target} ${property}`, group);
  }
  return [...groups]
    .filter(
      ([name, { keys }]) =>
        differ(children, keys) && (!keys[0]?.includes(".Array.") || isResized(children, name, keys)),
    )
    .map(([, group]) => group);
}

/** One side may append while the other edits an element. Any other change of size may have shifted the elements. */
function isResized(children: Children, list: string, keys: readonly string[]): boolean {
  const sizeKey = `${list}.Array.size`;
  const sizeIn = (version: keyof Children): number =>
    Number(textOf(child(children[version].get(sizeKey)?.node, "value")));
  const changedIndexes = (side: Side): number[] =>
    keys
      .filter((key) => isChanged(children, key, side))
      .flatMap((key) => /^\.Array\.data\[(\d+)\]/.exec(key.slice(list.length))?.[1] ?? [])
      .map(Number);
  return sides.some((side) => {
    if (!isChanged(children, sizeKey, side)) return false;
    const other = otherSide(side);
    if (isChanged(children, sizeKey, other) || !(sizeIn(side) > (sizeIn("base") || 0))) return true;
    const first = Math.min(sizeIn(side), ...changedIndexes(side));
    return changedIndexes(other).some((index) => index >= first);
  });
}

function isChanged(children: Children, key: string, side?: Side): boolean {
  const was = children.base.get(key)?.meaning;
  return (side ? [side] : sides).some((one) => children[one].get(key)?.meaning !== was);
}

function differ(children: Children, keys: readonly string[]): boolean {
  return !changedSide(mapThree(children, (version) => keys.map((key) => version.get(key)?.meaning).join("\n")));
}
