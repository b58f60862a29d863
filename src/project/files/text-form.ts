import { type Encoding, isBinary } from "../../common/decode-text.ts";
import { encodingOfMark, utf8 } from "../../common/encodings.ts";
import { orUndefined, ScenewardError } from "../../common/errors.ts";
import { quote } from "../../common/show-name.ts";

export interface DecodedFile {
  text: string;
  encoding: Encoding;
  /** False if some bytes mean nothing in the encoding. The text has U+FFFD in their place. */
  isValid: boolean;
}

/** A byte-order mark decides the encoding. Otherwise it is the one that the caller names, or UTF-8. */
export function decodeFile(bytes: Buffer, named: Encoding = utf8): DecodedFile {
  const encoding = encodingOfMark(bytes) ?? named;
  const text = orUndefined(() => encoding.decode(bytes, true));
  return { text: text ?? encoding.decode(bytes, false), encoding, isValid: text !== undefined };
}

/** Undefined for a binary file. */
export function textOf(bytes: Buffer): string | undefined {
  return isBinary(bytes) ? undefined : decodeFile(bytes).text;
}

export const howToNameEncoding = "Pass the file's encoding as `encoding`, such as shift_jis or windows-1252.";

/**
 * Encodes text with the encoding, the byte-order mark and the most common line end of the file that it replaces.
 * Throws if that would lose anything: old bytes that the caller can't have read, or text that the encoding can't hold.
 */
export function encodeLike(old: Buffer | undefined, text: string, path = "The file", named?: Encoding): Buffer {
  const { text: oldText, encoding, isValid } = decodeFile(old ?? Buffer.alloc(0), named);
  // A caller who names an encoding and sends no U+FFFD is converting the file.
  if (!isValid && (named === undefined || text.includes("\ufffd"))) {
    const message = `${path} is not valid ${encoding.name.toUpperCase()}, so writing it could destroy text. Nothing was written.`;
    throw new ScenewardError("INVALID_ARGUMENT", message, { next: `${howToNameEncoding} Do so in read_file too.` });
  }
  const ends = old && isBinary(old, encoding) ? 0 : oldText.split("\n").length - 1;
  const windowsEnds = oldText.split("\r\n").length - 1;
  const lines = ends === 0 ? text : text.replace(/\r?\n/g, windowsEnds * 2 > ends ? "\r\n" : "\n");
  // Other programs take a new UTF-16 file for binary unless it has a mark.
  const hasMark = old?.length ? encodingOfMark(old) !== undefined : encoding.name.startsWith("utf-16");
  if (encoding.name.startsWith("utf-"))
    return Buffer.from(encoding.encode(hasMark ? lines.replace(/^\ufeff?/, "\ufeff") : lines));
  const bytes = encodeExactly(lines, encoding);
  if (bytes === undefined) throw cannotHold(lines, path, encoding);
  return Buffer.from(bytes);
}

/** Some encoders write a look-alike without complaint: Shift-JIS turns ¥ into a backslash. */
function encodeExactly(text: string, { encode, decode }: Encoding): Uint8Array | undefined {
  const bytes = orUndefined(() => encode(text));
  return bytes && decode(bytes, false) === text ? bytes : undefined;
}

function cannotHold(text: string, path: string, encoding: Encoding): ScenewardError {
  const character = [...new Set(text)].find((one) => encodeExactly(one, encoding) === undefined) ?? "";
  const line = text.slice(0, text.indexOf(character)).split("\n").length;
  const message = `${encoding.name} can't hold ${quote(character)}, which is in line ${line} of ${path}. Nothing was written.`;
  return new ScenewardError("INVALID_ARGUMENT", message, {
    next: "Write that character as an escape, or convert the file by writing it with the encoding utf-8.",
  });
}
