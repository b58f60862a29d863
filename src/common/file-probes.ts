import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { orUndefined, systemCode } from "./errors.ts";

/** Follows links. Undefined for what is gone, forbidden or a loop of links. */
export function statOrNothing(file: string): Stats | undefined {
  return orUndefined(() => statSync(file, { throwIfNoEntry: false }));
}

export function realPathOrNothing(file: string): string | undefined {
  return orUndefined(() => realpathSync.native(file));
}

/** Empty for a folder that is gone or can't be listed. */
export function namesIn(folder: string): string[] {
  return orUndefined(() => readdirSync(folder)) ?? [];
}

/** Undefined if `read` finds nothing at its path. Any other failure is thrown. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (/^(ENOENT|ENOTDIR)$/.test(systemCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Tells a file from another that has taken its path. Undefined if there is none. */
export function fileIdentity(file: string): string | undefined {
  const stats = orUndefined(() => statSync(file, { bigint: true, throwIfNoEntry: false }));
  return stats && `${stats.dev}:${stats.ino}`;
}
