import { ScenewardError } from "../../common/errors.ts";
import { gameObjectClass, prefabInstanceClass, type UnityDocument } from "../../formats/yaml/index.ts";
import { arrange, type Placement } from "./arrange.ts";
import { ExpandedFile } from "./expanded-file.ts";
import { Component, GameObject, type Part } from "./parts.ts";
import { PrefabInstance, type PrefabSource, sourceGuidOf } from "./prefab-instance.ts";
import { gameObjectFields, transformFields } from "./skim.ts";

/** GameObjects and components in one file, its instances expanded. */
const partLimit = 1_000_000;

const monoBehaviourClass = 114;

/** Fills `file` from its documents. `sourceOf` gives the source of a prefab instance by its GUID. */
export function expand(file: ExpandedFile, sourceOf: (guid: string) => PrefabSource): void {
  new Expansion(file).run(sourceOf);
}

class Expansion {
  readonly #objects: GameObject[] = [];
  /** Every other document counts as a component until it proves to have no GameObject. */
  readonly #components: Component[] = [];

  constructor(private readonly file: ExpandedFile) {}

  run(sourceOf: (guid: string) => PrefabSource): void {
    const instances: UnityDocument[] = [];
    const stripped: UnityDocument[] = [];
    for (const document of this.file.yaml.documents) {
      if (document.stripped) stripped.push(document);
      else if (document.classId === prefabInstanceClass) instances.push(document);
      else this.#add(document);
    }
    for (const object of this.#objects) this.#fill(object);
    this.#instantiate(instances, sourceOf);
    for (const document of stripped) this.#link(document);
    this.#attachAdded();
    arrange(this.file, this.#placements());
  }

  #add(document: UnityDocument): void {
    const { fileId, classId } = document;
    if (this.file.written.has(fileId)) {
      this.file.warn(document.offset, `a second object has the fileID ${fileId}; it is left out.`);
    } else if (classId === gameObjectClass) {
      const object = new GameObject(this.file, fileId, document);
      this.#objects.push(object);
      this.file.written.set(fileId, object);
    } else {
      const component = new Component(fileId, document);
      if (classId === monoBehaviourClass) component.script = document.reference("m_Script") ?? { fileId: "0" };
      this.#components.push(component);
      this.file.written.set(fileId, component);
    }
  }

  #fill(object: GameObject): void {
    const { document } = object;
    if (!document) return;
    const { components, name, layer, tag, active } = gameObjectFields(document);
    object.name = name;
    object.layer = layer;
    object.tag = tag;
    object.active = active;
    const attached: Component[] = [];
    for (const fileId of components) {
      const component = this.file.written.get(fileId);
      if (component instanceof Component && !component.owner) {
        component.owner = object;
        attached.push(component);
      } else
        this.file.warn(document.offset, `this GameObject lists the component ${fileId}, which is not in the file.`);
    }
    object.attachAll(attached);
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
      if (!root) parts += source instanceof ExpandedFile ? source.partCount : 2;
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

  /** In a scene, a stripped document's fileID can't be computed, so its part is found by its instance and its source. */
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
    const { file } = this;
    const unattached = this.#components.filter(({ owner }) => !owner);
    if (unattached.length === 0) return;
    const listed = [...file.instances.values()].flatMap((instance) => instance.additions("m_AddedComponents"));
    for (const [fileId, insertIndex] of [
      ...listed,
      ...unattached.map(({ fileId }): [string, number] => [fileId, -1]),
    ]) {
      const component = file.written.get(fileId);
      if (!(component instanceof Component) || component.owner || !component.document) continue;
      const ownerId = component.document.localId("m_GameObject");
      const owner = ownerId === undefined ? undefined : file.objectOf(ownerId);
      if (owner) owner.attach(component, insertIndex);
      else file.written.delete(fileId);
      if (ownerId && !owner)
        file.warn(component.document.offset, `this component's GameObject ${ownerId} is not in the file.`);
    }
  }

  #placements(): Placement[] {
    const placements: Placement[] = [];
    for (const object of this.#objects) {
      const transform = object.transform?.document;
      const fields = transform && transformFields(transform);
      object.rootOrder = fields?.rootOrder;
      const offset = (transform ?? object.document)?.offset ?? 0;
      if (!transform) this.file.warn(offset, "this GameObject has no Transform; it is shown as a root.");
      placements.push({ object, parentId: fields?.father, childIds: fields?.children, offset });
    }
    for (const instance of this.file.instances.values()) {
      placements.push({
        object: instance.root,
        parentId: instance.parentId,
        childIds: undefined,
        offset: instance.document.offset,
      });
    }
    return placements;
  }
}
