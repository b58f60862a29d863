/*
 * An object's id is 11 letters: 3 from its file, so that files can be searched for it, and 8 from file and object
 * together. It rests on GlobalObjectId, so the Editor and the files give the same id with no table between them.
 * The Unity package computes the same function.
 */

function hash(text: string, seed: number, multiplier: number): number {
  let state = seed;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), multiplier);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

function letters(value: number, count: number): string {
  let text = "";
  for (let rest = value; text.length < count; rest = Math.floor(rest / 26)) {
    text += String.fromCharCode(97 + (rest % 26));
  }
  return text;
}

/** The first three letters of every id in the scene or prefab with this GUID. */
export function idPrefix(fileGuid: string): string {
  return letters(hash(fileGuid, 0x811c9dc5, 0x01000193), 3);
}

export function prefixOfId(id: string): string {
  return id.slice(0, 3);
}

/**
 * `key` is a decimal number: the object's fileID read as unsigned, or, inside a prefab instance,
 * `(instance fileID XOR fileID in the source) AND 0x7FFFFFFFFFFFFFFF`, which is also what play mode reports.
 */
export function objectId(fileGuid: string, key: string): string {
  const text = `${fileGuid}:${key}`;
  return (
    idPrefix(fileGuid) + letters(hash(text, 0x811c9dc5, 0x01000193), 4) + letters(hash(text, 0x9747b28c, 0x5bd1e995), 4)
  );
}
