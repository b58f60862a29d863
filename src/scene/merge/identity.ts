import type { UnityDocument } from "../../formats/yaml/index.ts";
import { otherSide, type Side, type Three } from "./conflict.ts";
import type { Decisions } from "./decisions.ts";
import { fullName } from "./names.ts";
import { meaningOf } from "./part.ts";
import { withFileIds } from "./references.ts";
import { instanceOf, sourceObjectOf, Version } from "./version.ts";

/*
 * The rest of the merge takes a fileID to mean one object. In a scene Unity numbers new objects from their neighbours,
 * so two sides can give one number to two objects, or two numbers to one object of a prefab instance.
 */

export interface Identified {
  versions: Three<Version>;
  /** Objects of which only the chosen side's is kept. */
  rivals: [fileIds: string[], side: Side][];
}

const identifyingFields = [
  "m_Script",
  "m_GameObject",
  "m_CorrespondingSourceObject",
  "m_PrefabInstance",
  "m_SourcePrefab",
];

/** Lists such cases as conflicts, and gives the versions with fileIDs that agree. */
export function reconcileFileIds(
  versions: Three<Version>,
  changed: readonly string[],
  decisions: Decisions,
): Identified {
  const { base, ours, theirs } = versions;
  const added = changed.filter((id) => !base.has(id));
  const newIds = { ours: new Map<string, string>(), theirs: new Map<string, string>() };
  const rivals: Identified["rivals"] = [];
  const isCollision = (id: string): boolean => {
    const [mine, other] = [ours.get(id), theirs.get(id)];
    return !!mine && !!other && identityOf(mine) !== identityOf(other);
  };
  let lastId = 0n;
  for (const id of added.filter(isCollision)) {
    lastId = lastId > BigInt(id) ? lastId : BigInt(id);
    do lastId++;
    while (lastId === 0n || [base, ours, theirs].some((version) => version.has(String(lastId))));
    newIds.theirs.set(id, String(lastId));
    const choice = decisions.ask({
      kind: "duplicate",
      fileId: id,
      key: "fileID",
      reason: "The sides added different objects with the same fileID. Theirs gets a new one if it is kept.",
      values: { base: null, ours: fullName(ours, id), theirs: fullName(theirs, id) },
      alsoAllows: ["both"],
    });
    if (choice === "ours" || choice === "theirs") rivals.push([[id, String(lastId)], choice]);
  }

  const placeholders = (side: Side): Map<string, string> => {
    const own = added.filter((id) => !versions[otherSide(side)].has(id)).flatMap((id) => versions[side].get(id) ?? []);
    const stripped = own.filter((document) => document.stripped && !newIds.theirs.has(instanceOf(document) ?? ""));
    return new Map(
      stripped.map((document) => [`${instanceOf(document)} ${sourceObjectOf(document)}`, document.fileId]),
    );
  };
  const inTheirs = placeholders("theirs");
  for (const [object, id] of placeholders("ours")) {
    const ids = { ours: id, theirs: inTheirs.get(object) ?? "" };
    if (!ids.theirs) continue;
    const side = decisions.askSide({
      kind: "duplicate",
      fileId: id,
      key: "placeholder",
      reason: "The sides gave one object of the prefab instance two fileIDs. Either choice keeps all their changes.",
      values: { base: null, ours: `fileID ${ids.ours}`, theirs: `fileID ${ids.theirs}` },
    });
    newIds[otherSide(side)].set(ids[otherSide(side)], ids[side]);
  }
  return { versions: { base, ours: renamed(ours, newIds.ours), theirs: renamed(theirs, newIds.theirs) }, rivals };
}

function identityOf(document: UnityDocument): string {
  const fields = identifyingFields.map((name) => document.field(name));
  return [document.classId, document.stripped, ...fields.map((node) => node && meaningOf(node))].join();
}

function renamed(version: Version, newIds: ReadonlyMap<string, string>): Version {
  if (newIds.size === 0) return version;
  const oldIds = [...newIds.keys()];
  const documents = [...version.documents.values()].map((document) =>
    newIds.has(document.fileId) || oldIds.some((id) => document.body.includes(id))
      ? withFileIds(document, newIds)
      : document,
  );
  return new Version(version.head, new Map(documents.map((document) => [document.fileId, document])));
}
