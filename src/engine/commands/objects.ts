import { defineCommand } from "../command.ts";

export interface NewGameObject {
  name?: string;
  parent?: string;
  scene?: string;
  primitive?: string;
  prefab?: string;
  position?: number[];
  rotation?: number[];
  scale?: number[];
}

type Vector = { x: number; y: number; z: number };

function toVector(values: number[] | undefined): Partial<Vector> | undefined {
  return values && { x: values[0], y: values[1], z: values[2] };
}

/** Unity's floats have seven digits; the rest is noise from widening them. */
function fromVector(vector: Vector | undefined): number[] {
  return vector ? [vector.x, vector.y, vector.z].map((value) => Number(value.toPrecision(7)) + 0) : [];
}

export const objects = {
  create: defineCommand({
    name: "create_game_object",
    hazard: "write",
    target: ({ parent, scene }: NewGameObject) => parent ?? scene,
    async run({ name, parent, scene, primitive, prefab, position, rotation, scale }: NewGameObject, { editor }) {
      const made = await editor.change("createGameObject", {
        name,
        parent,
        scene,
        source: prefab
          ? { case: "prefab", value: prefab }
          : primitive
            ? { case: "primitive", value: primitive }
            : undefined,
        position: toVector(position),
        rotation: toVector(rotation),
        scale: toVector(scale),
      });
      return {
        id: made.id,
        name: made.name,
        path: made.path,
        scene: made.scene,
        position: fromVector(made.position),
        rotation: fromVector(made.rotation),
        scale: fromVector(made.scale),
        temporary: made.temporary,
      };
    },
  }),
};
