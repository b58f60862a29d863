import { someNames } from "../../common/more-lines.ts";
import { child, entriesOf, itemsOf, type UnityDocument } from "../../formats/yaml/index.ts";
import { changedSide, listThree, mapThree, otherSide, type Side, sides, type Three } from "./conflict.ts";
import type { Fault } from "./faults.ts";
import type { MergeContext } from "./merge-fields.ts";
import { fullName, objectName } from "./names.ts";
import { meaningOf } from "./part.ts";
import {
  fieldsOf,
  instanceOf,
  isInstance,
  isTransform,
  parentOf,
  sourceObjectOf,
  targetKey,
  type Version,
} from "./version.ts";

const sideNames = { ours: "Ours", theirs: "Theirs" };

/** The changed documents of one side. */
interface Trees {
  /** For each that the other side lacks: its own fileID, and those below it that the other side lacks too. */
  below: Map<UnityDocument, string[]>;
  /** Those that both sides have, by their parent. */
  children: Map<string, UnityDocument[]>;
}

/** Finds the conflicts that concern whole objects, and pins what each covers to the side that is chosen. */
export class ObjectConflicts {
  /** The faults that a choice has accepted. */
  readonly accepted = new Set<string>();
  readonly #settledDeletions = new Set<UnityDocument>();
  readonly #trees = new Map<Side, Trees>();

  /** `changed` are the fileIDs that differ between the versions. */
  constructor(
    private readonly context: MergeContext,
    private readonly changed: readonly string[],
  ) {}

