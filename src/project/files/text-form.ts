const marks = { utf8: [0xef, 0xbb, 0xbf], utf16le: [0xff, 0xfe], utf16be: [0xfe, 0xff] };

function markOf(bytes: Buffer): string | undefined {
  return Object.entries(marks).find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0];
}

/** With no byte order mark. Undefined for bytes that are no text. */
export function textOf(bytes: Buffer): string | undefined {
  const mark = markOf(bytes);
  if (mark === "utf16le" || mark === "utf16be") {
    const units = Buffer.from(bytes.subarray(2, bytes.length & ~1));
    return (mark === "utf16be" ? units.swap16() : units).toString("utf16le");
  }
  return bytes.includes(0) ? undefined : bytes.toString("utf8", mark ? marks.utf8.length : 0);
}

/** The text with the encoding, byte order mark and commonest line end of the file that it replaces. */
export function encodeLike(old: Buffer | undefined, text: string): Buffer {
  const oldText = old && textOf(old);
  if (old === undefined || oldText === undefined) return Buffer.from(text);
  const ends = oldText.split("\n").length - 1;
  const windowsEnds = oldText.split("\r\n").length - 1;
  const lines = ends === 0 ? text : text.replace(/\r?\n/g, windowsEnds * 2 > ends ? "\r\n" : "\n");
  const mark = markOf(old);
  if (mark === undefined) return Buffer.from(lines);
  const bytes = Buffer.from(lines.replace(/^\ufeff?/, "\ufeff"), mark === "utf8" ? "utf8" : "utf16le");
  return mark === "utf16be" ? bytes.swap16() : bytes;
}
