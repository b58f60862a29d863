import { clip } from "../../common/text-budget.ts";
import { referenceOf, type UnityDocument } from "../../formats/yaml/index.ts";
import { type BoundValues, boundFields, boundOverrides } from "./bound-values.ts";
import { takesValue, withChosenValue } from "./chosen-value.ts";
import { listThree, mapThree, otherSide, type Side, type Three } from "./conflict.ts";
import type { Decisions, Question } from "./decisions.ts";
import { fieldKey, type ListKeys, listKeysFor, targetOfItem } from "./list-keys.ts";
import { fullName, valueText } from "./names.ts";
import { mergeOrder } from "./order.ts";
import { changedPart, Part, type Parts, presentParts } from "./part.ts";
import type { Pins } from "./pins.ts";
import { alignItems, withBothAppended } from "./plain-list.ts";
import { rootOrderOf } from "./root-order.ts";
import { mergesAsSet, wholeItems } from "./set-list.ts";
import { isTransform, localIdOf, overrideOf, parentOf, type Version } from "./version.ts";

export interface MergeContext {
  versions: Three<Version>;
  decisions: Decisions;
  pins: Pins;
}

interface Place {
  /** The serialized path, which is what a person reads. */
  property: string;
  /** Unique in the document. */
  key: string;
  /** The map or list that holds it. */
  holder?: Parts;
}

type Children = Three<ReadonlyMap<string, Part>>;

const parentFields = new Set(["m_Father", "m_GameObject", "m_Modification.m_TransformParent"]);
/** These are relative to the parent. */
const poseFields = /^m_(Local(Position|Rotation|Scale|EulerAnglesHint)|Anchor(edPosition|Min|Max)|SizeDelta)\b/;

/** Merges the versions of one document, field by field. */
export class FieldMerge {
  readonly #documents: Three<UnityDocument | undefined>;

  /** `document` is any version of it. With `isPinned`, fields that only one side changed are looked at too. */
  constructor(
    private readonly context: MergeContext,
    private readonly document: UnityDocument,
    private readonly isPinned: boolean,
  ) {
    const documents = mapThree(context.versions, (version) => version.get(document.fileId));
    // If a conflict keeps an object that one side deleted, there is only the other side's version to go by.
    this.#documents = documents.ours && documents.theirs ? documents : { ...documents, base: undefined };
  }

