import { addressOf, scenePathOf } from "../../backends/asset-names.ts";
import type { Sourced } from "../../backends/choose.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { readAbout, withSceneBackend } from "../../backends/scope.ts";
import { type Located, locateObject, selectParts } from "../../scene/locate-object.ts";
import { asHierarchyPath, findEitherReading, parseObjectRef } from "../../scene/object-ref.ts";
import type { SceneListing } from "../../scene/scene-listing.ts";

export interface ListArgs {
  scene?: string;
  root?: string;
}

export interface SceneListings {
  scenes: SceneListing[];
  root?: Located;
}

export async function listScenes(args: ListArgs, context: ProjectContext): Promise<Sourced<SceneListings>> {
  const scene = await scenePathOf(args.scene, context);
  if (!args.root) {
    return withSceneBackend(context, { scene }, async (backend) => ({ scenes: (await backend.list(scene)).scenes }));
  }
  const typed = { scene, target: parseObjectRef(args.root) };
  const address = scene ? typed : await addressOf(typed, context);
  return findEitherReading(asHierarchyPath(address.target), (target) =>
    readAbout(context, { ...address, target }, async (backend, path) => {
      const root = locateObject((await backend.list(path, target)).scenes, target);
      // A component stands for its GameObject, which must have it.
      const types = ["GameObject", ...(root.scene.objects[root.index]?.components ?? [])];
      if (target.part)
        selectParts(
          target.text,
          types.map((type) => ({ type })),
          target.part,
        );
      return { scenes: [root.scene], root };
    }),
  );
}
