import type { UnreadFiles } from "../asset-results.ts";
import type { ScannedFile } from "./reference-index.ts";

export function unreadFiles(files: UnreadFiles["files"]): UnreadFiles {
  return { total: files.length, files: files.slice(0, 3) };
}

export function unreadAmong(files: readonly ScannedFile[]): UnreadFiles {
  const unread = files.filter(({ facts }) => facts.unread !== undefined);
  return unreadFiles(unread.map(({ entry, facts }) => ({ path: entry.path, cause: facts.unread ?? "" })));
}