  text(): string {
    const parts = mapThree(this.#documents, (document) => document && Part.of(document));
    return `${this.#merge(parts, { property: "", key: "" })}\n`;
  }

  /** Undefined if the result has no such part. */
  #merge(parts: Parts, place: Place): string | undefined {
    const pinned = this.isPinned ? this.#pinnedSide(parts, place) : undefined;
    if (pinned) return parts[pinned]?.text;
    const side = changedPart(parts);
    if (side && !(this.isPinned && parts[side])) return parts[side]?.text;
    const isOnBothSides = parts.ours && parts.theirs;
    if ((side || isOnBothSides) && canDescend(parts)) {
      const merged = this.#mergeChildren(parts, place);
      if (merged !== undefined) return merged;
    }
    if (side) return parts[side]?.text;
    // The siblings are renumbered afterwards.
    if (this.#isRootOrder(parts, place)) return isOnBothSides ? parts.ours?.text : undefined;
    return this.#settle(parts, place);
  }

  /** Undefined if the children can't be matched. */
  #mergeChildren(parts: Parts, place: Place): string | undefined {
    const lists = mapThree(parts, (part) => part?.children ?? []);
    const frame = presentParts(parts).find(({ children }) => children.length > 0);
    if (!frame) return undefined;
    if (frame.node.kind === "map") {
      const fields = keyed(lists, ({ name = "", node }) => fieldKey(name, node));
      return fields && frame.withChildren(this.#mergeKeyed(parts, fields, place, undefined));
    }
    for (const keys of listKeysFor(this.document.typeName, place.property)) {
      const items = keyed(lists, ({ node }) => keys.keyOf(node));
      if (!items) continue;
      if (keys.isEditable && isReplacedTwice(items)) return undefined;
      return frame.withChildren(this.#mergeKeyed(parts, items, place, keys));
    }
    if (changedPart(parts)) return undefined;
    const rows = alignItems(lists);
    if (!rows) return this.#mergeAsSet(parts, lists, place, frame);
    const itemPlace = (index: number): Place => ({
      property: `${place.property}.Array.data[${index}]`,
      key: `${place.key}/${index}`,
    });
    return frame.withChildren(rows.flatMap((row, index) => this.#merge(row, itemPlace(index)) ?? []));
  }

  #mergeAsSet(parts: Parts, lists: Three<Part[]>, place: Place, frame: Part): string | undefined {
    const items = keyed(lists, ({ meaning }) => meaning);
    const { fileId, typeName } = this.document;
    const { holder } = place;
    if (!items || !holder || frame.name === undefined) return undefined;
    const context = { versions: this.context.versions, fileId, typeName, holder, name: frame.name };
    return mergesAsSet(items, context)
      ? frame.withChildren(this.#mergeKeyed(parts, items, place, wholeItems))
      : undefined;
  }

  /** `keys` is undefined for the fields of a map. */
  #mergeKeyed(parts: Parts, children: Children, place: Place, keys: ListKeys | undefined): string[] {
    const bound = new Map<string, Side>();
    const isOverrides = place.property === "m_Modification.m_Modifications";
    for (const group of isOverrides ? boundOverrides(children) : keys ? [] : boundFields(children)) {
      const first = group.keys[0] ?? "";
      const pinned = this.isPinned && this.#pinnedSide(childrenAt(children, first), { ...place, key: first });
      const side = pinned || this.#settleTogether(children, group, place, isOverrides);
      for (const key of group.keys) bound.set(key, side);
    }
    const texts = new Map<string, string>();
    for (const key of new Set([...children.ours.keys(), ...children.theirs.keys()])) {
      const child = childrenAt(children, key);
      const side = bound.get(key) ?? (keys?.holdsObjects ? this.#listingSide(parts, key, place) : undefined);
      const text = side ? child[side]?.text : this.#merge(child, { ...placeOfChild(place, key, child), holder: parts });
      if (text !== undefined) texts.set(key, text);
    }
    const lists = mapThree(children, (version) => [...version.keys()]);
    const onClash = keys?.isOrdered ? () => this.#settleOrder(lists, place, keys) : undefined;
    return mergeOrder(lists, new Set(texts.keys()), { onClash, compare: keys?.compare }).flatMap(
      (key) => texts.get(key) ?? [],
    );
  }

  /** The side whose list says whether a pinned object is in this one. */
  #listingSide(lists: Parts, fileId: string, { property }: Place): Side | undefined {
    const { pins, versions } = this.context;
    const side = pins.sideOf(fileId);
    // A side that was saved by an older Unity has no list of roots or of added objects.
    const hasNoSay = side && !lists[side] && versions[side].has(fileId) && !/^m_(Children|Component)$/.test(property);
    return hasNoSay ? undefined : side;
  }

  #pinnedSide(parts: Parts, { property }: Place): Side | undefined {
    const { pins, versions } = this.context;
    const { fileId } = this.document;
    const [node] = presentParts(parts).map((part) => part.node);
    const target = node && presentParts(parts)[0]?.name === undefined ? targetOfItem(node) : undefined;
    const { ours, theirs } = this.#documents;
    if (ours && theirs) {
      const placed = pins.placement.get(fileId);
      const isOwnPose = isTransform(ours) || (target !== undefined && target === this.#rootTarget());
      const isPose = isOwnPose && poseFields.test(node ? (overrideOf(node)?.path ?? property) : property);
      if (placed && (parentFields.has(property) || (isPose && parentOf(ours) !== parentOf(theirs)))) return placed;
    }
    const ofTarget = pins.targets.get(`${fileId} ${target}`);
    if (ofTarget) return ofTarget;
    for (const holder of ["ours", "theirs"] as const) {
      const referred = referredBy(parts[holder]);
      const side = referred === undefined ? undefined : pins.existence.get(referred);
      if (!referred || !side || !this.#documents[side]) continue;
      const other = parts[otherSide(holder)];
      // A reference to an object that goes is taken back, and one that was cleared because it went is restored.
      if (!versions[side].has(referred) ? other || target : side === holder && other && isCleared(other)) return side;
    }
    return undefined;
  }

  #rootTarget(): string | undefined {
    const { base, ours, theirs } = this.#documents;
    return [ours, theirs, base].map((document) => document && rootOrderOf(document)?.target).find(Boolean);
  }

  #isRootOrder(parts: Parts, { property }: Place): boolean {
    if (property !== "m_RootOrder") return false;
    const override = presentParts(parts).map(({ node }) => overrideOf(node))[0];
    return override ? override.target === this.#rootTarget() : isTransform(this.document);
  }

  #settle(parts: Parts, place: Place): string | undefined {
    const isList = presentParts(parts).every(({ node }) => node.kind === "list");
    const appended = isList ? withBothAppended(mapThree(parts, (part) => part?.children ?? [])) : undefined;
    const frame = parts.ours && parts.theirs && appended && canDescend(parts) ? parts.ours : undefined;
    const remover = parts.ours ? (parts.theirs ? undefined : "Theirs") : "Ours";
    let reason = parts.base ? "Both sides changed it." : "Both sides set it.";
    if (remover) reason = `${remover} removed it, and the other side changed it.`;
    else if (isList)
      reason = frame ? "Both sides appended to the list." : "Both sides changed the list, whose items have no keys.";
    const choice = this.context.decisions.ask({
      ...this.#question(place, reason),
      kind: isList ? "list" : "value",
      values: this.#values((version, name) => parts[name] && valueText(version, parts[name].node)),
      alsoAllows: [...(frame ? ["both" as const] : []), ...(takesValue(parts) ? ["value" as const] : [])],
    });
    if (choice === "both") return frame?.withChildren(appended?.map(({ text }) => text) ?? []);
    return typeof choice === "string" ? parts[choice]?.text : withChosenValue(parts, choice.value, place.property);
  }

  #settleTogether(children: Children, group: BoundValues, place: Place, isOverrides: boolean): Side {
    const property = isOverrides ? group.property : joinPath(place.property, group.property);
    const values = this.#values((version, name) => {
      const present = group.keys.flatMap((key) => children[name].get(key) ?? []);
      const label = (part: Part): string => part.name ?? overrideOf(part.node)?.path.slice(property.length + 1) ?? "";
      const texts = present.map((part) => `${label(part)}: ${valueText(version, part.node)}`);
      return texts.length > 0 ? clip(`{${texts.join(", ")}}`, 400) : undefined;
    });
    const key = `${place.key}/${group.keys.toSorted()[0]}`;
    return this.context.decisions.askSide({
      ...this.#question({ property, key }, group.reason),
      kind: "value",
      values,
    });
  }

  #settleOrder(lists: Three<string[]>, place: Place, keys: ListKeys): Side {
    const values = this.#values((version, name) =>
      clip(lists[name].map((key) => (keys.holdsObjects ? fullName(version, key) : key)).join(", "), 400),
    );
    const question = this.#question(place, "Both sides changed the order.");
    return this.context.decisions.askSide({ ...question, kind: "order", values });
  }

  #question({ property, key }: Place, reason: string): Omit<Question, "kind" | "values"> {
    return { fileId: this.document.fileId, property, key, reason };
  }

  #values(textIn: (version: Version, name: keyof Parts) => string | undefined): Three<string | null> {
    const value = (name: keyof Parts): string | null => textIn(this.context.versions[name], name) ?? null;
    return { base: value("base"), ours: value("ours"), theirs: value("theirs") };
  }
}

