import { ScenewardError } from "../../common/errors.ts";
import type { ExpandedFile } from "./expanded-file.ts";
import type { GameObject } from "./parts.ts";

const hierarchyDepthLimit = 4096;

/** An object that this file itself puts somewhere: one of its own, or the root of an instance. */
export interface Placement {
  object: GameObject;
  parentId: string | undefined;
  childIds: string[] | undefined;
  offset: number;
}

/** Hangs each object under its parent in Unity's order, then fills the file's `objects`. */
export function arrange(file: ExpandedFile, placements: Placement[]): void {
  if (file.instances.size > 0) placements.sort((a, b) => a.offset - b.offset);
  for (const { object, parentId, offset } of placements) {
    if (parentId === undefined) continue;
    object.parent = file.objectOf(parentId);
    if (!object.parent) file.warn(offset, `the parent ${parentId} is not in the file; this is shown as a root.`);
  }
  breakLoops(file, placements);

  const roots: GameObject[] = [];
  const insertions = new Insertions(file);
  for (const { object } of placements) {
    if (object.parent?.instance) insertions.add(object.parent, object);
    else (object.parent?.children ?? roots).push(object);
  }
  for (const { object, childIds } of placements)
    if (childIds) object.children = inOrder(file, object.children, childIds);
  insertions.insert();
  const sceneRoots = file.yaml.documents.findLast(({ typeName }) => typeName === "SceneRoots");
  list(file, inOrder(file, roots, sceneRoots?.localIds("m_Roots") ?? []));
}

/** Siblings that the file lists come first, in that order. The rest are sorted by m_RootOrder. */
function inOrder(file: ExpandedFile, siblings: GameObject[], listed: string[]): GameObject[] {
  if (siblings.length < 2) return siblings;
  const waiting = new Set(siblings);
  const ordered: GameObject[] = [];
  for (const fileId of listed) {
    const object = file.objectOf(fileId);
    if (object && waiting.delete(object)) ordered.push(object);
  }
  const rank = ({ rootOrder }: GameObject): number => rootOrder ?? Number.MAX_SAFE_INTEGER;
  return ordered.concat([...waiting].sort((a, b) => rank(a) - rank(b)));
}

/** Objects added under a part of an instance. They follow its own children unless the instance gives an index. */
class Insertions {
  readonly #added = new Map<GameObject, GameObject[]>();

  constructor(private readonly file: ExpandedFile) {}

  add(parent: GameObject, child: GameObject): void {
    const siblings = this.#added.get(parent);
    if (siblings) siblings.push(child);
    else this.#added.set(parent, [child]);
  }

  insert(): void {
    const places = new Map<GameObject | undefined, { fileId: string; insertIndex: number; rank: number }>();
    for (const instance of new Set([...this.#added.keys()].map((parent) => parent.instance))) {
      for (const [fileId, insertIndex] of instance?.additions("m_AddedGameObjects") ?? []) {
        places.set(this.file.objectOf(fileId), { fileId, insertIndex, rank: places.size });
      }
    }
    for (const [parent, added] of this.#added) {
      const listed = added.flatMap((object) => places.get(object) ?? []).sort((a, b) => a.rank - b.rank);
      for (const object of inOrder(
        this.file,
        added,
        listed.map(({ fileId }) => fileId),
      )) {
        const at = places.get(object)?.insertIndex ?? -1;
        if (at >= 0) parent.children.splice(at, 0, object);
        else parent.children.push(object);
      }
    }
  }
}

/** A bad merge can make objects their own ancestors, which would hide them all. */
function breakLoops(file: ExpandedFile, placements: Placement[]): void {
  // Until `list` gives the real depths, `depth` holds the number of the walk that first passed an object.
  let walk = 0;
  for (const placement of placements) {
    walk++;
    let object = placement.object;
    while (object.parent && object.depth === 0) {
      object.depth = walk;
      object = object.parent.instance?.root ?? object.parent;
    }
    if (!object.parent || object.depth !== walk) continue;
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
    object.index = file.objects.push(object) - 1;
    file.partCount += 1 + object.componentCount;
    for (let at = object.children.length - 1; at >= 0; at--) {
      const child = object.children[at];
      if (child) waiting.push(child);
    }
  }
}
