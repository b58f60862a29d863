import { extensionOf } from "../common/asset-path.ts";
import { nearestNames } from "../common/nearest-name.ts";
import { showName, showPath } from "../common/show-name.ts";
import { matchHierarchyPath } from "./hierarchy-path.ts";
import { isOfType } from "./inspection.ts";
import type { ObjectPart, ObjectRef } from "./object-ref.ts";
import { Refusal } from "./refusals.ts";
import type { SceneListing } from "./scene-listing.ts";

const candidateLimit = 10;

/** An object by its place in a listing. */
export interface Located<Listing extends SceneListing = SceneListing> {
  scene: Listing;
  index: number;
}

/** The parents and paths of a listing's objects, which its depths alone decide. */
export class Ancestry {
  readonly #parents: Int32Array;

  constructor(private readonly scene: SceneListing) {
    this.#parents = new Int32Array(scene.objects.length);
    const lastAtDepth: number[] = [];
    for (const [index, { depth }] of scene.objects.entries()) {
      this.#parents[index] = lastAtDepth[depth - 1] ?? -1;
      lastAtDepth[depth] = index;
    }
  }

  /** -1 for a root. */
  parentOf(index: number): number {
    return this.#parents[index] ?? -1;
  }

  pathOf(index: number): string {
    const names: string[] = [];
    for (let at = index; at >= 0; at = this.parentOf(at)) names.push(this.scene.objects[at]?.name ?? "");
    return names.reverse().join("/");
  }
}

export function objectsAtPath<Listing extends SceneListing>(
  scenes: readonly Listing[],
  path: string,
): Located<Listing>[] {
  // Only an object whose name can end the path has its own path built.
  const candidates = scenes.flatMap((scene) => {
    const ancestry = new Ancestry(scene);
    return scene.objects.flatMap(({ name }, index) =>
      path.endsWith(name) || name.endsWith(`/${path}`) ? { scene, index, ancestry } : [],
    );
  });
  return matchHierarchyPath(path, candidates, ({ ancestry, index }) => ancestry.pathOf(index));
}

/** The one GameObject that a reference names, or that has the component which it names. */
export function locateObject<Listing extends SceneListing>(
  scenes: readonly Listing[],
  ref: ObjectRef,
): Located<Listing> {
  const { text, id, path } = ref;
  const [only] = scenes;
  if (ref.isTop && only && extensionOf(only.path) === ".prefab") return { scene: only, index: 0 };
  const byId = scenes.flatMap((scene) =>
    id ? scene.objects.flatMap((o, index) => (o.id === id ? { scene, index } : [])) : [],
  );
  const matches = byId.length > 0 || path === undefined ? byId : objectsAtPath(scenes, path);
  const [first] = matches;
  if (first && matches.length === 1) return { scene: first.scene, index: first.index };
  if (first) {
    const candidates = matches.slice(0, candidateLimit).map(({ scene, index }) => {
      const where = scenes.length > 1 ? ` in ${scene.path || scene.name}` : "";
      return `#${scene.objects[index]?.id} ${showPath(new Ancestry(scene).pathOf(index))}${where}`;
    });
    const next = byId.length > 0 ? "Name the one that you mean by its scene and path." : undefined;
    throw new Refusal("AMBIGUOUS", "SEVERAL_OBJECTS", { count: matches.length, name: text }, { candidates, next });
  }
  if (id && (path === undefined || scenes.some(({ objects }) => objects[0]?.id.startsWith(id.slice(0, 3))))) {
    throw staleId(id);
  }
  const names = new Set(scenes.flatMap(({ objects }) => objects.map(({ name }) => name)).filter(Boolean));
  const [near] = nearestNames(text.slice(text.lastIndexOf("/") + 1), names);
  const scene = scenes.map(({ path, name }) => path || name).join(", ");
  const hint = near && ` The nearest name is ${showName(near)}.`;
  throw new Refusal("OBJECT_NOT_FOUND", "NO_SUCH_OBJECT", { name: text, scene }, { hint });
}

export function staleId(id: string): Refusal {
  return new Refusal("STALE_ID", "ID_IS_GONE", { id });
}

/** The components or sub-assets that `part` names. A type without an index names all of that type. */
export function selectParts<Part extends { type: string; name?: string; fileId?: string }>(
  holder: string,
  objects: readonly Part[],
  part: ObjectPart,
): Part[] {
  const isWanted = ({ type }: Part): boolean =>
    /^importer$/i.test(part.type) ? type.endsWith("Importer") : isOfType(type, part.type);
  const typed = objects.filter(isWanted).filter((_, index) => part.index === undefined || index === part.index);
  const found = typed.length > 0 ? typed : objects.filter(({ name, fileId }) => [name, fileId].includes(part.text));
  if (found.length > 0) return found;
  const candidates = [...new Set(objects.map(({ type }) => type))].slice(0, 30);
  const next = "Use one of the candidates as component, or after ::.";
  throw new Refusal("OBJECT_NOT_FOUND", "NO_SUCH_PART", { holder, part: part.text }, { candidates, next });
}