/** Lines from two versions can be mixed only where they are indented alike. An override is one value. */
function canDescend(parts: Parts): boolean {
  const present = presentParts(parts);
  const columns = new Set(present.flatMap(({ children }) => children[0]?.column ?? []));
  const isAlike = (part: Part): boolean => part.isContainer && part.node.kind === present[0]?.node.kind;
  return columns.size === 1 && present.every((part) => isAlike(part) && !overrideOf(part.node));
}

/** Undefined if a child has no key, or the key of another. */
function keyed(lists: Three<Part[]>, keyOf: (child: Part) => string | undefined): Children | undefined {
  const maps = mapThree(lists, (list) => new Map(list.map((child) => [keyOf(child) ?? "\0", child])));
  const sizes = listThree(lists).map(({ length }) => length);
  return listThree(maps).every((map, index) => map.size === sizes[index] && !map.has("\0")) ? maps : undefined;
}

/** Whether both sides may have renamed one item, which would otherwise be there under both names. */
function isReplacedTwice({ base, ours, theirs }: Children): boolean {
  const hasOwn = (side: Children["ours"], other: Children["ours"]): boolean =>
    [...side.keys()].some((key) => !base.has(key) && !other.has(key));
  return (
    [...base.keys()].some((key) => !ours.has(key) && !theirs.has(key)) && hasOwn(ours, theirs) && hasOwn(theirs, ours)
  );
}

function childrenAt(children: Children, key: string): Parts {
  return mapThree(children, (version) => version.get(key));
}

function placeOfChild(parent: Place, key: string, parts: Parts): Place {
  const [{ name, node }] = presentParts(parts) as [Part];
  const property = name === undefined ? (overrideOf(node)?.path ?? `${parent.property}[${key}]`) : undefined;
  return { property: property ?? joinPath(parent.property, name ?? ""), key: `${parent.key}/${key}` };
}

function joinPath(parent: string, name: string): string {
  // An item of a material's lists is a map with one field, whose name is already in the path.
  if (parent.endsWith(`[${name}]`)) return parent;
  return parent ? `${parent}.${name}` : name;
}

function referenceIn({ node, children }: Part): Part["node"] | undefined {
  return overrideOf(node) ? children.find(({ name }) => name === "objectReference")?.node : node;
}

function referredBy(part: Part | undefined): string | undefined {
  return localIdOf(part && referenceIn(part));
}

function isCleared(part: Part): boolean {
  return referenceOf(referenceIn(part))?.fileId === "0";
}
