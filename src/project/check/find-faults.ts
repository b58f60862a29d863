import { byText, isWithinOrItsMeta } from "../../common/asset-path.ts";
import { clip } from "../../common/text-budget.ts";
import type { FindingKind } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { Entry } from "../index/file-tree.ts";
import { Pacer } from "../index/pacer.ts";
import { conflictCause } from "../index/package-layout.ts";
import { typeCatalogOf } from "../scripts/script-index.ts";
import { AnimationEventChecker } from "./check-animation-events.ts";
import { type GuidEvidence, LinkChecker } from "./check-links.ts";
import { ListenerChecker } from "./check-listeners.ts";
import { checkMeta } from "./check-metas.ts";
import { buildSettingsPath, checkBuildScenes, checkTags, definedTags } from "./check-settings.ts";
import { ValueChecker } from "./check-values.ts";
import { Doubts, type Fault } from "./fault.ts";
import { contentsOf } from "./file-contents.ts";
import { ObjectLookup } from "./object-lookup.ts";

export interface FaultQuery {
  /** A folder or a file. Without one, all that the user can repair: everything but Library/PackageCache. */
  scope?: string;
  /** Faults of other kinds may be left out. Without these, all are looked for. */
  kinds?: readonly FindingKind[];
  evidence: GuidEvidence;
}

export interface FoundFaults {
  filesChecked: number;
  faults: Fault[];
  doubts: Doubts;
  /** By GUID, the package in Library/PackageCache that has it, for those that the project uses. */
  packageGuids: ReadonlyMap<string, string>;
}

const kindsOfScripts: readonly FindingKind[] = [
  "deadListener",
  "deadAnimationEvent",
  "orphanedValue",
  "orphanedOverride",
];

export async function findFaults(index: AssetIndex, query: FaultQuery, signal: AbortSignal): Promise<FoundFaults> {
  const { scope, kinds = kindsOfScripts, evidence } = query;
  const inScope = (path: string): boolean => !scope || isWithinOrItsMeta(path, scope);
  const entries = [...index.entries()].filter(({ path, immutable }) => (scope ? inScope(path) : !immutable));
  entries.sort((a, b) => byText(a.path, b.path));

  const doubts = new Doubts();
  const objects = new ObjectLookup(index);
  const links = new LinkChecker(index, objects, evidence, doubts);
  const tags = definedTags(index);
  const found: Fault[][] = [];
  const pacer = new Pacer(signal);
  for (const entry of entries) {
    if (pacer.due) await pacer.rest();
    const contents = contentsOf(entry);
    if (contents.fault) found.push([contents.fault]);
    if (contents.unread) doubts.unread.set(entry.path, contents.unread);
    found.push(checkMeta(index, entry, contents.fault !== undefined));
    if (contents.links.length > 0) found.push(await links.check(entry.path, contents.links));
    if (contents.objects && tags) found.push(checkTags(entry.path, contents.objects, tags));
  }
  if (kinds.some((kind) => kindsOfScripts.includes(kind)))
    found.push(await scriptFaults(objects, entries, doubts, signal));
  if (inScope(buildSettingsPath)) found.push(checkBuildScenes(index, (guid) => doubts.guids.has(guid)));
  const faults = found.flat();
  for (const [path, chain] of objects.cycles) {
    const text = `the prefab holds itself: ${clip(chain.join(" > "), 400)}.`;
    if (inScope(path)) faults.push({ kind: "brokenReference", path, subject: "cycle", text });
  }
  const conflicted = new Set(faults.filter(({ kind }) => kind === "mergeConflict").map(({ path }) => path));
  // A broken manifest limits what can be said of any folder, so it is reported whatever the scope.
  for (const { path, line, cause } of [
    ...index.packageProblems,
    ...index.folderProblems().filter((it) => inScope(it.path)),
  ]) {
    const kind = cause === conflictCause ? "mergeConflict" : "unreadable";
    if (!conflicted.has(path)) faults.push({ kind, path, line, text: `${cause}.` });
  }
  const filesChecked = entries.filter(({ isFolder }) => !isFolder).length;
  return { filesChecked, faults, doubts, packageGuids: links.packageGuids };
}

/** The faults that only the project's scripts can show. */
async function scriptFaults(
  objects: ObjectLookup,
  entries: readonly Entry[],
  doubts: Doubts,
  signal: AbortSignal,
): Promise<Fault[]> {
  const types = await typeCatalogOf(objects.index, signal);
  const checked = new Set(entries.map(({ path }) => path));
  for (const { path, cause } of types.unread) if (checked.has(path)) doubts.unread.set(path, cause);
  const values = new ValueChecker(objects, types, doubts);
  const listeners = new ListenerChecker(objects, types, doubts);
  const animations = new AnimationEventChecker(objects.index, types, signal);
  const found: Fault[][] = [];
  const pacer = new Pacer(signal);
  for (const entry of entries) {
    if (pacer.due) await pacer.rest();
    const { objects: saved, animationEvents } = contentsOf(entry);
    if (saved) found.push(values.check(entry.path, saved), listeners.check(entry.path, saved.events));
    if (animationEvents?.length) found.push(await animations.check(entry.path, animationEvents));
  }
  return found.flat();
}
