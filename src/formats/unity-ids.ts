/* The fileIDs that Unity computes from names. The hashers start asynchronously, so that is done once, on import. */
import { createMD4, createXXHash64 } from "hash-wasm";

const [xxHash64, md4] = await Promise.all([createXXHash64(), createMD4()]);

/** Of an object that an importer makes. `duplicate` counts the earlier objects with the same type and identifier. */
export function importedFileId(type: string, identifier: string, duplicate = 0): string {
  const hash = xxHash64.init().update(`Type:${type}->${identifier}${duplicate}`).digest("hex");
  return BigInt.asIntN(64, BigInt(`0x${hash}`)).toString();
}

/** Of a script in a DLL. */
export function dllScriptFileId(namespace: string, className: string): string {
  const hash = md4.init().update(`s\0\0\0${namespace}${className}`).digest("binary");
  return Buffer.from(hash).readInt32LE().toString();
}
