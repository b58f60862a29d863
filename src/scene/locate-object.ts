import { ScenewardError } from "../common/errors.ts";
import { nearestNames } from "../common/nearest-name.ts";
import { showName, showPath } from "../common/show-name.ts";
import { matchHierarchyPath } from "./hierarchy-path.ts";
import { asObjectId } from "./object-id.ts";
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

/** The one object that an id or a hierarchy path names. */
export function locateObject<Listing extends SceneListing>(
  scenes: readonly Listing[],
  reference: string,
): Located<Listing> {
  const id = asObjectId(reference);
  const byId = scenes.flatMap((scene) =>
    id ? scene.objects.flatMap((o, index) => (o.id === id ? { scene, index } : [])) : [],
  );
  const matches = byId.length > 0 ? byId : objectsAtPath(scenes, reference);
  const [first] = matches;
  if (first && matches.length === 1) return { scene: first.scene, index: first.index };
  if (first) {
    const candidates = matches.slice(0, candidateLimit).map(({ scene, index }) => {
      const where = scenes.length > 1 ? ` in ${scene.path || scene.name}` : "";
      return `#${scene.objects[index]?.id} ${showPath(new Ancestry(scene).pathOf(index))}${where}`;
    });
    const message = `${matches.length} GameObjects match ${showPath(reference)}.`;
    const next = byId.length > 0 ? "Name the one that you mean by its scene and path." : undefined;
    throw new ScenewardError("AMBIGUOUS", message, { candidates, next });
  }
  if (id && (id !== reference || scenes.some(({ objects }) => objects[0]?.id.startsWith(id.slice(0, 3))))) {
    throw staleId(id);
  }
  const names = new Set(scenes.flatMap(({ objects }) => objects.map(({ name }) => name)).filter(Boolean));
  const [near] = nearestNames(reference.slice(reference.lastIndexOf("/") + 1), names);
  const where = scenes.map(({ path, name }) => path || name).join(", ") || "what is open";
  const hint = near === undefined ? "" : ` The nearest name is ${showName(near)}.`;
  throw new ScenewardError("OBJECT_NOT_FOUND", `No GameObject matches ${showPath(reference)} in ${where}.${hint}`);
}

export function staleId(id: string): ScenewardError {
  return new ScenewardError("STALE_ID", `No GameObject has the id #${id}.`);
}
