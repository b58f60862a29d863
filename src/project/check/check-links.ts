import { extensionOf } from "../../common/asset-path.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { locateGuid } from "../references/resolve-assets.ts";
import { unitysOwnScript } from "../scene/script-names.ts";
import type { AssetHistory } from "./asset-history.ts";
import type { Baseline } from "./baseline.ts";
import type { Doubts, Fault } from "./fault.ts";
import type { AssetLink } from "./link-collector.ts";
import type { ObjectLookup } from "./object-lookup.ts";

/** What can tell whether a GUID that no file has was the project's own. */
export interface GuidEvidence {
  history: AssetHistory;
  baseline: Baseline | undefined;
}

type Breakage = Pick<Fault, "severity" | "text"> & { subject: string };

export class LinkChecker {
  /** By GUID, the package in Library/PackageCache that has it. */
  readonly packageGuids = new Map<string, string>();
  /** The GUIDs that the baseline lists, and that can still belong to an absent package. */
  readonly #foreign: Set<string>;
  readonly #unknown = new Map<string, string | undefined>();

  constructor(
    readonly index: AssetIndex,
    readonly objects: ObjectLookup,
    readonly evidence: GuidEvidence,
    readonly doubts: Doubts,
  ) {
    const { packageGuids = [], unverifiedGuids = [] } = evidence.baseline ?? {};
    const ofAbsent = packageGuids.filter(([name]) => index.absentPackages.includes(name));
    this.#foreign = new Set([...unverifiedGuids, ...ofAbsent.map(([, guid]) => guid)]);
  }

  /** One fault for each thing that a file misses, however often it is used. */
  async check(path: string, links: readonly AssetLink[]): Promise<Fault[]> {
    if (extensionOf(path) === ".prefab") this.objects.objectsOf(path);
    const broken = new Map<string, AssetLink & Breakage>();
    for (const link of links) {
      const { guid } = link;
      if (this.#isStaleOverride(link)) continue;
      if (guid && !this.#unknown.has(guid) && !locateGuid(this.index, guid).path) {
        this.#unknown.set(guid, await this.#explainUnknown(guid, link.fileId ?? ""));
      }
      const breakage = this.#breakageOf(path, link);
      if (breakage === undefined) continue;
      const first = broken.get(breakage.subject);
      broken.set(breakage.subject, first ? { ...first, count: first.count + link.count } : { ...link, ...breakage });
    }
    return [...broken.values()].map(({ isScript, line, field, holder, count, subject, severity, text }) => ({
      kind: isScript ? "missingScript" : "brokenReference",
      severity,
      path,
      line,
      subject,
      holder,
      field,
      text: `${text}${count > 1 ? ` (${count} uses in this file)` : ""}.`,
    }));
  }

  /** Undefined unless the GUID is known to be broken. */
  async #explainUnknown(guid: string, fileId: string): Promise<string | undefined> {
    const { status } = locateGuid(this.index, guid);
    const { history, baseline } = this.evidence;
    if (status === "builtIn") return undefined;
    if (status === "missing") return (await history.fateOf(guid)) ?? `${guid}, which no asset has`;
    if (this.#foreign.has(guid) || unitysOwnScript(guid, fileId)) return undefined;
    const fate = await history.fateOf(guid);
    return fate ?? (baseline && `${guid}, which no asset has and the baseline does not list`);
  }

  #breakageOf(path: string, { guid, fileId }: AssetLink): Breakage | undefined {
    if (!guid) {
      const text = fileId ? `points at fileID ${fileId}, which is not in this file` : "names no script";
      return { subject: fileId ?? "", text };
    }
    const { status, path: target } = locateGuid(this.index, guid);
    if (status === "builtIn") return undefined;
    if (target === undefined) {
      const what = this.#unknown.get(guid);
      if (what) return { subject: guid, text: `points at ${what}` };
      this.doubts.guids.set(guid, (this.doubts.guids.get(guid) ?? new Set<string>()).add(path));
      return undefined;
    }
    if (status === "missing") {
      // The `.meta` of an empty folder is a finding of its own.
      if (this.index.metaOf(target)?.folder) return undefined;
      return { subject: guid, text: `points at ${target}, of which only the .meta is there` };
    }
    if (this.index.entryOf(target)?.immutable) this.packageGuids.set(guid, target.split("/")[1] ?? "");
    if (!fileId) return undefined;
    const breakage = { subject: `${guid} ${fileId}`, text: `points at fileID ${fileId}, which is not in ${target}` };
    if (this.objects.lacks(target, fileId)) return breakage;
    return this.objects.modelLacks(target, fileId) ? { ...breakage, severity: "warning" } : undefined;
  }

  /** Unity keeps overrides of objects that have left the source, and they do nothing. */
  #isStaleOverride({ overrides }: AssetLink): boolean {
    const source = overrides?.guid && this.index.pathOf(overrides.guid);
    return !!source && this.objects.lacks(source, overrides.fileId);
  }
}
