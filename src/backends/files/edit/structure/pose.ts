/* An object's position, rotation and scale, as its files give them. */
import type { GameObject } from "../../../../project/scene/parts.ts";
import { parseFields } from "../../../../scene/given-value.ts";
import { type Pose, restingPose } from "../../../../scene/pose.ts";
import { anglesOfQuaternion } from "../../../../scene/rotation.ts";
import type { EditFacts } from "../../../../scene/scene-edit.ts";
import { fieldNamed } from "../../inspect/fields.ts";
import type { EditSession } from "../session.ts";
import { assign } from "../set-properties.ts";
import type { EditSite } from "../site.ts";
import { partHolder } from "../values/open-holder.ts";
import { childrenOf, objectAt, transformOf } from "./siblings.ts";

/** The text of each number of a transform, by a path such as `m_LocalPosition.x`. A model's are in no text file. */
export function transformValues(session: EditSession, object: GameObject): (path: string) => string | undefined {
  const { root } = partHolder(session, session.view(object.file.path), transformOf(object), undefined).fields;
  return (path) => {
    const [name = "", axis = ""] = path.split(".");
    const field = fieldNamed(root, name);
    return field && fieldNamed(field, axis)?.text;
  };
}

/** Leaves out what only a model holds. */
export function poseOf(session: EditSession, object: GameObject): Partial<Pose> {
  const valueAt = transformValues(session, object);
  function numbers(name: string, axes: string): number[] | undefined {
    const values = [...axes].map((axis) => Number(valueAt(`${name}.${axis}`)));
    return values.some(Number.isNaN) ? undefined : values;
  }
  return {
    position: numbers("m_LocalPosition", "xyz"),
    rotation: numbers("m_LocalRotation", "xyzw"),
    scale: numbers("m_LocalScale", "xyz"),
  };
}

/** A rotation is three angles or a quaternion. */
export async function setPose(
  site: EditSite,
  handle: string,
  { position, rotation, scale }: Partial<Pose>,
): Promise<void> {
  const values = parseFields({ m_LocalPosition: position, m_LocalRotation: rotation, m_LocalScale: scale });
  if (values.length > 0) await assign(site, transformOf(objectAt(site, handle)), values);
}

/** The facts of an edit that has put an object somewhere. */
export function placedFacts(site: EditSite, handle: string, more: Partial<EditFacts>): EditFacts {
  const object = objectAt(site, handle);
  const { position, rotation, scale } = poseOf(site.session, object);
  if (!position || !rotation || !scale) {
    site.warnings.add("What was not set of its position, rotation and scale is the model's, and may differ from this.");
  }
  const rounded = (values: readonly number[]): number[] => values.map((value) => Number(value.toPrecision(7)) + 0);
  const angles = anglesOfQuaternion(rotation ?? restingPose.rotation);
  return site.facts(object, {
    index: childrenOf(site.view, object.parent).indexOf(object),
    position: rounded(position ?? restingPose.position),
    rotation: angles.map((angle) => Number(angle.toFixed(3)) % 360),
    scale: rounded(scale ?? restingPose.scale),
    ...more,
  });
}
