/*
 * The comparison of two versions of one of Unity's files, by object. Documents are compared as text first, and only
 * those that differ are parsed. A side works out its hierarchy only when something has to be named.
 */
import { textOf, type YamlMap } from "../../formats/yaml/index.ts";
import { importerOf } from "../../formats/yaml/meta.ts";
import { ChangedDocument, type SuspectParents } from "./changed-document.ts";
import type { Folded, TreeRow, ValueChange } from "./changes.ts";
import { matchDocuments } from "./documents.ts";
import { compareFields } from "./fields.ts";
import { type CompareOptions, type Finding, Findings, type Sides } from "./findings.ts";
import type { DiffObject, FileSide, ReferenceNames } from "./side.ts";
import { Counterparts, listAdded, listRemoved, listReordered } from "./structure.ts";
import { treeOf } from "./tree.ts";
import { holdsReference } from "./values.ts";

export interface Comparison {
  /** In the order of the hierarchy. */
  findings: Finding[];
  folded: Folded;
  /** The names behind `folded.versionFields`. */
  versionFields: string[];
  /** The whole hierarchy, with deleted objects where they were. */
  tree(): TreeRow[];
}

export function compareFiles(sides: Sides, options: CompareOptions = {}): Comparison {
  const { before, after } = sides;
  const findings = new Findings(options);
  const counterparts = new Counterparts(sides);
  const suspects: SuspectParents = new Set();
  const { added, removed, changed, reordered } = matchDocuments(before.yaml, after.yaml);
  listAdded(after, added, findings);
  listRemoved(before, removed, (object) => !counterparts.inAfter(object), findings);
  for (const [old, fresh] of changed) new ChangedDocument(sides, old, fresh, findings, suspects).compare();
  if ([...added, ...removed].some(({ typeName }) => typeName === "SceneRoots")) suspects.add(undefined);
  for (const fresh of suspects) {
    const old = fresh && counterparts.inBefore(fresh);
    if (old || !fresh) listReordered(sides, { old, fresh }, findings);
  }
  findings.foldScriptDefaults();
  findings.folded.reorderedDocuments = reordered;
  const sorted = inHierarchyOrder(findings.all, after, counterparts);
  return conclude(findings, sorted, () => treeOf(sides, sorted, counterparts));
}

/** A file that is new: all that it holds is added. */
export function describeNewFile(side: FileSide): Comparison {
  const findings = new Findings({});
  listAdded(side, [...side.yaml.documents], findings);
  return wholeFile(side, findings, "added");
}

export function describeDeletedFile(side: FileSide): Comparison {
  const findings = new Findings({});
  listRemoved(side, [...side.yaml.documents], () => true, findings);
  return wholeFile(side, findings, "deleted");
}

function wholeFile(side: FileSide, findings: Findings, mark: TreeRow["mark"]): Comparison {
  const sides = { before: side, after: side };
  const counterparts = new Counterparts(sides);
  const sorted = inHierarchyOrder(findings.all, side, counterparts);
  return conclude(findings, sorted, () => treeOf(sides, sorted, counterparts).map((row) => ({ ...row, mark })));
}

/** The maps of a `.meta` whose keys are fields. Those further down, and the old table of names, may be dictionaries. */
const importerFields = /^\w+Importer(\.(?!fileIDToRecycleName|externalObjects)\w+(\.Array\.data\[\d+\])?)?$/;

/** Two versions of a `.meta` file. Its one object is the importer. */
export function compareImportSettings(
  maps: { before: YamlMap; after: YamlMap },
  names: { before: ReferenceNames; after: ReferenceNames },
  options: CompareOptions = {},
): Comparison {
  const findings = new Findings(options);
  const importer = importerOf(maps.after)?.key ?? "Importer";
  const changes = compareFields(maps.before, maps.after, {
    ...names,
    handles(property, a, b) {
      const isVersion = property.endsWith(".serializedVersion") || /^(timeCreated|licenseType)$/.test(property);
      return isVersion && (textOf(a) === textOf(b) || findings.foldVersionField(property));
    },
    folds({ key, parent, value }) {
      return importerFields.test(parent) && !holdsReference(value) && findings.foldVersionField(`${importer}.${key}`);
    },
  });
  const inImporter = (change: ValueChange): ValueChange => ({
    ...change,
    property: change.property.startsWith(`${importer}.`) ? change.property.slice(importer.length + 1) : change.property,
  });
  for (const { explain, ...change } of changes) {
    const details = explain && (() => explain().map(inImporter));
    findings.add("changed", { name: importer }, { ...inImporter(change), explain: details });
  }
  return conclude(findings, findings.all, () => []);
}

/** It is called only for files whose bytes differ, so it always accounts for something. */
function conclude(findings: Findings, sorted: Finding[], tree: Comparison["tree"]): Comparison {
  const { folded } = findings;
  // Where the hierarchy changed, its bookkeeping only says so again.
  if (sorted.some(({ change }) => change.kind !== "changed" && change.kind !== "renamed")) folded.bookkeeping = 0;
  if (sorted.length === 0 && Object.values(folded).every((count) => count === 0)) folded.rewritten = 1;
  return { findings: sorted, folded, versionFields: [...findings.versionFields], tree };
}

/** A deleted object follows what is left of its ancestors. Objects outside the hierarchy come last. */
function inHierarchyOrder(findings: Finding[], after: FileSide, counterparts: Counterparts): Finding[] {
  const isCurrent = (object: DiffObject): boolean => after.objects()[object.index] === object;
  const rankOf = (start: DiffObject | undefined): number => {
    if (!start) return Number.MAX_SAFE_INTEGER;
    for (let object: DiffObject | undefined = start; object; object = object.parent) {
      const current = isCurrent(object) ? object : counterparts.inAfter(object);
      if (current) return current.index + (object === start ? 0 : 0.5);
    }
    return -1;
  };
  return findings
    .map((finding) => ({ finding, rank: rankOf(finding.object), isValue: Number(finding.change.kind === "changed") }))
    .sort((a, b) => a.rank - b.rank || a.isValue - b.isValue)
    .map(({ finding }) => finding);
}
