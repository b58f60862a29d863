import { byText, isWithin, withoutMeta } from "../../common/asset-path.ts";
import type { Dependency, UnreadFiles } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { Entry } from "../index/file-tree.ts";
import { isAtlas, texturesIn } from "./folder-users.ts";
import { ReferenceIndex, type ScannedFile } from "./reference-index.ts";
import { locateGuid } from "./resolve-assets.ts";
import { unreadAmong } from "./unread-files.ts";

const order = ["missing", "found", "builtIn", "unverified"];

/** What an asset and its `.meta` name, and what an atlas packs from a folder. For a folder: what its files need from outside it. */
export async function findDependencies(
  index: AssetIndex,
  typed: string,
  recursive: boolean,
  signal: AbortSignal,
): Promise<{ asset: string; dependencies: Dependency[]; unread: UnreadFiles }> {
  const asset = index.resolve(typed);
  const withMeta = (path: string): Entry[] => [path, `${path}.meta`].flatMap((each) => index.entryOf(each) ?? []);
  let pending = index.entryOf(asset)?.isFolder
    ? [...index.entries()].filter(({ path }) => isWithin(path, asset)).sort((a, b) => byText(a.path, b.path))
    : withMeta(asset);
  const found = new Map<string, Dependency>();
  const read: ScannedFile[] = [];

  function note(guid: string, user: string, inString: boolean): void {
    const known = found.get(guid);
    if (known && (inString || !known.inString)) return;
    const { status, path } = locateGuid(index, guid);
    // Most strings of 32 hex digits are hashes and ids of other kinds.
    if ((inString && status !== "found") || (path !== undefined && isWithin(path, asset))) return;
    found.set(guid, { guid, path, status, via: user === asset ? undefined : user, inString: inString || undefined });
    if (path && isAtlas(user)) for (const packed of texturesIn(index, path)) note(packed, path, false);
    if (recursive && !known && status === "found" && path) pending.push(...withMeta(path));
  }

  while (pending.length > 0) {
    const files = await ReferenceIndex.of(index).scan(pending, signal);
    pending = [];
    for (const file of files) {
      read.push(file);
      const user = withoutMeta(file.entry.path);
      for (const guid of Object.keys(file.facts.references)) note(guid, user, false);
      for (const guid of Object.keys(file.facts.strings)) note(guid, user, true);
    }
  }
  const dependencies = [...found.values()].sort(
    (a, b) => order.indexOf(a.status) - order.indexOf(b.status) || byText(a.path ?? a.guid, b.path ?? b.guid),
  );
  return { asset, dependencies, unread: unreadAmong(read) };
}
