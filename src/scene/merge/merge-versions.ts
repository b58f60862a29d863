import type { UnityDocument } from "../../formats/yaml/index.ts";
import { compareFileIds } from "../../formats/yaml/order.ts";
import { type Choices, type Conflict, changedSide, mapThree, type Three } from "./conflict.ts";
import { Decisions } from "./decisions.ts";
import { type Fault, findFaults } from "./faults.ts";
import { reconcileFileIds } from "./identity.ts";
import { FieldMerge, type MergeContext } from "./merge-fields.ts";
import { fullName } from "./names.ts";
import { ObjectConflicts } from "./object-conflicts.ts";
import { mergeOrder } from "./order.ts";
import { Pins } from "./pins.ts";
import { localReferences, withFileIds } from "./references.ts";
import { renumber } from "./root-order.ts";
import { documentFrom, parentOf, textOfDocument, Version } from "./version.ts";

export interface MergedVersion {
  merged: Version;
  /** All of them, whether or not they have a choice. */
  conflicts: Conflict[];
  /** Why `merged` must not be used: with these choices it has a fault that neither side had. */
  unsound?: string;
}

/**
 * Merges the documents, and checks the result as a whole. Each new fault is a conflict, which pins the objects that it
 * involves to one side. The merge is then repeated, until it is sound or no pin is left to add.
 */
export function mergeVersions(given: Three<Version>, choices: Choices): MergedVersion {
  const identities = new Decisions(given, choices);
  const differing = changedFileIds(given);
  const { versions, rivals } = reconcileFileIds(given, differing, identities);
  const changed =
    versions.ours === given.ours && versions.theirs === given.theirs ? differing : changedFileIds(versions);
  const context = { versions, decisions: new Decisions(versions, choices), pins: new Pins() };
  const objects = new ObjectConflicts(context, changed);
  for (const [fileIds, side] of rivals) objects.pinRivals(fileIds, side);
  objects.settleEvident();

  let inherited: Set<string> | undefined;
  const isNew = (fault: Fault): boolean => {
    inherited ??= new Set([versions.ours, versions.theirs].flatMap((side) => findFaults(side, changed).map(keyOf)));
    return !inherited.has(keyOf(fault)) && !objects.accepted.has(keyOf(fault));
  };
  for (;;) {
    // A pin can make a conflict between fields moot, so each round finds those anew.
    const ofFields = new Decisions(versions, choices);
    const merged = mergeDocuments({ ...context, decisions: ofFields }, changed);
    const pinned = context.pins.size;
    const faults = findFaults(merged, changed).filter(isNew);
    for (const fault of faults) objects.settle(fault, merged);
    if (context.pins.size > pinned) continue;
    const conflicts = [identities, context.decisions, ofFields].flatMap((decisions) => [
      ...decisions.conflicts.values(),
    ]);
    const fault = faults.find(isNew);
    return { merged, conflicts, unsound: fault && faultText(fault, merged) };
  }
}

function keyOf(fault: Fault): string {
  return JSON.stringify(fault);
}

/** Documents are compared by their text, so that only those that differ are ever parsed. */
function changedFileIds({ base, ours, theirs }: Three<Version>): string[] {
  const changed = new Set<string>();
  const old = [...base.documents.values()];
  for (const side of [ours, theirs]) {
    const now = [...side.documents.values()];
    // The versions are mostly in the same order, and walking them in step spares a look-up for each document.
    for (let [before, after] = [0, 0]; before < old.length || after < now.length; ) {
      const [was, is] = [old[before], now[after]];
      if (was && was.fileId === is?.fileId) {
        if (textOfDocument(was) !== textOfDocument(is)) changed.add(was.fileId);
        before++;
        after++;
      } else if (is && !base.has(is.fileId)) {
        changed.add(is.fileId);
        after++;
      } else if (was) {
        const moved = side.get(was.fileId);
        if (!moved || textOfDocument(moved) !== textOfDocument(was)) changed.add(was.fileId);
        before++;
      } else after++;
    }
  }
  return [...changed];
}

function mergeDocuments(context: MergeContext, changed: readonly string[]): Version {
  const { versions, decisions, pins } = context;
  const dropped = new Map(
    [...pins.existence].flatMap(([id, side]) => (versions[side].has(id) ? [] : [[id, "0"] as const])),
  );
  const results = new Map<string, UnityDocument | undefined>();
  for (const id of changed) {
    const document = dropped.has(id) ? undefined : mergeDocument(context, id);
    // A reference to what a choice dropped is cleared. An object that has lost its parent is a fault instead.
    const clears = document && dropped.size > 0 && !dropped.has(parentOf(document) ?? "");
    results.set(id, clears ? withFileIds(document, dropped) : document);
  }
  const documents = new Map<string, UnityDocument>();
  for (const id of documentOrder(versions, results)) {
    const document = results.get(id) ?? versions.ours.get(id);
    if (document) documents.set(id, document);
  }
  const heads = mapThree(versions, ({ head }) => head);
  const merged = new Version(heads[changedSide(heads) ?? "ours"], documents);
  for (const document of renumber(versions, merged, changed, decisions, pins.size > 0))
    documents.set(document.fileId, document);
  return merged;
}

function mergeDocument(context: MergeContext, id: string): UnityDocument | undefined {
  const { versions, pins } = context;
  const documents = mapThree(versions, (version) => version.get(id));
  const { base, ours, theirs } = documents;
  const whole = pins.content.get(id);
  if (whole) return documents[whole];
  const any = ours ?? theirs;
  // A deletion that no conflict has pinned takes nothing with it but a root order.
  if (!any || (base && !(ours && theirs) && !pins.existence.has(id))) return undefined;
  const referred = (): string[] =>
    [ours, theirs].flatMap((document) => (document ? [...localReferences(document)] : []));
  const side = ours && theirs ? changedSide(mapThree(documents, (one) => one && textOfDocument(one))) : undefined;
  const isSameType = !(ours && theirs) || (ours.classId === theirs.classId && ours.stripped === theirs.stripped);
  const isPinned = isSameType && pins.bearOn(id, referred);
  if (!isPinned && !(ours && theirs)) return any;
  if (!isPinned && side) return documents[side];
  return documentFrom(any.source.path, new FieldMerge(context, any, isPinned).text());
}

function documentOrder(versions: Three<Version>, results: ReadonlyMap<string, UnityDocument | undefined>): string[] {
  const lists = mapThree(versions, ({ documents }) => [...documents.keys()]);
  const kept = new Set([...results].flatMap(([id, document]) => (document ? id : [])));
  // A scene is sorted by fileID. In a prefab, each GameObject is followed by its components.
  return mergeOrder(lists, kept, {
    compare: versions.ours.isScene ? compareFileIds : undefined,
    doubtful: new Set(results.keys()),
  });
}

function faultText(fault: Fault, merged: Version): string {
  const name = fullName(merged, fault.fileId);
  switch (fault.kind) {
    case "missingObject":
      return `${name} would refer to fileID ${fault.missing}, which would not be in the file`;
    case "wrongParent":
      return `${name} and ${fullName(merged, fault.child)} would disagree on whether one holds the other`;
    case "loop":
      return `${name} would be a child of itself`;
    case "twoComponents":
      return `${name} would be on its object twice`;
    case "twoRoots":
      return `${name} would be a second root of the prefab`;
    case "removedTarget":
      return `${name} would change or use an object that it removes`;
    case "otherSource":
      return `${name} would override a prefab that is not its source`;
    case "missingManagedReference":
      return `${name} would use the managed reference ${fault.rid}, which it would not have`;
  }
}
