import type { Sourced } from "../../backends/choose.ts";
import { nextPageLine } from "../../common/more-lines.ts";
import { formatCursor } from "../../common/paging.ts";
import { quote, showName, showPath } from "../../common/show-name.ts";
import { clip, plural, takeWithinBudget } from "../../common/text-budget.ts";
import { describe, noteLines, shownInText } from "./lines.ts";
import type { FoundObject, SearchResult } from "./object-search.ts";
import type { PropertyValue } from "./property-filter.ts";

export interface Matches extends Sourced<object> {
  totalMatches: number;
  objects: FoundObject[];
  /** How many scenes and prefabs were searched; their paths, when they are few. */
  searched: { files: number; paths?: string[]; unreadInstances: number };
  /** Where `objects` lies among all matches. A cursor is made of these. */
  page: { offset: number; limit?: number; version: string };
  nextCursor?: string;
  warnings: string[];
}

/** More than the token budget can ever show. */
export const defaultCount = 400;

export function matchesOf(found: Sourced<SearchResult>, offset: number, limit: number | undefined): Matches {
  const { source, note, totalMatches, version, warnings, searched, scenes, unsearched } = found;
  const objects =
    limit === undefined ? takeWithinBudget(found.objects, linesOf(found.objects, searched)) : found.objects;
  const end = offset + objects.length;
  return {
    source,
    note,
    totalMatches,
    objects,
    searched: { files: searched, paths: searched <= 3 ? scenes : undefined, unreadInstances: unsearched },
    page: { offset, limit, version },
    nextCursor: end < totalMatches ? formatCursor({ offset: end, version }) : undefined,
    warnings,
  };
}

/** Each object's line, after its scene's heading if it is the first there. */
function linesOf(objects: FoundObject[], files: number): (object: FoundObject) => string {
  const firsts = new Set(objects.filter(({ scene }, index) => files > 1 && scene !== objects[index - 1]?.scene));
  return (object) => {
    const { scene, path, tag, layer, properties = {} } = object;
    const marks = [];
    if (tag !== "Untagged") marks.push(`tag ${showName(tag)}`);
    if (layer !== "Default") marks.push(`layer ${showName(layer)}`);
    const values = Object.entries(properties).map(
      ([name, value]) => ` ${showName(name)}: ${clip(valueText(value), 400)}`,
    );
    return `${firsts.has(object) ? `[${showPath(scene)}]\n` : ""}${showPath(path)}${describe(object, marks)}${values.join(",")}`;
  };
}

function valueText(value: PropertyValue): string {
  if (value === null) return "null";
  if (typeof value === "string") return /^[\w.#/+-]+$/.test(value) && value !== "null" ? value : quote(value);
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  return `{${Object.entries(value)
    .map(([name, inner]) => `${showName(name)}: ${valueText(inner)}`)
    .join(", ")}}`;
}

export function matchesText(matches: Matches): string {
  const { source, totalMatches, searched, page } = matches;
  const lineOf = linesOf(matches.objects, searched.files);
  const objects = shownInText(matches.objects, lineOf, page.limit !== undefined);
  const where = searched.paths?.map((path) => showPath(path)).join(", ") || `${searched.files} scenes and prefabs`;
  const lines = [`${plural(totalMatches, "match", "matches")} in ${where}, from ${source}`, ...noteLines(matches)];
  const end = page.offset + objects.length;
  const footer = [];
  if (totalMatches === 0 && searched.unreadInstances > 0) {
    footer.push(
      `Files can't show the inside of ${plural(searched.unreadInstances, "model or unread prefab", "models or unread prefabs")}.`,
    );
  }
  const nextCursor = formatCursor({ offset: end, version: page.version });
  footer.push(...nextPageLine({ omitted: totalMatches - end, nextCursor }));
  return lines.concat(objects.map(lineOf), footer).join("\n");
}
