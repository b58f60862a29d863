const guidLength = 32;
const blobLength = 512;
const hex = 1;
const otherWordCharacter = 2;

const classes = new Uint8Array(256).map((_, code) => {
  const character = String.fromCharCode(code);
  return /[0-9a-fA-F]/.test(character) ? hex : /\w/.test(character) ? otherWordCharacter : 0;
});

/**
 * The offsets of all words of exactly 32 hex digits. Any such word covers one of every 32nd byte, so most bytes are
 * never looked at, which makes this several times faster than a regex or a search for "guid".
 */
export function guidOffsets(bytes: Buffer): number[] {
  const offsets: number[] = [];
  const { length } = bytes;
  for (let at = guidLength - 1; at < length; ) {
    let start = at + 1;
    while (start > 0 && classes[bytes[start - 1] ?? 0] === hex) start--;
    if (start > at) {
      at += guidLength;
      continue;
    }
    let end = at + 1;
    const limit = Math.min(length, start + blobLength);
    while (end < limit && classes[bytes[end] ?? 0] === hex) end++;
    if (end - start === blobLength) {
      // A texture or mesh, which fills its line.
      end = bytes.indexOf(10, end);
      if (end < 0) break;
    } else if (end - start === guidLength) {
      const before = start > 0 ? classes[bytes[start - 1] ?? 0] : 0;
      const after = end < length ? classes[bytes[end] ?? 0] : 0;
      if (before === 0 && after === 0) offsets.push(start);
    }
    at = end + guidLength;
  }
  return offsets;
}
