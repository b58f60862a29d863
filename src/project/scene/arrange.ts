import { ScenewardError } from "../../common/errors.ts";
import type { ExpandedFile } from "./expanded-file.ts";
import type { GameObject } from "./parts.ts";

export const hierarchyDepthLimit = 4096;

/** An object that this file itself puts somewhere: one of its own, or the root of an instance. */
export interface Placement {
  object: GameObject;
  parentId: string | undefined;
  offset: number;
}

/** Hangs each object under its parent in Unity's order, then fills the file's `objects` and `parts`. */
export function arrange(file: ExpandedFile, placements: Placement[]): void {
  for (const { object, parentId, offset } of placements) {
    if (parentId === undefined) continue;
    object.parent = file.objectOf(parentId);
    if (!object.parent) file.warn(offset, `the parent ${parentId} is not in the file; this is shown as a root.`);
  }
  breakLoops(file, placements);

  const families = new Map<GameObject | undefined, GameObject[]>();
  for (const { object } of placements.toSorted((a, b) => a.offset - b.offset)) {
    const siblings = families.get(object.parent);
    if (siblings) siblings.push(object);
    else families.set(object.parent, [object]);
  }
  const insertions = new Insertions(file);
  for (const [parent, children] of families) {
    if (parent?.instance) insertions.insert(parent, children);
    else if (parent)
      parent.children = inOrder(file, children, () => parent.transform?.document?.localIds("m_Children"));
  }
  const sceneRoots = file.yaml.documents.findLast(({ typeName }) => typeName === "SceneRoots");
  list(
    file,
    inOrder(file, families.get(undefined) ?? [], () => sceneRoots?.localIds("m_Roots")),
  );
}

/** Those that the file lists come first; m_RootOrder places the rest. */
function inOrder(file: ExpandedFile, siblings: GameObject[], listed: () => string[] | undefined): GameObject[] {
  if (siblings.length < 2) return siblings;
  const waiting = new Set(siblings);
  const ordered: GameObject[] = [];
  for (const fileId of listed() ?? []) {
    const object = file.objectOf(fileId);
    if (object && waiting.delete(object)) ordered.push(object);
  }
  const rank = ({ rootOrder }: GameObject): number => rootOrder ?? Number.MAX_SAFE_INTEGER;
  return ordered.concat([...waiting].sort((a, b) => rank(a) - rank(b)));
}

/** Objects added under a part of an instance. They follow its own children unless the instance gives an index. */
class Insertions {
  readonly #places = new Map<GameObject | undefined, { fileId: string; insertIndex: number; rank: number }>();
  readonly #read = new Set<unknown>();

  constructor(private readonly file: ExpandedFile) {}

  insert(parent: GameObject, added: GameObject[]): void {
    if (!this.#read.has(parent.instance)) {
      this.#read.add(parent.instance);
      for (const [fileId, insertIndex] of parent.instance?.additions("m_AddedGameObjects") ?? []) {
        this.#places.set(this.file.objectOf(fileId), { fileId, insertIndex, rank: this.#places.size });
      }
    }
    const listed = added.flatMap((object) => this.#places.get(object) ?? []).sort((a, b) => a.rank - b.rank);
    for (const object of inOrder(this.file, added, () => listed.map(({ fileId }) => fileId))) {
      const at = this.#places.get(object)?.insertIndex ?? -1;
      if (at >= 0) parent.children.splice(at, 0, object);
      else parent.children.push(object);
    }
  }
}

/** A bad merge can make objects their own ancestors, which would hide them all. */
function breakLoops(file: ExpandedFile, placements: Placement[]): void {
  const walkOf = new Map<GameObject, Placement>();
  const placedParent = ({ parent }: GameObject): GameObject | undefined => parent?.instance?.root ?? parent;
  for (const placement of placements) {
    let object: GameObject | undefined = placement.object;
    while (object?.parent && !walkOf.has(object)) {
      walkOf.set(object, placement);
      object = placedParent(object);
    }
    if (!object?.parent || walkOf.get(object) !== placement) continue;
    object.parent = undefined;
    const offset = (object.instance ?? object).document?.offset ?? 0;
    file.warn(offset, "this object is its own ancestor; it is shown as a root.");
  }
}

function list(file: ExpandedFile, roots: GameObject[]): void {
  const waiting = roots.toReversed();
  for (let object = waiting.pop(); object; object = waiting.pop()) {
    object.depth = object.parent ? object.parent.depth + 1 : 0;
    if (object.depth >= hierarchyDepthLimit) {
      const message = `${file.path} nests GameObjects deeper than the limit of ${hierarchyDepthLimit} levels.`;
      throw new ScenewardError("LIMIT_EXCEEDED", message, { next: "Check the file for a runaway script's work." });
    }
    file.objects.push(object);
    object.index = file.parts.push(object) - 1;
    for (const component of object.attached) component.index = file.parts.push(component) - 1;
    for (let at = object.children.length - 1; at >= 0; at--) {
      const child = object.children[at];
      if (child) waiting.push(child);
    }
  }
}
