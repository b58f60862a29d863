import type { Sourced } from "../../backends/choose.ts";
import { nextPageLine } from "../../common/more-lines.ts";
import { checkCursor, formatCursor, parseCursor, versionOf } from "../../common/paging.ts";
import { showName, showPath } from "../../common/show-name.ts";
import { estimateTokens, listBudget, plural, takeWithinBudget } from "../../common/text-budget.ts";
import type { SceneListing, SceneObject } from "../../scene/scene-listing.ts";
import { type Described, describe, noteLines, shownInText } from "./lines.ts";
import type { SceneListings } from "./list.ts";

export interface HierarchyNode extends Described {
  depth: number;
  /** Descendants that no page of this outline holds. */
  hidden?: number;
  /** Only when the outline has several. */
  scene?: string;
}

export interface Hierarchy extends Sourced<object> {
  scenes: { path: string; name: string; dirty: boolean; totalObjects: number }[];
  totalObjects: number;
  nodes: HierarchyNode[];
  /** Where `nodes` lies in the outline. A cursor is made of these. */
  page: { offset: number; total: number; maxDepth?: number; limit?: number; version?: string };
  nextCursor?: string;
  warnings: string[];
}

interface OutlineArgs {
  maxDepth?: number;
  includeInactive?: boolean;
  limit?: number;
  cursor?: string;
}

interface Row {
  object: SceneObject;
  scene: SceneListing;
  depth: number;
  parent: Row | undefined;
  /** Its place among its siblings. */
  rank: number;
  childCount: number;
  descendants: number;
  /** Descendants that the cut leaves out, and that no child counts. */
  hidden: number;
}

/** Rows down to a depth. Of that last level, only the first `breadth` children of each parent. */
interface Cut {
  maxDepth: number | undefined;
  breadth: number;
  /** All of it is known to fit the budget. */
  fits?: boolean;
}

const all = Number.POSITIVE_INFINITY;

export function outline(listings: Sourced<SceneListings>, args: OutlineArgs): Hierarchy {
  const { source, note, scenes } = listings;
  const { limit } = args;
  const cursor = parseCursor(args.cursor);
  const rows = rowsOf(listings, args.includeInactive ?? true);
  const isDefault = args.maxDepth === undefined && limit === undefined && !cursor;
  const cut: Cut = isDefault
    ? cutThatFits(rows, listings)
    : { maxDepth: args.maxDepth ?? cursor?.setting, breadth: all };
  const { maxDepth } = cut;
  const chosen = applyCut(rows, cut);
  const offset = cursor?.offset ?? 0;

  const rest = chosen.slice(offset, limit === undefined ? undefined : offset + limit);
  const toNode = (row: Row): HierarchyNode => nodeOf(row, row.hidden, scenes.length > 1);
  const inFull = limit !== undefined || args.maxDepth !== undefined;
  const nodes = (inFull || cut.fits ? rest : takeWithinBudget(rest, (row) => lineOf(toNode(row)))).map(toNode);
  const end = offset + nodes.length;
  const version = inFull || cursor || end < chosen.length ? versionOf(chosen, ({ object }) => object.id) : undefined;
  if (version) checkCursor(cursor, version);
  return {
    source,
    note,
    scenes: scenes.map(({ path, name, dirty, objects }) => ({ path, name, dirty, totalObjects: objects.length })),
    totalObjects: scenes.reduce((sum, { objects }) => sum + objects.length, 0),
    nodes,
    page: { offset, total: chosen.length, maxDepth, limit, version },
    nextCursor: version && end < chosen.length ? formatCursor({ offset: end, version, setting: maxDepth }) : undefined,
    warnings: scenes.flatMap(({ warnings }) => warnings),
  };
}

function rowsOf({ scenes, root }: SceneListings, includeInactive: boolean): Row[] {
  const rows: Row[] = [];
  for (const scene of scenes) {
    const start = root?.index ?? 0;
    const base = scene.objects[start]?.depth ?? 0;
    const lastAtDepth: Row[] = [];
    let skipBelow = all;
    for (let index = start; index < scene.objects.length; index++) {
      const object = scene.objects[index];
      if (!object || (root && index > start && object.depth <= base)) break;
      const depth = object.depth - base;
      if (depth > skipBelow) continue;
      skipBelow = includeInactive || object.active ? all : depth;
      if (skipBelow === depth) continue;
      const parent = depth > 0 ? lastAtDepth[depth - 1] : undefined;
      const rank = parent ? parent.childCount++ : 0;
      const row = { object, scene, depth, parent, rank, childCount: 0, descendants: 0, hidden: 0 };
      lastAtDepth[depth] = row;
      rows.push(row);
    }
  }
  for (const { parent, descendants } of rows.toReversed()) if (parent) parent.descendants += descendants + 1;
  return rows;
}

