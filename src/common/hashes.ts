import { createRequire } from "node:module";

// Loading node:crypto is a twentieth of the start-up, and most calls hash nothing.
let loaded: typeof import("node:crypto") | undefined;

function nodeCrypto(): typeof import("node:crypto") {
  loaded ??= createRequire(import.meta.url)("node:crypto") as typeof import("node:crypto");
  return loaded;
}

/** In hex. */
export function sha256(data: string | Uint8Array): string {
  return nodeCrypto().createHash("sha256").update(data).digest("hex");
}

export function randomBytes(count: number): Buffer {
  return nodeCrypto().randomBytes(count);
}
