import {
  child,
  entriesOf,
  gameObjectClass,
  itemsOf,
  referenceOf,
  textOf,
  type UnityDocument,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import { meaningOf } from "./part.ts";
import { localReferences, visitNodes } from "./references.ts";
import {
  fieldsOf,
  instanceOf,
  isInstance,
  isTransform,
  overrideOf,
  parentOf,
  sourceObjectOf,
  targetKey,
  type Version,
} from "./version.ts";

/** What makes a file unsound as a whole, though each of its documents may be fine. */
export type Fault = { fileId: string } & (
  | { kind: "missingObject"; missing: string }
  | { kind: "wrongParent"; child: string }
  | { kind: "loop"; members: string[] }
  | { kind: "twoComponents" | "twoRoots"; other: string; mayBeFine?: boolean }
  | { kind: "removedTarget"; target: string; use: string }
  | { kind: "otherSource"; target: string }
  | { kind: "missingManagedReference"; rid: string }
);

/** A GameObject may have several of these. Of other built-in types, and of scripts, a merge can't assume it. */
const repeatable = /(Collider|Joint)(2D)?$|^AudioSource$/;
/** These exclude each other too. */
const exclusiveKinds = new Map([
  ["RectTransform", "Transform"],
  ["Rigidbody2D", "Rigidbody"],
  ["ArticulationBody", "Rigidbody"],
  ["SpriteRenderer", "MeshRenderer"],
]);

/** The faults that involve these documents. A merge can cause a fault only in what one of the sides changed. */
export function findFaults(version: Version, fileIds: readonly string[]): Fault[] {
  const documents = fileIds.flatMap((id) => version.get(id) ?? []);
  return [
    ...documents.flatMap((document) => missingObjects(version, document)),
    ...wrongParents(version, documents),
    ...loops(version, documents),
    ...doubledComponents(version, documents),
    ...extraRoots(version, documents),
    ...documents.filter(isInstance).flatMap((instance) => strayOverrides(instance, documents)),
    ...documents.flatMap(missingManagedReferences),
  ];
}

function missingObjects(version: Version, document: UnityDocument): Fault[] {
  const missing = [...localReferences(document)].filter((id) => !version.has(id));
  return missing.map((id) => ({ kind: "missingObject", fileId: document.fileId, missing: id }));
}

/** A parent and its child, or a GameObject and its component, each name the other. */
function wrongParents(version: Version, documents: readonly UnityDocument[]): Fault[] {
  const lists = new Map<UnityDocument, Set<UnityDocument> | undefined>();
  function listedBy(holder: UnityDocument): Set<UnityDocument> | undefined {
    if (!lists.has(holder)) {
      const name = holder.classId === gameObjectClass ? "m_Component" : isTransform(holder) ? "m_Children" : undefined;
      const ids = name && !holder.stripped && holder.field(name) ? holder.localIds(name) : undefined;
      lists.set(holder, ids && new Set(ids.flatMap((id) => version.placedAs(id) ?? [])));
    }
    return lists.get(holder);
  }
  const fault = (fileId: string, child: UnityDocument): Fault => ({ kind: "wrongParent", fileId, child: child.fileId });
  return documents.flatMap((document) => {
    const { fileId } = document;
    const faults = [...(listedBy(document) ?? [])]
      .filter((listed) => (isTransform(document) ? parentOf(listed) : listed.localId("m_GameObject")) !== fileId)
      .map((listed) => fault(fileId, listed));
    const parent = version.get(parentOf(document));
    if (parent && listedBy(parent)?.has(document) === false) faults.push(fault(parent.fileId, document));
    const roots = document.typeName === "SceneRoots" ? document.localIds("m_Roots") : [];
    const nested = roots.flatMap((id) => version.get(id) ?? []).filter((root) => parentOf(root));
    return [...faults, ...nested.map((root) => fault(fileId, root))];
  });
}

function loops(version: Version, documents: readonly UnityDocument[]): Fault[] {
  const visited = new Set<UnityDocument>();
  const faults: Fault[] = [];
  for (const start of documents.filter((document) => isTransform(document) || isInstance(document))) {
    const chain: UnityDocument[] = [];
    let at: UnityDocument | undefined = start;
    for (; at && !visited.has(at); at = version.placedAs(parentOf(at) ?? "")) {
      visited.add(at);
      chain.push(at);
    }
    if (!at || !chain.includes(at)) continue;
    const members = chain.slice(chain.indexOf(at)).map(({ fileId }) => fileId);
    faults.push({ kind: "loop", fileId: members.sort()[0] ?? "", members });
  }
  return faults;
}

function doubledComponents(version: Version, documents: readonly UnityDocument[]): Fault[] {
  const seen = new Map<string, string[]>();
  return documents.flatMap((document): Fault[] => {
    const { fileId, typeName } = document;
    const gameObject = document.stripped ? undefined : version.get(document.localId("m_GameObject"));
    if (!gameObject || repeatable.test(typeName)) return [];
    const script = document.field("m_Script");
    const key = `${gameObject.fileId} ${script ? targetKey(script) : (exclusiveKinds.get(typeName) ?? typeName)}`;
    const others = seen.get(key) ?? [];
    seen.set(key, [...others, fileId]);
    return others.map((other) => ({ kind: "twoComponents", fileId, other, mayBeFine: script !== undefined }));
  });
}

/** A prefab has one root. */
function extraRoots(version: Version, documents: readonly UnityDocument[]): Fault[] {
  const isRoot = (document: UnityDocument): boolean =>
    !document.stripped && (isTransform(document) || isInstance(document)) && !parentOf(document);
  const [first, ...others] = documents.filter(isRoot);
  if (!first || others.length === 0 || version.isScene) return [];
  return others.map(({ fileId }) => ({ kind: "twoRoots", fileId, other: first.fileId }));
}

/** Overrides and uses of what the instance removes, and overrides of a prefab that is no longer its source. */
function strayOverrides(instance: UnityDocument, documents: readonly UnityDocument[]): Fault[] {
  const { fileId } = instance;
  const list = (name: string): readonly YamlNode[] => itemsOf(child(fieldsOf(instance), "m_Modification", name));
  const removed = new Set([...list("m_RemovedComponents"), ...list("m_RemovedGameObjects")].map(targetKey));
  const source = referenceOf(child(fieldsOf(instance), "m_SourcePrefab"))?.guid;
  const faults = list("m_Modifications").flatMap((item): Fault[] => {
    const target = overrideOf(item)?.target ?? "";
    if (removed.has(target)) return [{ kind: "removedTarget", fileId, target, use: meaningOf(item) }];
    return source && !target.startsWith(source) ? [{ kind: "otherSource", fileId, target: meaningOf(item) }] : [];
  });
  for (const document of removed.size > 0 ? documents : []) {
    const target = document.stripped && instanceOf(document) === fileId ? sourceObjectOf(document) : "";
    if (removed.has(target)) faults.push({ kind: "removedTarget", fileId, target, use: document.fileId });
  }
  return faults;
}

function missingManagedReferences(document: UnityDocument): Fault[] {
  const fields = fieldsOf(document);
  const registry = child(fields, "references", "RefIds");
  if (!registry) return [];
  const known = new Set(itemsOf(registry).map((item) => textOf(child(item, "rid"))));
  const faults: Fault[] = [];
  visitNodes(fields, (node) => {
    const rid = entriesOf(node).length === 1 ? textOf(child(node, "rid")) : undefined;
    // A negative id is null.
    if (rid && !rid.startsWith("-") && !known.has(rid))
      faults.push({ kind: "missingManagedReference", fileId: document.fileId, rid });
  });
  return faults;
}
