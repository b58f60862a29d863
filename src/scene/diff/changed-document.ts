import {
  child,
  entriesOf,
  gameObjectClass,
  itemsOf,
  prefabInstanceClass,
  referenceOf,
  textOf,
  type UnityDocument,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import { outOfOrder } from "./documents.ts";
import { compareFields, type LoneField } from "./fields.ts";
import type { Findings, Sides } from "./findings.ts";
import { compareOverrides, compareRemovals, Overrides } from "./overrides.ts";
import type { DiffObject, FileSide } from "./side.ts";
import { topLevel } from "./structure.ts";
import { canonicalText, holdsReference, isBlank, valueChange } from "./values.ts";

/** The GameObjects of the new version whose children may have changed their order. Undefined is the top level. */
export type SuspectParents = Set<DiffObject | undefined>;

type Node = YamlNode | undefined;

const placeholderFields = new Set([
  "m_CorrespondingSourceObject",
  "m_PrefabInstance",
  "m_PrefabParentObject",
  "m_PrefabInternal",
]);
const transformTypes = new Set(["Transform", "RectTransform"]);

/** A newer Unity raises `serializedVersion` by itself, and fills in the name of a script's class. */
function isVersionMark(property: string, a: Node, b: Node): boolean {
  if (property === "m_EditorClassIdentifier") return !textOf(a) || !textOf(b);
  return /(^|\.)serializedVersion$/.test(property);
}

/** Compares two versions of one document whose text differs. */
export class ChangedDocument {
  constructor(
    private readonly sides: Sides,
    private readonly old: UnityDocument,
    private readonly fresh: UnityDocument,
    private readonly findings: Findings,
    private readonly suspects: SuspectParents,
  ) {}

  compare(): void {
    const { old, fresh, findings } = this;
    const { fileId } = fresh;
    const countBefore = findings.count;
    const changes = compareFields(old.parse(), fresh.parse(), {
      ...this.sides,
      handles: (property, a, b) => this.#handles(property, a, b),
      folds: (field) => this.#folds(field),
    });
    if (old.classId !== fresh.classId) changes.unshift({ property: "(type)", old: old.typeName, new: fresh.typeName });
    for (const change of changes) {
      const location = this.sides.after.locate(fileId);
      const isName = change.property === "m_Name" && (fresh.classId === gameObjectClass || !location.object);
      findings.add(isName ? "renamed" : "changed", location, { fileId, ...change });
    }
    if (findings.count === countBefore) findings.folded.rewritten++;
  }

  /**
   * Unity writes every field of a class, so one that comes or goes was added to the class or taken from it. It is still
   * listed if it holds a reference, or, in a script, any value: somebody may have set that.
   */
  #folds({ key, parent, value }: LoneField): boolean {
    const { old, fresh, findings } = this;
    if (old.classId !== fresh.classId || holdsReference(value)) return false;
    const name = `${fresh.typeName}.${key}`;
    if (fresh.typeName !== "MonoBehaviour") {
      // Further down, a key without Unity's prefix may belong to a dictionary, such as a platform in the player's settings.
      return (parent === "" || key.startsWith("m_")) && findings.foldVersionField(name);
    }
    if (isBlank(value)) return findings.foldVersionField(name);
    const field = {
      fileId: fresh.fileId,
      property: parent ? `${parent}.${key}` : key,
      name,
      value: canonicalText(value),
    };
    findings.noteScriptField(JSON.stringify(fresh.reference("m_Script")), field);
    return false;
  }

  /** The fields that make up the hierarchy become changes of the hierarchy, not of a value. */
  #handles(property: string, a: Node, b: Node): boolean {
    const { classId, typeName, stripped } = this.fresh;
    if (isVersionMark(property, a, b)) return isSame(a, b) || this.findings.foldVersionField(`${typeName}.${property}`);
    // A placeholder only says which object it stands for, and that is what references to it then mean.
    if (stripped) return !placeholderFields.has(property) && this.#bookkeeping(a, b);
    if (classId === prefabInstanceClass) return this.#handlesInInstance(property, a, b);
    if (classId === gameObjectClass) return property === "m_Component" && this.#components(a, b);
    if (typeName === "SceneRoots") return property === "m_Roots" && this.#children(a, b);
    if (!transformTypes.has(typeName)) return false;
    if (property === "m_Father") return this.#parent(property, a, b);
    if (property === "m_Children") return this.#children(a, b);
    return property === "m_RootOrder" && this.#bookkeeping(a, b, () => [this.#object()?.parent]);
  }

  #handlesInInstance(property: string, a: Node, b: Node): boolean {
    const { sides, findings } = this;
    const { fileId } = this.fresh;
    const ownerOf = (id: string): string | undefined => sides.after.yaml.document(id)?.localId("m_GameObject");
    switch (property.replace(/^m_Modification\./, "")) {
      case "m_TransformParent":
        return this.#parent(property, a, b);
      case "m_Modifications":
        if (compareOverrides(new Overrides(sides.before, fileId, a), new Overrides(sides.after, fileId, b), findings)) {
          this.suspects.add(this.#object()?.parent);
        }
        return true;
      case "m_RemovedComponents":
        compareRemovals(sides, fileId, { of: "components", old: a, fresh: b }, findings);
        return true;
      case "m_RemovedGameObjects":
        compareRemovals(sides, fileId, { of: "objects", old: a, fresh: b }, findings);
        return true;
      case "m_AddedGameObjects":
        return this.#bookkeeping(a, b, () => addedIds(b).map((id) => sides.after.locate(id).object?.parent));
      case "m_AddedComponents":
        // One list holds the additions to all of the instance's objects.
        for (const owner of new Set(addedIds(b).map(ownerOf))) {
          const onOwner = (id: string): boolean => ownerOf(id) === owner;
          this.#componentOrder(addedIds(a).filter(onOwner), addedIds(b).filter(onOwner));
        }
        return this.#bookkeeping(a, b);
      default:
        return false;
    }
  }

  #object(): DiffObject | undefined {
    return this.sides.after.locate(this.fresh.fileId).object;
  }

  /** `parents` are those whose children may be in another order if the field differs. */
  #bookkeeping(a: Node, b: Node, parents = (): (DiffObject | undefined)[] => []): true {
    if (isSame(a, b)) return true;
    this.findings.foldBookkeeping();
    for (const parent of parents()) this.suspects.add(parent);
    return true;
  }

  #parent(property: string, a: Node, b: Node): boolean {
    if (isSame(a, b)) return true;
    const object = this.#object();
    if (!object) return false;
    const shown = (side: FileSide, node: Node): { text: string; reference: { fileId: string } } => {
      const reference = referenceOf(node) ?? { fileId: "0" };
      return { text: reference.fileId === "0" ? topLevel : side.locate(reference.fileId).name, reference };
    };
    const { before, after } = this.sides;
    const values = valueChange(property, shown(before, a), shown(after, b));
    this.findings.add("moved", after.locateObject(object), { fileId: this.fresh.fileId, ...values });
    return true;
  }

  /** False if the list gains or loses a child that stays where it was. The file is then damaged, or was mended. */
  #children(a: Node, b: Node): boolean {
    if (isSame(a, b)) return true;
    const isScene = this.fresh.typeName === "SceneRoots";
    if (this.sides.after.objects().length === 0 && idsIn(b).length > 0) return false;
    const parentId = (side: FileSide, id: string): string | undefined => {
      const document = side.yaml.document(id);
      const instance = document?.stripped ? side.yaml.document(document.localId("m_PrefabInstance") ?? "") : document;
      return document && (instance?.localId("m_TransformParent", 2) ?? document.localId("m_Father") ?? "0");
    };
    if (!this.#isExplained(idsIn(a), idsIn(b), parentId)) return false;
    return this.#bookkeeping(a, b, () => [isScene ? undefined : this.#object()]);
  }

  #components(a: Node, b: Node): boolean {
    if (isSame(a, b)) return true;
    const ownerId = (side: FileSide, id: string): string | undefined => side.yaml.document(id)?.localId("m_GameObject");
    if (!this.#isExplained(idsIn(a), idsIn(b), ownerId)) return false;
    this.#componentOrder(idsIn(a), idsIn(b));
    this.findings.foldBookkeeping();
    return true;
  }

  /** Whether each id that only one list has is that of a document that came, went or changed its holder. */
  #isExplained(old: string[], fresh: string[], holderOf: (side: FileSide, id: string) => string | undefined): boolean {
    const [oldIds, newIds] = [new Set(old), new Set(fresh)];
    if (old.length - oldIds.size !== fresh.length - newIds.size) return false;
    return [...old.filter((id) => !newIds.has(id)), ...fresh.filter((id) => !oldIds.has(id))].every(
      (id) => holderOf(this.sides.before, id) !== holderOf(this.sides.after, id),
    );
  }

  #componentOrder(old: string[], fresh: string[]): void {
    const stayers = fresh.filter((id) => old.includes(id));
    for (const fileId of outOfOrder(stayers.map((id) => old.indexOf(id))).flatMap((at) => stayers[at] ?? [])) {
      const indexes = { old: String(old.indexOf(fileId)), new: String(fresh.indexOf(fileId)) };
      this.findings.add("reordered", this.sides.after.locate(fileId), { fileId, ...indexes });
    }
  }
}

function isSame(a: Node, b: Node): boolean {
  return a && b ? canonicalText(a) === canonicalText(b) : a === b;
}

/** Each item is a reference, bare or under one key. */
function idsIn(list: Node): string[] {
  return itemsOf(list).map((item) => (referenceOf(item) ?? referenceOf(entriesOf(item)[0]?.value))?.fileId ?? "0");
}

function addedIds(list: Node): string[] {
  return itemsOf(list).map((item) => referenceOf(child(item, "addedObject"))?.fileId ?? "0");
}
