import { extensionOf } from "../../../common/asset-path.ts";
import { hasCode, ScenewardError } from "../../../common/errors.ts";
import type { EditableFile } from "../../../formats/yaml/editable-file.ts";
import type { ExpandedFile } from "../../../project/scene/expanded-file.ts";
import type { GameObject, Part } from "../../../project/scene/parts.ts";
import { locateObject, staleId } from "../../../scene/locate-object.ts";
import { idPrefix } from "../../../scene/object-id.ts";
import { findEitherReading, isAssetRef, type ObjectRef } from "../../../scene/object-ref.ts";
import { Refusal } from "../../../scene/refusals.ts";
import type { EditFacts } from "../../../scene/scene-edit.ts";
import { choose, idOf, labelOf, withComponents } from "./find-object.ts";
import type { EditSession } from "./session.ts";

const noFacts: EditFacts = {
  id: "",
  name: "",
  path: "",
  type: "",
  target: "",
  prefab: "",
  basePrefab: "",
  temporary: false,
  index: 0,
  position: [],
  rotation: [],
  scale: [],
  leftScenes: [],
  values: [],
  items: [],
  overrides: [],
};

/** Finds the objects of one edit. The scene that it names, or else the first object, decides its place. */
export class EditSite {
  /** What the files could not settle. The result and the dry run pass it on. */
  readonly warnings = new Set<string>();
  /** The fileIDs of the GameObjects of the tree that is being built. */
  newParts: readonly string[] = [];
  #path: string | undefined;

  constructor(
    readonly session: EditSession,
    scene: string,
    /** The facts of the edits before this one in its batch. */
    readonly earlier: readonly EditFacts[] = [],
  ) {
    this.#path = scene ? session.catalog.resolve(scene) : undefined;
  }

  /** False for an edit of an asset, and until an object has been found. */
  get hasPlace(): boolean {
    return this.#path !== undefined;
  }

  /** The scene or prefab of this edit. With none named and no object found, it is the active scene. */
  get path(): string {
    this.#path ??= this.session.openScenes()[0] ?? "";
    return this.#path;
  }

  get isPrefab(): boolean {
    return extensionOf(this.path) === ".prefab";
  }

  get file(): EditableFile {
    return this.session.file(this.path);
  }

  get view(): ExpandedFile {
    return this.session.view(this.path);
  }

  /** The GameObject or component that the edit changes. */
  async target(ref: ObjectRef): Promise<Part> {
    if (isAssetRef(ref)) throw new Refusal("INVALID_ARGUMENT", "TARGET_IS_ASSET", { name: ref.text });
    return findEitherReading(ref, async (reading) => {
      const found = this.lookup(reading);
      if (found.owner?.file.path !== this.path) {
        throw new Refusal("INVALID_ARGUMENT", "TARGET_ELSEWHERE", { name: ref.text, scene: this.path });
      }
      if (!reading.part) return found;
      const all = withComponents(found.owner);
      // Only a base class needs the scripts to be read.
      const isExact =
        all.some(({ type }) => type === reading.part?.type) && !/^Transform|Collider$/.test(reading.part.type);
      return choose(all, reading, "Object", isExact ? undefined : await this.session.types()).part ?? found;
    });
  }

  /** Where a GameObject is wanted, a component stands for its own. */
  async gameObject(ref: ObjectRef): Promise<GameObject> {
    const { owner } = await this.target(ref);
    if (!owner) throw new ScenewardError("INTERNAL", `${ref.text} has no GameObject.`);
    return owner;
  }

  /** What the part of a reference before `::` names. An id is also found in another file, so check `owner.file`. */
  lookup(given: ObjectRef): Part {
    const part = given.newPart === undefined ? undefined : this.view.find(this.newParts[given.newPart] ?? "");
    if (part) return part;
    const ref = this.withEarlierId(given);
    const { scene: view, index } = this.#locate(ref);
    this.#path ??= view.path;
    const object = view.objects[index];
    const found = ref.componentId ? object?.attached.find((one) => idOf(one).endsWith(`.${ref.componentId}`)) : object;
    if (!found) throw staleId(`${ref.id}.${ref.componentId}`);
    return found;
  }

  /** A reference to an earlier edit's result, as the id that it gave. Any other reference stays as it is. */
  withEarlierId(ref: ObjectRef): ObjectRef {
    const text = ref.earlierEdit === undefined ? undefined : this.earlier[ref.earlierEdit]?.id;
    if (text === undefined) return ref;
    if (text === "") throw new Refusal("INVALID_ARGUMENT", "EARLIER_EDIT_HAS_NO_ID");
    const [id, componentId] = text.split(".");
    return { text, id, componentId, part: ref.part };
  }

  /** The facts of an edit whose result names `subject`, a part of the present view. An asset's edit has no subject. */
  facts(subject: Part | undefined, more: Partial<EditFacts> = {}): EditFacts {
    const owner = subject?.owner;
    const named = subject &&
      owner && {
        id: idOf(subject),
        name: owner.name,
        path: owner.path,
        type: subject.typeName,
        target: labelOf(subject),
      };
    return { ...noFacts, scene: owner?.file.path ?? this.#path, ...named, warnings: [...this.warnings], ...more };
  }

  #locate(ref: ObjectRef): { scene: ExpandedFile; index: number } {
    const { session } = this;
    const { id } = ref;
    const here = this.#path === undefined ? undefined : this.view;
    const isForeign = id !== undefined && (!here || !id.startsWith(idPrefix(here.guid)));
    const alike = isForeign ? session.filesWithPrefix(id) : [];
    const homes = alike.map((path) => session.view(path)).filter(({ objects }) => objects.some((one) => one.id === id));
    if (homes.length > 0) return locateObject(homes, ref);
    if (id && ref.path === undefined && !here) throw staleId(id);
    try {
      return locateObject(here ? [here] : session.openScenes().map((path) => session.view(path)), ref);
    } catch (error) {
      throw id && alike.length > 0 && !hasCode(error, "AMBIGUOUS") ? staleId(id) : error;
    }
  }
}
