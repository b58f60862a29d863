/* The words that every form of a diff shares. This file is loaded at start-up, so it imports no parser. */
import { someNames } from "../../common/more-lines.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { type Change, type ChangeKind, changeKinds, type Folded } from "./changes.ts";
import type { DiffSummary, FileReport, Reach } from "./report.ts";

export const kindWords: Record<ChangeKind, [one: string, many: string]> = {
  added: ["object added", "objects added"],
  deleted: ["object deleted", "objects deleted"],
  renamed: ["renamed", "renamed"],
  moved: ["moved", "moved"],
  reordered: ["reordered", "reordered"],
  componentAdded: ["component added", "components added"],
  componentRemoved: ["component removed", "components removed"],
  changed: ["value changed", "values changed"],
};

export const overrideWords: Record<NonNullable<Change["override"]>, string> = {
  added: "new override",
  changed: "override",
  removed: "override removed",
};

export function kindCounts({ byKind }: Pick<DiffSummary, "byKind">): string[] {
  return changeKinds.flatMap((kind) => (byKind[kind] ? plural(byKind[kind], ...kindWords[kind]) : []));
}

/** `a.Array.data[2]` is `a[2]`, and a material's property has only its own name. The tools take both. */
export function shortProperty(property: string): string {
  return property
    .replace(/^m_SavedProperties\.\w+\.Array\.data\[\d+\]\.(?!first|second)/, "")
    .replaceAll(".Array.data[", "[");
}

/** What stands where a change has no old or no new value. */
export function absentWord({ override }: Pick<Change, "override">): string {
  return override ? "(the prefab's)" : "(none)";
}

/** Empty if nothing was folded. `fields` are the names behind `versionFields`. */
export function foldedText(folded: Folded | undefined, fields: readonly string[] = []): string {
  if (!folded) return "";
  const { reorderedDocuments, rewritten, versionFields, bookkeeping } = folded;
  const names =
    fields.length > 0
      ? ` (${someNames(
          fields.map((name) => clip(name, 80)),
          3,
        )})`
      : "";
  return [
    reorderedDocuments > 0 && plural(reorderedDocuments, "reordered document"),
    rewritten > 0 && `${plural(rewritten, "document")} only written differently`,
    versionFields > 0 && `${plural(versionFields, "field")} of another Unity or script version${names}`,
    bookkeeping > 0 && plural(bookkeeping, "bookkeeping change"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** What became of a file, such as "3 changes" or "moved from Assets/Old.mat". */
export function statusText(file: Omit<FileReport, "changes">, showPath: (path: string) => string): string {
  const { status, from = "", totalChanges, edited } = file;
  const changes = plural(totalChanges, "change");
  if (status === "moved")
    return `moved from ${showPath(from)}${totalChanges > 0 ? `, ${changes}` : edited ? ", modified" : ""}`;
  if (status !== "modified") return status;
  return totalChanges > 0 ? changes : file.folded ? "no changes" : "modified";
}

export function reachSentences(reach: Reach | undefined, list: (paths: string[]) => string): string[] {
  if (!reach) return [];
  const { instances, references, unreadFiles } = reach;
  return [
    ...(instances.length > 0 ? [`It has instances in ${list(instances)}.`] : []),
    ...(references.length > 0 ? [`It is referred to in ${list(references)}.`] : []),
    ...(instances.length + references.length === 0 ? ["No other file was found to hold it or refer to it."] : []),
    ...(unreadFiles > 0 ? [`${plural(unreadFiles, "file")} could not be searched for it.`] : []),
  ];
}

/** Cuts two long texts alike, so that their first difference stays in sight. */
export function aroundDifference(a: string | null, b: string | null, length: number): [string | null, string | null] {
  if ((a?.length ?? 0) <= length && (b?.length ?? 0) <= length) return [a, b];
  let same = 0;
  while (a && b && same < a.length && a[same] === b[same]) same++;
  const start = same > length / 2 ? same - Math.floor(length / 4) : 0;
  const cut = (text: string | null): string | null =>
    text && (start > 0 ? "…" : "") + clip(text.slice(start).replace(/^[\udc00-\udfff]/, ""), length);
  return [cut(a), cut(b)];
}

/** `.y`, if this is the next channel of the vector or colour that the previous change began. */
export function nextChannel(change: Change, previous: Change): string | undefined {
  const [, whole, channel] = /^(.+)(\.[xyzwrgba])$/.exec(change.property ?? "") ?? [];
  const isSamePart = (["fileId", "target", "override"] as const).every((key) => change[key] === previous[key]);
  const isNext = /^(.+)\.[xyzwrgba]$/.exec(previous.property ?? "")?.[1] === whole;
  return isSamePart && isNext && !previous.details ? channel : undefined;
}
