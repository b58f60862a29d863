import { randomBytes } from "../../common/hashes.ts";

/**
 * A new fileID that `isTaken` allows. Unity's are random, so that two branches don't make the same one: below 2^31 in a
 * scene, and of 63 bits elsewhere. In a scene, a component's id is the next free one after its `neighbour`'s.
 */
export function newFileId(isScene: boolean, isTaken: (fileId: string) => boolean, neighbour?: string): string {
  const isNear =
    isScene && neighbour !== undefined && /^\d{1,10}$/.test(neighbour) && Number(neighbour) < 2 ** 31 - 100;
  let candidate = isNear ? BigInt(neighbour) + 1n : randomId(isScene);
  while (isTaken(`${candidate}`)) candidate++;
  return `${candidate}`;
}

/** Each range leaves room for the ids that follow, and stays clear of the small ids of a scene's settings. */
function randomId(isScene: boolean): bigint {
  const [least, most] = isScene ? [2n ** 20n, 2n ** 31n - 2n ** 20n] : [2n ** 53n, 2n ** 63n - 2n ** 20n];
  return least + (Buffer.from(randomBytes(8)).readBigUInt64LE() % (most - least));
}
