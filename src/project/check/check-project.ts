import { byText, extensionOf, isWithinOrItsMeta } from "../../common/asset-path.ts";
import { clip } from "../../common/text-budget.ts";
import { type Finding, findingKinds, type ProjectCheck, type UnreadFiles } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { Pacer } from "../index/pacer.ts";
import { conflictCause } from "../index/package-layout.ts";
import { resolveScope } from "../index/path-scope.ts";
import { locateGuid } from "../references/resolve-assets.ts";
import { unreadFiles } from "../references/unread-files.ts";
import { describerOf } from "../scene/describe.ts";
import { checkMeta } from "./check-metas.ts";
import { type AssetLink, contentsOf } from "./file-contents.ts";
import { ObjectLookup } from "./object-lookup.ts";

/** Checks the files that the user can repair: all but those of Library/PackageCache. */
export async function checkProject(
  index: AssetIndex,
  path: string | undefined,
  signal: AbortSignal,
): Promise<ProjectCheck> {
  const scope = resolveScope(index, path);
  const inScope = (path: string): boolean => !scope || isWithinOrItsMeta(path, scope);
  const entries = [...index.entries()].filter(({ path, immutable }) => (scope ? inScope(path) : !immutable));
  entries.sort((a, b) => byText(a.path, b.path));

  const links = new LinkChecker(index, new ObjectLookup(index));
  const findings: Finding[] = [];
  const unread: UnreadFiles["files"] = [];
  const pacer = new Pacer(signal);
  for (const entry of entries) {
    if (pacer.due) await pacer.rest();
    const contents = entry.isFolder ? { links: [] } : contentsOf(entry);
    if (contents.fault) findings.push(contents.fault);
    if (contents.unread) unread.push({ path: entry.path, cause: contents.unread });
    findings.push(...checkMeta(index, entry, contents.fault !== undefined));
    for (const finding of links.check(entry.path, contents.links)) findings.push(finding);
  }
  for (const [path, chain] of links.objects.cycles) {
    const message = `the prefab holds itself: ${clip(chain.join(" > "), 400)}.`;
    if (inScope(path)) findings.push({ kind: "brokenReference", path, message });
  }
  const faulty = new Set(findings.filter(({ kind }) => kind === "mergeConflict").map(({ path }) => path));
  // A broken manifest limits what can be said of any folder, so it is reported whatever the scope.
  for (const { path, line, cause } of [
    ...index.packageProblems,
    ...index.folderProblems().filter((it) => inScope(it.path)),
  ]) {
    const kind = cause === conflictCause ? "mergeConflict" : "unreadable";
    if (!faulty.has(path)) findings.push({ kind, path, line, message: `${cause}.` });
  }
  const rank = ({ kind }: Finding): number => findingKinds.indexOf(kind);
  return {
    filesChecked: entries.filter(({ isFolder }) => !isFolder).length,
    findings: findings.sort((a, b) => rank(a) - rank(b) || byText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0)),
    unverified: { guids: links.unverifiedGuids.size, files: links.unverifiedFiles.size },
    absentPackages: [...index.absentPackages],
    unread: unreadFiles(unread),
  };
}

class LinkChecker {
  readonly unverifiedGuids = new Set<string>();
  readonly unverifiedFiles = new Set<string>();

  constructor(
    readonly index: AssetIndex,
    readonly objects: ObjectLookup,
  ) {}

  /** One finding for each thing that a file misses, however often it is used. */
  check(path: string, links: readonly AssetLink[]): Finding[] {
    if (extensionOf(path) === ".prefab") this.objects.objectsOf(path);
    const broken = new Map<string, AssetLink>();
    for (const link of links) {
      const cause = this.#causeOf(path, link);
      if (cause === undefined || this.#isStaleOverride(link)) continue;
      const first = broken.get(cause);
      broken.set(cause, first ? { ...first, count: first.count + link.count } : link);
    }
    const describe = describerOf(this.index, path);
    let readable = true;
    return [...broken].map(([cause, { isScript, line, field, holder, count }]) => {
      const object = readable && holder ? describe(holder) : undefined;
      readable = object !== undefined;
      const name = clip(object?.path ?? object?.name ?? "", 120);
      const where = [object?.id ? `${name} #${object.id}` : name, isScript ? "" : object?.type, clip(field, 160)];
      const message = `${where.filter(Boolean).join(" ")} ${cause}${count > 1 ? ` (${count} uses in this file)` : ""}.`;
      return { kind: isScript ? "missingScript" : "brokenReference", path, line, message };
    });
  }

  #causeOf(path: string, { guid, fileId }: AssetLink): string | undefined {
    if (!guid) return fileId ? `points at fileID ${fileId}, which is not in this file` : "names no script";
    const { status, path: target } = locateGuid(this.index, guid);
    if (status === "missing") {
      return target ? `points at ${target}, of which only the .meta is there` : `points at ${guid}, which no asset has`;
    }
    if (status === "unverified") {
      this.unverifiedGuids.add(guid);
      this.unverifiedFiles.add(path);
    }
    const lacks = status === "found" && target && fileId && this.objects.lacks(target, fileId);
    return lacks ? `points at fileID ${fileId}, which is not in ${target}` : undefined;
  }

  /** Unity keeps overrides of objects that have left the source, and they do nothing. */
  #isStaleOverride({ overrides }: AssetLink): boolean {
    const source = overrides?.guid && this.index.pathOf(overrides.guid);
    return !!source && this.objects.lacks(source, overrides.fileId);
  }
}
