import { ScenewardError } from "../../common/errors.ts";
import type { UnityDocument } from "../yaml/index.ts";
import { arrange, type Placement } from "./arrange.ts";
import { ExpandedFile } from "./expanded-file.ts";
import { Component, GameObject, type Part } from "./parts.ts";
import { PrefabInstance, type PrefabSource, sourceGuidOf } from "./prefab-instance.ts";

/** GameObjects and components in one file, its instances expanded. Each costs about 200 bytes. */
export const partLimit = 1_000_000;

const gameObjectClass = 1;
const monoBehaviourClass = 114;
const prefabInstanceClass = 1001;

/** Fills `file` from its documents. `sourceOf` gives the source of a prefab instance by its GUID. */
export function expand(file: ExpandedFile, sourceOf: (guid: string) => PrefabSource): void {
  new Expansion(file).run(sourceOf);
}

class Expansion {
  readonly #objects: GameObject[] = [];
  readonly #others = new Map<string, UnityDocument>();

  constructor(private readonly file: ExpandedFile) {}

  run(sourceOf: (guid: string) => PrefabSource): void {
    const instances: UnityDocument[] = [];
    const stripped: UnityDocument[] = [];
    for (const document of this.file.yaml.documents) {
      if (document.stripped) stripped.push(document);
      else if (document.classId === prefabInstanceClass) instances.push(document);
      else if (this.#others.has(document.fileId) || this.file.written.has(document.fileId)) {
        this.file.warn(document.offset, `a second object has the fileID ${document.fileId}; it is left out.`);
      } else if (document.classId === gameObjectClass) this.#addObject(document);
      else this.#others.set(document.fileId, document);
    }
    for (const object of this.#objects) this.#attachListed(object);
    this.#instantiate(instances, sourceOf);
    for (const document of stripped) this.#link(document);
    this.#attachAdded();
    arrange(this.file, this.#placements());
  }

  #addObject(document: UnityDocument): void {
    const object = new GameObject(this.file, document.fileId, document);
    object.layer = Number(document.text("m_Layer")) || 0;
    object.name = document.text("m_Name") ?? "";
    object.tag = document.text("m_TagString") ?? object.tag;
    object.active = document.text("m_IsActive") !== "0";
    this.#objects.push(object);
    this.file.written.set(document.fileId, object);
  }

  #attachListed(object: GameObject): void {
    const { document } = object;
    if (!document) return;
    for (const fileId of document.localIds("m_Component")) {
      const component = this.#others.get(fileId);
      if (component) object.attach(this.#addComponent(component));
      else this.file.warn(document.offset, `this GameObject lists the component ${fileId}, which is not in the file.`);
    }
  }

  #addComponent(document: UnityDocument): Component {
    const component = new Component(document.fileId, document);
    if (document.classId === monoBehaviourClass) component.script = document.reference("m_Script") ?? { fileId: "0" };
    this.#others.delete(document.fileId);
    this.file.written.set(document.fileId, component);
    return component;
  }

  #instantiate(documents: UnityDocument[], sourceOf: (guid: string) => PrefabSource): void {
    const { file } = this;
    const inFull = this.#writtenInFull(documents);
    const planned: [UnityDocument, PrefabSource][] = [];
    let parts = file.written.size;
    for (const document of documents) {
      const guid = sourceGuidOf(document);
      if (guid === undefined) continue;
      const source = sourceOf(guid);
      const root = inFull.get(document.fileId);
      if (root) root.prefab = source.path;
      else planned.push([document, source]);
      if (!root) parts += source instanceof ExpandedFile ? source.parts.length : 2;
    }
    // Counted before anything is copied, since a few small prefabs can multiply without end.
    if (parts > partLimit) {
      const message = `${file.path} expands to ${parts} GameObjects and components; the limit is ${partLimit}.`;
      throw new ScenewardError("LIMIT_EXCEEDED", message, { next: "Read the prefabs that it is made of one by one." });
    }
    for (const [document, source] of planned) {
      if (file.instances.has(document.fileId)) {
        file.warn(document.offset, `a second object has the fileID ${document.fileId}; it is left out.`);
      } else file.instances.set(document.fileId, new PrefabInstance(file, document, source));
    }
    for (const source of new Set(planned.map(([, source]) => source))) {
      if (source instanceof ExpandedFile) for (const warning of source.warnings) file.note(warning);
      else if (source.warning) file.note(source.warning);
    }
  }

  /** Before Unity 5, an instance's objects were all written out. Gives the root of each such instance. */
  #writtenInFull(instances: UnityDocument[]): Map<string, GameObject> {
    const roots = new Map<string, GameObject>();
    if (instances.length === 0) return roots;
    const field = instances[0]?.typeName === "Prefab" ? "m_PrefabInternal" : "m_PrefabInstance";
    const instanceOf = (part: Part | undefined): string | undefined => part?.owner?.document?.localId(field);
    for (const object of this.#objects) {
      const instance = instanceOf(object);
      if (instance === undefined) continue;
      const father = this.file.written.get(object.transform?.document?.localId("m_Father") ?? "");
      if (instanceOf(father) !== instance) roots.set(instance, object);
    }
    return roots;
  }

  /** A scene's stripped fileIDs follow no rule, so the two references are followed. */
  #link(document: UnityDocument): void {
    const instanceId = document.localId("m_PrefabInstance") ?? document.localId("m_PrefabInternal");
    const instance = this.file.instances.get(instanceId ?? "");
    if (!instance) {
      this.file.warn(document.offset, `the prefab instance ${instanceId ?? 0} of this object is not in the file.`);
      return;
    }
    const target = document.reference("m_CorrespondingSourceObject") ?? document.reference("m_PrefabParentObject");
    const targetId = target?.fileId ?? "0";
    const part = instance.find(targetId);
    if (part) this.file.written.set(document.fileId, part);
    else this.file.hosts.set(document.fileId, instance.hostOf(targetId));
  }

  /** Older files list no additions: the only sign is a component's own m_GameObject. */
  #attachAdded(): void {
    if (this.#others.size === 0) return;
    const listed = [...this.file.instances.values()].flatMap((instance) => instance.additions("m_AddedComponents"));
    const order = [...listed, ...[...this.#others.keys()].map((fileId): [string, number] => [fileId, -1])];
    for (const [fileId, insertIndex] of order) {
      const document = this.#others.get(fileId);
      const ownerId = document?.localId("m_GameObject");
      if (!document || ownerId === undefined) continue;
      const owner = this.file.objectOf(ownerId);
      if (owner) owner.attach(this.#addComponent(document), insertIndex);
      else this.file.warn(document.offset, `this component's GameObject ${ownerId} is not in the file.`);
    }
  }

  #placements(): Placement[] {
    const placements: Placement[] = [];
    for (const object of this.#objects) {
      const transform = object.transform?.document;
      const order = transform?.text("m_RootOrder");
      if (order) object.rootOrder = Number(order);
      const offset = (transform ?? object.document)?.offset ?? 0;
      if (!transform) this.file.warn(offset, "this GameObject has no Transform; it is shown as a root.");
      placements.push({ object, parentId: transform?.localId("m_Father"), offset });
    }
    for (const instance of this.file.instances.values()) {
      placements.push({ object: instance.root, parentId: instance.parentId, offset: instance.document.offset });
    }
    return placements;
  }
}
