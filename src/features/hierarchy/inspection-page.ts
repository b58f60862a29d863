import type { Sourced } from "../../backends/choose.ts";
import { someNames } from "../../common/more-lines.ts";
import { checkCursor, formatCursor, parseCursor, versionOf } from "../../common/paging.ts";
import { showName, showPath } from "../../common/show-name.ts";
import { clip, estimateTokens, listBudget, takeWithinBudget } from "../../common/text-budget.ts";
import type { InspectedObject, Inspection, Property } from "../../scene/inspection.ts";
import { noteLines } from "./lines.ts";
import { objectHeading, propertyLines } from "./property-text.ts";
import { withShortPaths } from "./short-paths.ts";

export type InspectionPage = Sourced<Inspection> & {
  /** The types of the objects that later pages hold. */
  laterTypes?: string[];
  nextCursor?: string;
};

interface Detail {
  depth: number;
  children: number;
  characters: number;
}

/** From the fullest to the barest. An answer uses the first at which all of it fits one page, or else the last. */
const details: Detail[] = [
  { depth: 8, children: 200, characters: 1000 },
  { depth: 6, children: 30, characters: 200 },
  { depth: 4, children: 10, characters: 120 },
];
/** For a single property that would fill a page by itself. */
const fallbacks: Detail[] = [
  { depth: 2, children: 10, characters: 80 },
  { depth: 1, children: 10, characters: 40 },
  { depth: 0, children: 0, characters: 40 },
];

/** A value that was asked for by its path is cut as late as the budget allows. */
const wholeValue: Detail[] = [16_384, 8000, 4000, 2000].map((characters) => ({ depth: 8, children: 200, characters }));

const subAssetsShown = 15;

/** What is paged: each top property or, when one property was asked for, each of its children. */
interface Row {
  object: InspectedObject;
  isFirst: boolean;
  parent?: Property;
  property?: Property;
}

export function inspectionPage(
  whole: Sourced<Inspection>,
  isOneProperty: boolean,
  cursorText?: string,
): InspectionPage {
  const cursor = parseCursor(cursorText);
  const rows = whole.objects.flatMap((object) => rowsOf(object, isOneProperty));
  const version = versionOf(rows, ({ object, property }) => `${object.type} ${object.fileId} ${property?.name}`);
  checkCursor(cursor, version);
  const offset = cursor?.offset ?? 0;
  const rest = rows.slice(offset);
  let page: Row[] = [];
  for (const index of details.keys()) {
    const levels = [...(isOneProperty && rows.length === 1 ? wholeValue : []), ...details.slice(index), ...fallbacks];
    page = takeWithinBudget(trimmed(rest, levels), (row) => textOf(row, row.object !== rest[0]?.object && row.isFirst));
    if (page.length === rest.length) break;
  }
  const end = offset + page.length;
  const later = [...new Set(rows.slice(end).map(({ object }) => object.type))];
  const more = end < rows.length ? { laterTypes: later, nextCursor: formatCursor({ offset: end, version }) } : {};
  // What describes the whole asset is given once.
  const once = offset > 0 ? { overview: undefined, subAssets: undefined } : {};
  return { ...whole, objects: regroup(page), ...more, ...once };
}

function rowsOf(object: InspectedObject, isOneProperty: boolean): Row[] {
  const [only] = object.properties;
  const parent = isOneProperty && only?.children?.length ? only : undefined;
  const properties = parent?.children ?? object.properties;
  if (properties.length === 0) return [{ object, isFirst: true }];
  return properties.map((property, index) => ({ object, isFirst: index === 0, parent, property }));
}

/** Each row at the first of the levels at which it fits a page. */
function* trimmed(rows: Row[], levels: Detail[]): Generator<Row> {
  for (const row of rows) {
    let fitted = row;
    for (const level of levels) {
      fitted = { ...row, property: row.property && trim(row.property, level, 0) };
      if (estimateTokens(textOf(fitted, false)) < listBudget) break;
    }
    yield fitted;
  }
}

function trim(property: Property, detail: Detail, depth: number): Property {
  const { value, children } = property;
  if (value && value.length > detail.characters) {
    const kept = value.slice(0, detail.characters).replace(/[\ud800-\udbff]$/, "");
    return { ...property, value: kept, length: property.length ?? value.length };
  }
  if (!children) return property;
  // A struct's fields are all different, so it keeps more of them than an array keeps elements.
  const count = depth >= detail.depth ? 0 : property.isArray ? detail.children : detail.children * 4;
  return { ...property, children: children.slice(0, count).map((inner) => trim(inner, detail, depth + 1)) };
}

function textOf({ object, parent, property }: Row, withHeading: boolean): string {
  const lines = property && !property.implied ? propertyLines(property, parent ? "    " : "  ") : "";
  return withHeading ? `${objectHeading(object)}\n${parent?.name ?? ""}${lines}` : lines;
}

function regroup(rows: Row[]): InspectedObject[] {
  const groups = new Map<InspectedObject, Row[]>();
  for (const row of rows) groups.set(row.object, [...(groups.get(row.object) ?? []), row]);
  return [...groups].map(([object, own]) => {
    const properties = own.flatMap(({ property }) => property ?? []);
    const parent = own[0]?.parent;
    return { ...object, properties: parent ? [{ ...parent, children: properties }] : properties };
  });
}

export function inspectionText(page: InspectionPage): string {
  const { source, file, id, path, prefab, objects, laterTypes = [], nextCursor } = page;
  const subject = id ? `${showPath(path ?? "")} #${id} in ${showPath(file || "Untitled")}` : showPath(file);
  const lines = [`${subject}, from ${source}`, ...noteLines(page)];
  if (prefab) lines.push(`Instance of ${showPath(prefab)}`);
  if (page.overview) {
    return [`${subject}, from ${source === "editor" ? "files, as it was last saved" : source}`, ...page.overview].join(
      "\n",
    );
  }
  lines.push(...subAssetLines(page.subAssets ?? []));
  for (const object of withShortPaths(page)) {
    const shown = object.properties.filter(({ implied }) => !implied);
    lines.push(objectHeading(object), ...shown.map((property) => propertyLines(property, "  ")));
  }
  const properties = objects.flatMap((object) => object.properties);
  if (properties.some(({ overridden }) => overridden)) lines.push("*: overrides the prefab.");
  if (properties.some(isCut)) lines.push('To see what "…" leaves out, pass its path as property, such as a.b[2].c');
  if (nextCursor) {
    const types = clip(laterTypes.map((type) => showName(type, 60)).join(", "), 200);
    lines.push(`More of ${types}: pass one as component, or repeat the call with cursor ${nextCursor}`);
  }
  return lines.join("\n");
}

function subAssetLines(subAssets: NonNullable<Inspection["subAssets"]>): string[] {
  return [...new Set(subAssets.map(({ type }) => type))].map((type) => {
    const names = subAssets.filter((asset) => asset.type === type).map(({ name = "" }) => showName(name, 40));
    return `${type}: ${clip(someNames(names, subAssetsShown), 400)}`;
  });
}

function isCut({ length, children = [], childCount = 0, display }: Property): boolean {
  if (display !== undefined) return false;
  return length !== undefined || children.length < childCount || children.some(isCut);
}
