/** A file that a person wrote, without its byte order mark. Windows PowerShell's redirection writes UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
