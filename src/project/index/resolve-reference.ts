import {
  asGuid,
  extensionOf,
  foldCase,
  isMeta,
  nameOf,
  stemOf,
  tidyPath,
  withoutMeta,
} from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { nearestNames } from "../../common/nearest-name.ts";
import { clip, plural } from "../../common/text-budget.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import type { Entry } from "./file-tree.ts";

/** The part of `AssetIndex` that resolving needs. */
interface AssetLookup extends Pick<AssetCatalog, "pathOf" | "absentPackages"> {
  entries(): Iterable<Entry>;
  entryOf(path: string): Entry | undefined;
  pathOfFile(file: string): string | undefined;
}

const candidateLimit = 10;

/** See `AssetCatalog.resolve`. `extensions` narrow a search by name; an exact path or GUID is taken as it is. */
export function resolveReference(index: AssetLookup, reference: string, extensions?: readonly string[]): string {
  const guid = asGuid(reference.trim());
  const byGuid = guid && index.pathOf(guid);
  if (byGuid) return byGuid;
  const typed = withoutMeta(tidyPath(reference));
  const exact = index.entryOf(typed) ? typed : index.pathOfFile(withoutMeta(reference));
  const endings = extensions?.map((extension) => `.${extension.replace(/^\./, "").toLowerCase()}`);
  // "Assets/Scenes/Main" is both a scene and the folder of its lighting data.
  if (exact && !(endings && index.entryOf(exact)?.isFolder)) return exact;

  const pool = [...index.entries()]
    .filter(({ path, isFolder }) => !isMeta(path) && (!endings || (!isFolder && endings.includes(extensionOf(path)))))
    .map(({ path, isFolder }) => ({ path, isFolder, folded: `/${foldCase(path)}` }));
  const wanted = `/${foldCase(typed.trim())}`;
  const bare = (folded: string): string => folded.slice(0, folded.length - extensionOf(folded).length);
  const tests: ((item: (typeof pool)[number]) => boolean)[] = [
    ({ folded }) => folded === wanted,
    ({ folded, isFolder }) => !isFolder && folded.endsWith(wanted),
    ({ folded, isFolder }) => !isFolder && bare(folded).endsWith(wanted),
    ({ folded }) => folded.endsWith(wanted),
  ];
  for (const test of tests) {
    const matches = pool.filter(test).map(({ path }) => path);
    if (matches.length > 1) {
      const message = `${plural(matches.length, "asset")} match "${clip(reference, 200)}".`;
      throw new ScenewardError("AMBIGUOUS", message, { candidates: matches.sort().slice(0, candidateLimit) });
    }
    if (matches[0]) return matches[0];
  }
  if (exact) return exact;
  if (guid) throw new ScenewardError("ASSET_NOT_FOUND", `No asset on disk has the GUID ${guid}.${absentNote(index)}`);

  const files = pool.filter(({ isFolder }) => !isFolder).map(({ path }) => path);
  const near = nearestNames(stemOf(typed), new Set(files.map(stemOf).filter((stem) => stem.length > 2)), 3);
  const candidates = near.flatMap((stem) => files.filter((path) => stemOf(path) === stem)).slice(0, 5);
  const kind = endings ? `${endings.join(" or ")} file` : "asset";
  const inAbsentPackage = index.absentPackages.find((name) => wanted.startsWith(`/packages/${name}/`));
  const hint = inAbsentPackage ? ` The package ${inAbsentPackage} is not on disk.` : "";
  throw new ScenewardError("ASSET_NOT_FOUND", `No ${kind} matches "${clip(reference, 200)}".${hint}`, {
    candidates: nameOf(typed) === "" ? [] : candidates,
  });
}

function absentNote({ absentPackages }: AssetLookup): string {
  if (absentPackages.length === 0) return "";
  return ` It may be in a package that is not on disk (${plural(absentPackages.length, "is", "are")} not).`;
}
