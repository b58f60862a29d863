/* Unity's Euler angles are degrees, applied around z, then x, then y. A quaternion is [x, y, z, w]. */

const { fround } = Math;

/** Each step is rounded to a 32-bit float, as in Unity, so that 90 degrees give the 0.7071068 that its files hold. */
export function quaternionOfAngles(angles: readonly number[]): number[] {
  const [x = [], y = [], z = []] = [0, 1, 2].map((axis) => {
    const half = fround(fround(angles[axis] ?? 0) * fround(Math.PI / 180)) / 2;
    return [0, 1, 2].map((part) => (part === axis ? fround(Math.sin(half)) : 0)).concat(fround(Math.cos(half)));
  });
  const turn = multiplyQuaternions(multiplyQuaternions(y, x), z);
  const length = fround(Math.sqrt(turn.reduce((sum, part) => fround(sum + fround(part * part)), 0)));
  return turn.map((part) => fround(part / length) + 0);
}

/** The rotation `b`, then `a`. */
export function multiplyQuaternions(a: readonly number[], b: readonly number[]): number[] {
  const [ax = 0, ay = 0, az = 0, aw = 1] = a;
  const [bx = 0, by = 0, bz = 0, bw = 1] = b;
  return [
    [aw * bx, ax * bw, ay * bz, -az * by],
    [aw * by, ay * bw, az * bx, -ax * bz],
    [aw * bz, az * bw, ax * by, -ay * bx],
    [aw * bw, -ax * bx, -ay * by, -az * bz],
  ].map((terms) => terms.reduce((sum, term) => fround(sum + fround(term)), 0));
}

/** Each from 0 up to 360. */
export function anglesOfQuaternion([x = 0, y = 0, z = 0, w = 1]: readonly number[]): number[] {
  const length = x * x + y * y + z * z + w * w || 1;
  const sine = (2 * (w * x - y * z)) / length;
  // Looking straight up or down, the turns around y and z are one.
  const radians =
    Math.abs(sine) > 0.999999
      ? [(Math.sign(sine) * Math.PI) / 2, 2 * Math.atan2(y, w), 0]
      : [
          Math.asin(sine),
          Math.atan2(2 * (w * y + x * z), length - 2 * (x * x + y * y)),
          Math.atan2(2 * (w * z + x * y), length - 2 * (x * x + z * z)),
        ];
  return radians.map((angle) => (((angle * 180) / Math.PI + 720) % 360) + 0);
}
