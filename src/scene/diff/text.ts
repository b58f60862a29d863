/* A diff as an agent or a terminal shows it. This file is loaded at start-up, so it imports no parser. */
import { stemOf } from "../../common/asset-path.ts";
import { moreLine, nextPageLine, someNames } from "../../common/more-lines.ts";
import { quote, showName, showPath } from "../../common/show-name.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import type { Change, Detail, ValueChange } from "./changes.ts";
import {
  absentWord,
  aroundDifference,
  foldedText,
  kindCounts,
  nextChannel,
  overrideWords,
  reachSentences,
  shortProperty,
  statusText,
} from "./labels.ts";
import type { DiffReport, FileReport } from "./report.ts";

const valueWidth = 120;

export function reportText(report: DiffReport): string {
  const { overview = [], summary, files } = report;
  const index = [
    ...overview.map((file) => `  ${fileHeading(file)}`),
    ...moreLine(summary.files - overview.length, { noun: "file" }),
  ];
  return [
    summaryLine(report),
    ...report.notes.map((note) => oneLine(note, 500)),
    ...(overview.length > 0 ? [...index, ""] : []),
    ...files.flatMap(fileLines),
    ...nextPageLine(report, ", or give a path"),
  ].join("\n");
}

function summaryLine({ from, to, summary }: DiffReport): string {
  const range = `${showPath(from)} → ${showPath(to)}`;
  if (summary.files === 0) return `${range}: no file differs.`;
  const folded = summary.files > 1 ? foldedText(summary.folded) : "";
  return [
    `${range}: ${[plural(summary.files, "file"), ...kindCounts(summary)].join(", ")}.`,
    folded && `Folded: ${folded}.`,
    summary.notCompared > 0 && `${plural(summary.notCompared, "file")} could not be compared by object.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function fileHeading(file: Omit<FileReport, "changes">): string {
  return `${showPath(file.path)}: ${file.continued ? "continued" : statusText(file, showPath)}`;
}

export function fileLines(file: FileReport): string[] {
  return [fileHeading(file), ...fileBody(file).map((line) => `  ${line}`), ...(file.diff?.split("\n") ?? [])];
}

export function fileBody(
  file: Pick<FileReport, "changes" | "notCompared" | "folded" | "versionFields" | "reaches">,
): string[] {
  const folded = foldedText(file.folded, file.versionFields);
  return [
    ...(file.notCompared ? [`Not compared: ${oneLine(file.notCompared)}`] : []),
    ...reachSentences(file.reaches, (paths) =>
      someNames(
        paths.map((path) => showPath(path)),
        5,
      ),
    ),
    ...(folded ? [`Folded: ${oneLine(folded, 500)}.`] : []),
    ...changesLines(file.changes),
  ];
}

/** The channels of one vector or colour share a line. */
function changesLines(changes: readonly Change[]): string[] {
  const lines: string[] = [];
  for (const [index, change] of changes.entries()) {
    const previous = changes[index - 1];
    const channel = previous && nextChannel(change, previous);
    if (channel) lines.push(`${lines.pop()}, ${channel}: ${values(change)}`);
    else lines.push(...changeLines(change, previous));
  }
  return lines;
}

/** What a change adds to the text after `previous`. The changes of one object share a heading. */
export function changeLines(change: Change, previous: Change | undefined): string[] {
  const { kind, object, id, component, override } = change;
  const name = `${showPath(object)}${id ? ` #${id}` : ""}`;
  const mark = override ? ` (${overrideWords[override]})` : "";
  const details = detailLines(change).map((line) => `    ${line}`);
  if (kind === "added" || kind === "deleted")
    return [`${kind === "added" ? "+" : "-"} ${name}${contents(change)}${mark}`, ...details];

  const isSameObject = previous?.object === object && previous.id === id && previous.kind !== "deleted";
  const part = component === undefined ? "" : `${plain(component)} `;
  const lines = {
    renamed: () => `${part}renamed${mark}: ${values(change)}`,
    moved: () => `moved: ${values(change)}`,
    reordered: () => `${part}reordered: index ${change.old} → ${change.new}`,
    componentAdded: () => `+ ${part.trim()}${mark}`,
    componentRemoved: () => `- ${part.trim()}${mark}`,
    changed: () => `${part}${plain(shortProperty(change.property ?? ""))}${mark}: ${values(change)}`,
  };
  return [...(isSameObject ? [] : [name]), `  ${lines[kind]()}`, ...details];
}

function contents({ component, components = [], prefab, descendants }: Change): string {
  return [
    component && ` (${plain(component)})`,
    components.length > 0 &&
      ` [${someNames(
        components.map((type) => showName(type)),
        12,
      )}]`,
    prefab && ` (prefab ${showName(stemOf(prefab))})`,
    descendants && `, with ${plural(descendants, "object")} below it`,
  ]
    .filter(Boolean)
    .join("");
}

function detailLines({ kind, details = [], moreDetails = 0, property = "" }: Change): string[] {
  const more = moreLine(moreDetails, { noun: "value" });
  if (kind === "changed") {
    const lineOf = (detail: Detail): string => {
      const element = plain(shortProperty(detail.property).slice(shortProperty(property).length));
      if (detail.old === null) return `+ ${element}: ${oneValue(detail)}`;
      return detail.new === null ? `- ${element}: ${oneValue(detail)}` : `${element}: ${values(detail)}`;
    };
    return [...details.map(lineOf), ...more];
  }
  const byComponent = new Map<string | undefined, string[]>();
  for (const detail of details) {
    const others = byComponent.get(detail.component) ?? [];
    byComponent.set(detail.component, [...others, `${plain(shortProperty(detail.property))} ${oneValue(detail, 60)}`]);
  }
  const lines = [...byComponent].map(
    ([component, all]) => `${component ? `${plain(component)}: ` : ""}${all.join(", ")}`,
  );
  return [...lines, ...more];
}

function oneValue(detail: ValueChange, width = 2 * valueWidth): string {
  const [text] = aroundDifference(detail.new ?? detail.old, null, detail.newReference ? 2 * valueWidth : width);
  return plain(text ?? "(none)");
}

function values(change: Pick<Change, "old" | "new" | "override">): string {
  return aroundDifference(change.old ?? null, change.new ?? null, valueWidth)
    .map((text) => (text === null ? absentWord(change) : plain(text)))
    .join(" → ");
}

/** Text from the project is quoted where it could pass for anything else on its line. */
function plain(text: string): string {
  const shown = aroundDifference(text, null, 300)[0] ?? "";
  return /^$|^[ "]| $|→|^\((none|the prefab's)\)$|(?! )[\p{C}\p{Z}]/u.test(shown) ? quote(shown) : shown;
}
