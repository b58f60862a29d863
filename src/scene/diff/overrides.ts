import {
  child,
  isSameReference,
  itemsOf,
  type Reference,
  referenceOf,
  textOf,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import type { Change, Detail } from "./changes.ts";
import { pairByKey } from "./fields.ts";
import type { Findings, Sides } from "./findings.ts";
import type { FileSide, ShownValue } from "./side.ts";
import { colorOfChannels, noReference, valueChange } from "./values.ts";

interface Override {
  target: Reference;
  property: string;
  value: string;
  /** Unless it is null. */
  reference: Reference | undefined;
}

/** The overrides of one prefab instance in one version of its file. */
export class Overrides {
  /** Where a file repeats an override, the last one holds. */
  readonly #byKey = new Map<string, Override>();

  constructor(
    readonly side: FileSide,
    readonly instanceId: string,
    list: YamlNode | undefined,
  ) {
    for (const item of itemsOf(list)) {
      const reference = referenceOf(child(item, "objectReference"));
      const override = {
        target: referenceOf(child(item, "target")) ?? { fileId: "0" },
        property: textOf(child(item, "propertyPath")) ?? "",
        value: textOf(child(item, "value")) ?? "",
        reference: reference?.fileId === "0" ? undefined : reference,
      };
      this.#byKey.set(keyOf(override), override);
    }
  }

  get all(): Override[] {
    return [...this.#byKey.values()];
  }

  /** The value that the instance has: its own, or else its prefab's. */
  valueOf(place: Pick<Override, "target" | "property">, isReference: boolean): ShownValue | undefined {
    const value = this.#plainValue(place, isReference);
    const [, color] = /^(.+)\.[rgba]$/.exec(place.property) ?? [];
    if (!value || !color) return value;
    const channelText = (channel: string): string | undefined =>
      this.#plainValue({ target: place.target, property: `${color}.${channel}` }, false)?.text;
    return { ...value, color: colorOfChannels(channelText) };
  }

  #plainValue(place: Pick<Override, "target" | "property">, isReference: boolean): ShownValue | undefined {
    const own = this.#byKey.get(keyOf(place));
    if (own?.reference && (isReference || own.value === "")) {
      return { text: this.side.nameReference(own.reference), reference: own.reference };
    }
    if (own && own.value !== "" && !isReference) return { text: own.value };
    const inherited = this.side.inheritedValue(this.instanceId, place.target.fileId, place.property);
    if (!own) return inherited;
    // An override is written the same for an empty string and for a null reference.
    return isReference || inherited?.reference ? { text: noReference, reference: { fileId: "0" } } : { text: "" };
  }
}

function keyOf({ target, property }: Pick<Override, "target" | "property">): string {
  return `${target.guid} ${target.fileId} ${property}`;
}

function fate(old: unknown, fresh: unknown): Change["override"] {
  return old && fresh ? "changed" : fresh ? "added" : "removed";
}

/** Lists each override that differs on the object that it changes. True if a sibling index is among them. */
export function compareOverrides(before: Overrides, after: Overrides, findings: Findings): boolean {
  let hasNewIndex = false;
  for (const [, a, b] of pairByKey(before.all, after.all, keyOf)) {
    const place = b ?? a;
    const isReference = !isSameReference(a?.reference, b?.reference);
    if (!place || (a?.value === b?.value && !isReference)) continue;
    const { property, target } = place;
    if (property === "m_RootOrder") {
      findings.foldBookkeeping();
      hasNewIndex = true;
      continue;
    }
    const location = after.side.locateTarget(after.instanceId, target.fileId);
    const values = valueChange(property, before.valueOf(place, isReference), after.valueOf(place, isReference));
    const isObject = location.isHidden ? !!(a?.value || b?.value) : !location.component;
    const isRenamed = property === "m_Name" && isObject && values.old !== values.new;
    const facts = { fileId: after.instanceId, target: target.fileId, override: fate(a, b), ...values };
    findings.add(isRenamed ? "renamed" : "changed", location, facts);
  }
  return hasNewIndex;
}

/** An instance's `m_RemovedComponents` or `m_RemovedGameObjects`. What leaves the list is back in the instance. */
export function compareRemovals(
  { before, after }: Sides,
  instanceId: string,
  list: { of: "components" | "objects"; old: YamlNode | undefined; fresh: YamlNode | undefined },
  findings: Findings,
): void {
  const targets = (node: YamlNode | undefined): string[] =>
    itemsOf(node).map((item) => referenceOf(item)?.fileId ?? "0");
  const [gone, back] =
    list.of === "components" ? (["componentRemoved", "componentAdded"] as const) : (["deleted", "added"] as const);
  for (const [target, a, b] of pairByKey(targets(list.old), targets(list.fresh), String)) {
    if (a && b) continue;
    const location = (b && list.of === "objects" ? before : after).locateTarget(instanceId, target);
    findings.add(b ? gone : back, location, { fileId: instanceId, target, override: fate(a, b) });
  }
}

/** Unity writes these for every instance. */
const placement = /^m_(Name|RootOrder|LocalEulerAnglesHint\.[xyz])$/;

/** What a new instance overrides, but for what Unity writes by itself. */
export function overrideDetails(overrides: Overrides): Detail[] {
  const { side, instanceId } = overrides;
  const root = side.locate(instanceId);
  return overrides.all.flatMap((override) => {
    const { target, property, value } = override;
    const { name, object, component } = side.locateTarget(instanceId, target.fileId);
    const isAtRest = value === (property === "m_LocalRotation.w" ? "1" : "0") || value === "-0";
    if (object === root.object && placement.test(property)) return [];
    if (isAtRest && /^m_Local(Position|Rotation)\./.test(property)) return [];
    const owner = [object === root.object ? "" : name.slice(root.name.length + 1), component]
      .filter(Boolean)
      .join("::");
    return { component: owner || undefined, ...valueChange(property, undefined, overrides.valueOf(override, false)) };
  });
}
