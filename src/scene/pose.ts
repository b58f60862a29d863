import { multiplyQuaternions } from "./rotation.ts";

/** A transform's local values. The rotation is a quaternion. */
export interface Pose {
  position: number[];
  rotation: number[];
  scale: number[];
}

export const restingPose: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/**
 * The pose that keeps an object where it is when its parent changes. Each chain lists the parents, nearest first, up to
 * an ancestor that both share. Under a turned parent with an uneven scale, the scale is the nearest that exists.
 */
export function reparented(pose: Pose, oldParents: readonly Pose[], newParents: readonly Pose[]): Pose {
  function carried(vector: readonly number[], isPoint: boolean): number[] {
    const shift = (one: Pose, axis: number): number => (isPoint ? (one.position[axis] ?? 0) : 0);
    let result = [...vector];
    for (const one of oldParents) {
      const scaled = result.map((part, axis) => part * (one.scale[axis] ?? 1));
      result = turned(scaled, one.rotation).map((part, axis) => part + shift(one, axis));
    }
    for (const one of newParents.toReversed()) {
      const shifted = result.map((part, axis) => part - shift(one, axis));
      result = turned(shifted, inverse(one.rotation)).map((part, axis) => divided(part, one.scale[axis] ?? 1));
    }
    return result;
  }
  const turns = [
    ...oldParents.map((one) => one.rotation),
    ...newParents.toReversed().map((one) => inverse(one.rotation)),
  ];
  const rotation = turns.reduce((sum, turn) => multiplyQuaternions(turn, sum), pose.rotation);
  const scale = pose.scale.map((length, axis) => {
    const edge = turned([0, 0, 0].with(axis, length), pose.rotation);
    return turned(carried(edge, false), inverse(rotation))[axis] ?? length;
  });
  return { position: carried(pose.position, true), rotation, scale };
}

/** Nothing has a size under a parent whose scale is zero. */
function divided(part: number, scale: number): number {
  return scale === 0 ? 0 : part / scale;
}

function inverse([x = 0, y = 0, z = 0, w = 1]: readonly number[]): number[] {
  return [-x, -y, -z, w];
}

function turned([x = 0, y = 0, z = 0]: readonly number[], [i = 0, j = 0, k = 0, w = 1]: readonly number[]): number[] {
  const factor = 2 / (i * i + j * j + k * k + w * w || 1);
  const [a, b, c] = [factor * (j * z - k * y), factor * (k * x - i * z), factor * (i * y - j * x)];
  return [x + w * a + j * c - k * b, y + w * b + k * a - i * c, z + w * c + i * b - j * a];
}
