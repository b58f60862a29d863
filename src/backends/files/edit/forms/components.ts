/* Unity's own components that files can add, and the rules for having them on one GameObject. */
import { audioAndAnimationForms } from "./audio-and-animation.ts";
import type { Form } from "./form.ts";
import { physics2DForms, physicsForms } from "./physics.ts";
import { renderingForms } from "./rendering.ts";

export const componentForms: ReadonlyMap<string, Form> = new Map(
  Object.entries({ ...physicsForms, ...physics2DForms, ...renderingForms, ...audioAndAnimationForms }),
);

/** The class that one of Unity's components needs beside it, besides a Transform. */
export function requiredByBuiltIn(type: string): string | undefined {
  if (/Joint$|^ConstantForce$/.test(type)) return "Rigidbody";
  if (/Joint2D$|^ConstantForce2D$/.test(type)) return "Rigidbody2D";
  if (/^Audio\w+Filter$/.test(type)) return "AudioBehaviour";
  return type === "Canvas" ? "RectTransform" : undefined;
}

const mayRepeat = /Collider(2D)?$|Joint$|^AudioSource$/;
const physics3D = /Collider$|Joint$|^(Rigidbody|CharacterController|ArticulationBody)$/;
const physics2D = /(Collider|Joint|Rigidbody)2D$/;

const exclusive: readonly (readonly [RegExp, RegExp])[] = [
  [physics3D, physics2D],
  [/^(MeshFilter|MeshRenderer|SkinnedMeshRenderer)$/, /^SpriteRenderer$/],
  [/^Rigidbody$/, /^ArticulationBody$/],
];

/** Whether Unity would refuse to add one of its components beside another. */
export function conflicts(added: string, present: string): boolean {
  if (added === present) return !mayRepeat.test(added);
  return exclusive.some(
    ([one, other]) => (one.test(added) && other.test(present)) || (other.test(added) && one.test(present)),
  );
}
