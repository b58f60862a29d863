import { gameObjectClass, prefabInstanceClass, type UnityDocument } from "../../formats/yaml/index.ts";
import type { Detail } from "./changes.ts";
import { detailsOfNew } from "./details.ts";
import { type DocumentChanges, outOfOrder } from "./documents.ts";
import type { ChangeFacts, Findings, Sides } from "./findings.ts";
import type { DiffObject, FileSide, Location } from "./side.ts";

export const topLevel = "/";

/** Finds the same GameObject in the other version of a file. */
export class Counterparts {
  readonly #byIdentity = new Map<FileSide, Map<string, DiffObject>>();

  constructor(private readonly sides: Sides) {}

  inAfter(old: DiffObject): DiffObject | undefined {
    return this.#objectsOf(this.sides.after).get(this.sides.before.identityOf(old));
  }

  inBefore(fresh: DiffObject): DiffObject | undefined {
    return this.#objectsOf(this.sides.before).get(this.sides.after.identityOf(fresh));
  }

  #objectsOf(side: FileSide): Map<string, DiffObject> {
    let objects = this.#byIdentity.get(side);
    if (!objects) {
      objects = new Map();
      for (const object of side.objects()) objects.set(side.identityOf(object), object);
      this.#byIdentity.set(side, objects);
    }
    return objects;
  }
}

function isWholeObject({ classId }: UnityDocument): boolean {
  return classId === gameObjectClass || classId === prefabInstanceClass;
}

/** A placeholder or the list of a scene's roots only serves the other documents. */
function isBookkeeping({ stripped, typeName }: UnityDocument): boolean {
  return stripped || typeName === "SceneRoots";
}

function factsOf({ fileId }: UnityDocument, { object, component }: Location): ChangeFacts {
  return object && !component ? { fileId, components: [...object.components], prefab: object.prefab } : { fileId };
}

/** Every new GameObject is a change of its own, and holds its components. */
export function listAdded(after: FileSide, added: DocumentChanges["added"], findings: Findings): void {
  const ownObjects = new Set(
    added.filter((it) => it.classId === gameObjectClass && !it.stripped).map((it) => after.locate(it.fileId).object),
  );
  for (const document of added) {
    if (isBookkeeping(document)) {
      findings.foldBookkeeping();
      continue;
    }
    const location = after.locate(document.fileId);
    const isComponent = location.object !== undefined && !isWholeObject(document);
    if (isComponent && ownObjects.has(location.object)) continue;
    const explain = (): Detail[] => detailsOfNew(after, document);
    findings.add(isComponent ? "componentAdded" : "added", location, { ...factsOf(document, location), explain });
  }
}

/** A deleted GameObject stands for its components, and for all that was below it and went with it. */
export function listRemoved(
  before: FileSide,
  removed: DocumentChanges["removed"],
  isGone: (object: DiffObject) => boolean,
  findings: Findings,
): void {
  const wholes = removed.filter((document) => isWholeObject(document) && !document.stripped);
  const deleted = new Set(wholes.map(({ fileId }) => before.locate(fileId).object));
  const goesWithDeleted = (start: DiffObject | undefined): boolean => {
    for (let object = start; object; object = object.parent) {
      if (deleted.has(object)) return true;
      if (!isGone(object)) break;
    }
    return false;
  };
  for (const document of removed) {
    if (isBookkeeping(document)) {
      findings.foldBookkeeping();
      continue;
    }
    const location = before.locate(document.fileId);
    const { object } = location;
    const isComponent = object !== undefined && !isWholeObject(document);
    if (goesWithDeleted(isComponent ? object : object?.parent)) continue;
    const descendants = object && !isComponent ? countBelow(object, isGone) : 0;
    const facts = { ...factsOf(document, location), descendants: descendants || undefined };
    findings.add(isComponent ? "componentRemoved" : "deleted", location, facts);
  }
}

function countBelow(top: DiffObject, isGone: (object: DiffObject) => boolean): number {
  const found = [top];
  for (const object of found) for (const child of object.children) if (isGone(child)) found.push(child);
  return found.length - 1;
}

/** Lists the fewest children that have to move to give the new order. Those that came or left move nobody. */
export function listReordered(
  { before, after }: Sides,
  parent: { old: DiffObject | undefined; fresh: DiffObject | undefined },
  findings: Findings,
): void {
  const childrenOf = (side: FileSide, object: DiffObject | undefined): readonly DiffObject[] =>
    object?.children ?? side.objects().filter((root) => !root.parent);
  const oldIndexes = new Map(childrenOf(before, parent.old).map((object, index) => [before.identityOf(object), index]));
  const stayers = childrenOf(after, parent.fresh).flatMap((object, index) => {
    const old = oldIndexes.get(after.identityOf(object));
    return old === undefined ? [] : { object, old, index };
  });
  const movers = outOfOrder(stayers.map(({ old }) => old)).flatMap((at) => stayers[at] ?? []);
  for (const { object, old, index } of movers) {
    findings.add("reordered", after.locateObject(object), { old: String(old), new: String(index) });
  }
}