/** The deepest whole levels that fit the budget, and of the next one as many children of each parent as fit too. */
function cutThatFits(rows: Row[], { root, scenes }: SceneListings): Cut {
  const levels: Row[][] = [];
  for (const row of rows) {
    const level = levels[row.depth];
    if (level) level.push(row);
    else levels[row.depth] = [row];
  }
  // Costed as if its descendants were hidden, which is the longer line.
  const costOf = (row: Row): number => estimateTokens(lineOf(nodeOf(row, row.descendants, scenes.length > 1))) + 1;
  let left = listBudget;
  for (const [depth, level] of levels.entries()) {
    let breadth = all;
    for (const row of level.toSorted((a, b) => a.rank - b.rank)) {
      left -= costOf(row);
      if (left >= 0) continue;
      breadth = row.rank;
      break;
    }
    if (breadth === all) continue;
    // The level that was asked for is paged instead.
    if (depth <= (root ? 1 : 0)) return { maxDepth: depth, breadth: all };
    return breadth >= 3 ? { maxDepth: depth, breadth, fits: true } : { maxDepth: depth - 1, breadth: all, fits: true };
  }
  return { maxDepth: undefined, breadth: all, fits: true };
}

function applyCut(rows: Row[], { maxDepth = all, breadth }: Cut): Row[] {
  const chosen: Row[] = [];
  for (const row of rows) {
    if (row.depth > maxDepth) continue;
    if (row.depth === maxDepth) row.hidden = row.descendants;
    if (row.depth < maxDepth || row.rank < breadth) chosen.push(row);
    else if (row.parent) row.parent.hidden += row.descendants + 1;
  }
  return chosen;
}

function nodeOf(row: Row, hidden: number, withScene: boolean): HierarchyNode {
  const { id, name, active, components, prefab, unreadable, selected } = row.object;
  const node: HierarchyNode = { id, name, depth: row.depth, active, components };
  if (prefab) node.prefab = prefab;
  if (unreadable) node.unreadable = unreadable;
  if (selected) node.selected = true;
  if (hidden > 0) node.hidden = hidden;
  if (withScene) node.scene = row.scene.path || row.scene.name;
  return node;
}

function lineOf(node: HierarchyNode): string {
  return `${"  ".repeat(node.depth)}${showName(node.name)}${describe(node)}${node.hidden ? ` +${node.hidden}` : ""}`;
}

export function outlineText(hierarchy: Hierarchy): string {
  const { source, scenes, totalObjects, page } = hierarchy;
  // With no version, it is one page that was made to fit.
  const nodes = page.version ? shownInText(hierarchy.nodes, lineOf, page.limit !== undefined) : hierarchy.nodes;
  const titles = scenes.map(({ path, name, dirty }) => `${showPath(path || name)}${dirty ? " (unsaved changes)" : ""}`);
  const title = titles.length > 3 ? plural(titles.length, "scene") : titles.join(", ") || "No scene is open";
  const lines = [`${title}: ${plural(totalObjects, "GameObject")}, from ${source}`, ...noteLines(hierarchy)];
  for (const [index, node] of nodes.entries()) {
    if (node.scene !== nodes[index - 1]?.scene) lines.push(`[${showPath(node.scene ?? "")}]`);
    lines.push(lineOf(node));
  }
  if (nodes.some(({ hidden }) => hidden)) lines.push("+N: descendants not shown. Pass an id as root to see them.");
  if (nodes.some(({ components }) => components.some((type) => type.startsWith("script:")))) {
    lines.push("script:x is in a DLL, or in a package that is not on disk.");
  }
  const end = page.offset + nodes.length;
  if (page.version && end < page.total) {
    const cursor = formatCursor({ offset: end, version: page.version, setting: page.maxDepth });
    lines.push(...nextPageLine({ omitted: page.total - end, nextCursor: cursor }));
  }
  return lines.join("\n");
}