  /** Those that show before anything is merged. */
  settleEvident(): void {
    const all = this.changed.map((id) => ({ id, ...mapThree(this.context.versions, (version) => version.get(id)) }));
    for (const { id, base, ours, theirs } of all) {
      if (!ours || !theirs) continue;
      if (!changedSide(mapThree({ base, ours, theirs }, (document) => document && (parentOf(document) ?? ""))))
        this.#settleParents("parent", [id], "The sides moved it to different parents.");
      const reason = whyNotByField({ base, ours, theirs });
      if (reason) this.#settleContent(id, reason);
    }
    for (const { id, base, ours, theirs } of all) {
      const kept = ours && theirs ? undefined : (ours ?? theirs);
      if (!base || !kept || meaningOf(fieldsOf(base), true) === meaningOf(fieldsOf(kept), true)) continue;
      const keeper = ours ? "ours" : "theirs";
      this.#settleDeletion(
        id,
        keeper,
        `changed ${fullName(this.context.versions[keeper], id)}${changedFields(base, kept)}`,
      );
    }
  }

  /** One that shows only in the merged file. */
  settle(fault: Fault, merged: Version): void {
    const { fileId } = fault;
    switch (fault.kind) {
      case "missingObject": {
        const keeper = sides.find((side) => this.context.versions[side].has(fault.missing));
        if (keeper) this.#settleDeletion(fault.missing, keeper, `${fullName(merged, fileId)} refers to it`);
        break;
      }
      case "wrongParent":
        if (sides.every((side) => this.context.versions[side].has(fault.child)))
          this.#settleParents("parent", [fault.child], "The sides disagree about its parent.");
        else this.#settleUnlisted(fault.child, merged);
        break;
      case "loop":
        this.#settleParents("loop", fault.members, "Together, the sides' moves make it a child of itself.");
        break;
      case "twoComponents":
      case "twoRoots":
        this.#settleRivals(fault);
        break;
      case "removedTarget":
        this.#settleRemoval(fileId, fault.target);
        break;
      case "otherSource":
        this.#settleContent(fileId, "One side replaced its prefab, and the other changed overrides of the old one.");
        break;
      case "missingManagedReference":
        this.#settleContent(fileId, `One side removed the managed reference ${fault.rid}, and the other uses it.`);
    }
  }

  /** Keeps the objects of the chosen side, each with all that only its side has below it. */
  pinRivals(fileIds: readonly string[], side: Side): void {
    for (const keeper of sides) {
      for (const id of fileIds) {
        const document = this.context.versions[keeper].get(id);
        if (document && !this.context.versions[otherSide(keeper)].has(id)) this.#pinTree(document, keeper, side);
      }
    }
  }

  /** A deleted object and all that was deleted with it are one conflict. */
  #settleDeletion(fileId: string, keeper: Side, cause: string): void {
    const { versions, decisions } = this.context;
    const deleter = otherSide(keeper);
    const kept = versions[keeper];
    const top = this.#missingOwners(kept.get(fileId), keeper).findLast((owner) => versions.base.has(owner.fileId));
    if (!top || this.#settledDeletions.has(top)) return;
    this.#settledDeletions.add(top);
    const deleted = versions.base.get(top.fileId)?.stripped
      ? "no longer uses this object of the prefab instance"
      : "deleted it";
    const side = decisions.askSide({
      kind: "deleted",
      fileId: top.fileId,
      reason: `${sideNames[deleter]} ${deleted}, and ${keeper} changed or uses it.`,
      values: { base: fullName(versions.base, top.fileId), ours: null, theirs: null, [keeper]: cause },
    });
    this.#pinTree(top, keeper, side);
  }

  /** Pins `top` and what lies below it, as far as only `keeper` has it. */
  #pinTree(top: UnityDocument, keeper: Side, side: Side): void {
    const { versions, pins } = this.context;
    const other = versions[otherSide(keeper)];
    const { below, children } = this.#treesOf(keeper);
    const members = below.get(top) ?? [];
    pins.add("existence", members, side);
    for (const document of members.flatMap((id) => children.get(id) ?? [])) {
      // Both sides have this child. If its parent stays, it is where the side that moved it has put it.
      const was = versions.base.get(document.fileId);
      const wasMovedOut = was && parentOf(was) === parentOf(document) && !other.get(document.fileId)?.stripped;
      this.#pinPlacement([document.fileId], wasMovedOut ? otherSide(keeper) : side);
    }
  }

  #treesOf(keeper: Side): Trees {
    const known = this.#trees.get(keeper);
    if (known) return known;
    const { versions } = this.context;
    const trees: Trees = { below: new Map(), children: new Map() };
    for (const document of this.changed.flatMap((id) => versions[keeper].get(id) ?? [])) {
      for (const owner of this.#missingOwners(document, keeper)) append(trees.below, owner, document.fileId);
      const parent = versions[otherSide(keeper)].has(document.fileId) ? parentOf(document) : undefined;
      if (parent) append(trees.children, parent, document);
    }
    this.#trees.set(keeper, trees);
    return trees;
  }

  /** The document and its owners in `keeper`, as far up as the other side lacks them. */
  #missingOwners(document: UnityDocument | undefined, keeper: Side): UnityDocument[] {
    const { versions } = this.context;
    const owners: UnityDocument[] = [];
    for (const owner of versions[keeper].ownersFrom(document)) {
      if (versions[otherSide(keeper)].has(owner.fileId)) break;
      owners.push(owner);
    }
    return owners;
  }

  #settleParents(kind: "parent" | "loop", fileIds: readonly string[], reason: string): void {
    const { versions, decisions, pins } = this.context;
    const moved = fileIds.filter((id) => versions.ours.has(id) && versions.theirs.has(id));
    if (moved.length === 0) return;
    const values = mapThree(versions, (version) => {
      const paths = moved.flatMap((id) => version.get(id) ?? []).map((document) => objectName(version, document));
      return paths.length > 0 ? someNames(paths, 5) : null;
    });
    const meanwhile = moved.map((id) => pins.placement.get(id)).find(Boolean);
    this.#pinPlacement(moved, decisions.askSide({ kind, fileId: moved[0], reason, values }, meanwhile));
  }

  /** One side made a prefab instance of an object, which keeps its fileIDs, and a conflict about those took it away. */
  #settleUnlisted(fileId: string, merged: Version): void {
    const { versions, decisions } = this.context;
    const values = mapThree(versions, (version) => (version.has(fileId) ? fullName(version, fileId) : null));
    const reason = "One side put this in the place of an object that the other changed or deleted.";
    if (merged.has(fileId)) this.pinRivals([fileId], decisions.askSide({ kind: "object", fileId, reason, values }));
  }

  #pinPlacement(fileIds: readonly string[], side: Side): void {
    const { versions, pins } = this.context;
    pins.add("placement", fileIds, side);
    // An instance's parent lists a placeholder for it, which exists only while something refers to it.
    for (const id of fileIds) {
      for (const version of [versions.ours, versions.theirs]) {
        const document = version.get(id);
        if (!document || !isInstance(document)) continue;
        const isOwn = (other: UnityDocument): boolean =>
          other.stripped && isTransform(other) && instanceOf(other) === id;
        const placeholders = [...version.documents.values()].filter(isOwn).map(({ fileId }) => fileId);
        pins.add("placement", placeholders, side);
        pins.add(
          "existence",
          placeholders.filter((placeholder) => versions[side].has(placeholder)),
          side,
        );
      }
    }
  }

  #settleRivals(fault: Extract<Fault, { other: string }>): void {
    const { versions, decisions, pins } = this.context;
    const ids = [fault.fileId, fault.other];
    const isRoots = fault.kind === "twoRoots";
    const choice = decisions.ask(
      {
        kind: "duplicate",
        fileId: ids.toSorted()[0],
        key: ids.toSorted()[1],
        reason: isRoots
          ? "Each side gave the prefab another root."
          : `Each side added one of these to the object, which ${fault.mayBeFine ? "may allow" : "allows"} only one.`,
        values: mapThree(versions, (version) => {
          const own = ids.filter((id) => version.has(id));
          return own.length > 0 ? own.map((id) => `${fullName(version, id)} {fileID: ${id}}`).join(", ") : null;
        }),
        alsoAllows: fault.mayBeFine ? ["both"] : [],
      },
      ids.map((id) => pins.existence.get(id)).find(Boolean),
    );
    if (choice !== "ours" && choice !== "theirs") {
      this.accepted.add(JSON.stringify(fault));
      return;
    }
    const objects = sides.flatMap((side) => ids.flatMap((id) => versions[side].get(id)?.localId("m_GameObject") ?? []));
    this.pinRivals(isRoots ? [...objects, ...ids] : ids, choice);
    this.#pinPlacement(
      ids.filter((id) => versions.ours.has(id) && versions.theirs.has(id)),
      choice,
    );
  }

  #settleRemoval(instance: string, target: string): void {
    const { versions, decisions, pins } = this.context;
    const removes = (version: Version): boolean => {
      const document = version.get(instance);
      const lists = ["m_RemovedComponents", "m_RemovedGameObjects"].map((name) => document?.field(name, 2));
      return lists.flatMap((list) => itemsOf(list)).some((item) => targetKey(item) === target);
    };
    const side = decisions.askSide({
      kind: "deleted",
      fileId: instance,
      key: target,
      reason: `One side removed the prefab's object with fileID ${target.split(" ")[1]}, and the other changed or uses it.`,
      values: mapThree(versions, (version) => (removes(version) ? null : "kept")),
    });
    pins.add("targets", [`${instance} ${target}`], side);
    const isPlaceholder = (document: UnityDocument | undefined): boolean =>
      !!document?.stripped && instanceOf(document) === instance && sourceObjectOf(document) === target;
    this.pinRivals(
      this.changed.filter((id) => sides.some((one) => isPlaceholder(versions[one].get(id)))),
      side,
    );
  }

  #settleContent(fileId: string, reason: string): void {
    const { versions, decisions, pins } = this.context;
    const was = versions.base.get(fileId);
    const values = mapThree(versions, (version) => {
      const document = version.get(fileId);
      return document ? document.typeName + (was ? changedFields(was, document) : "") : null;
    });
    pins.add("content", [fileId], decisions.askSide({ kind: "object", fileId, reason, values }));
  }
}

/** Why the fields of two versions of a document can't be matched with each other. */
function whyNotByField(documents: Three<UnityDocument | undefined>): string | undefined {
  const present = listThree(documents).filter((document) => document !== undefined);
  const differ = (aspect: (document: UnityDocument) => unknown): boolean => new Set(present.map(aspect)).size > 1;
  if (changedSide(mapThree(documents, (document) => document?.body))) return undefined;
  if (differ(({ classId, stripped }) => `${classId} ${stripped}`) || differ(({ indent }) => indent))
    return "One side changed its type or layout, and the other its values.";
  // Before Unity 2021.2, managed references were numbered anew at each save.
  const oldRegistry = (document: UnityDocument): string => {
    const registry = child(fieldsOf(document), "references");
    const types = child(registry, "RefIds")
      ? []
      : entriesOf(registry).flatMap(({ value }) => child(value, "type") ?? []);
    return types.map((type) => meaningOf(type)).join();
  };
  return differ(oldRegistry) ? "Both sides changed it, and its managed references were renumbered." : undefined;
}

function changedFields(before: UnityDocument, after: UnityDocument): string {
  const [old, now] = [before, after].map(
    (document) => new Map(fieldsOf(document).entries.map(({ key, value }) => [key, meaningOf(value)])),
  ) as [Map<string, string>, Map<string, string>];
  const names = [...new Set([...old.keys(), ...now.keys()])].filter((name) => old.get(name) !== now.get(name));
  return names.length > 0 ? `: ${someNames(names, 6)}` : "";
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}
