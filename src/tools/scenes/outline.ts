import { checkCursor, formatCursor, parseCursor, versionOf } from "../../common/paging.ts";
import type { SceneListing, SceneObject } from "../../common/scene-listing.ts";
import { showName, showPath } from "../../common/show-name.ts";
import { estimateTokens, listBudget, plural, takeWithinBudget } from "../../common/text-budget.ts";
import type { Sourced } from "../../engine/editor-access.ts";
import type { SceneListings } from "../../engine/reads/scope.ts";
import { type Described, describe, noteLines, shownInText } from "./lines.ts";

export interface HierarchyNode extends Described {
  depth: number;
  /** Descendants that no page of this outline holds. */
  hidden?: number;
  /** Only when the outline has several. */
  scene?: string;
}

export interface Hierarchy {
  source: "editor" | "files";
  note?: string;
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
  children: Row[];
  descendants: number;
}

/** Rows down to a depth. Of that last level, only the first `breadth` children of each parent. */
interface Cut {
  maxDepth: number | undefined;
  breadth: number;
}

const all = Number.POSITIVE_INFINITY;

export function outline(listings: Sourced<SceneListings>, args: OutlineArgs): Hierarchy {
  const { source, note, scenes } = listings;
  const { limit } = args;
  const cursor = parseCursor(args.cursor);
  const rows = rowsOf(listings, args.includeInactive ?? true);
  const isDefault = args.maxDepth === undefined && limit === undefined && !cursor;
  const cut = isDefault ? cutThatFits(rows, listings) : { maxDepth: args.maxDepth ?? cursor?.setting, breadth: all };
  const { maxDepth } = cut;
  const chosen = rows.filter((row) => isWithin(row, cut));
  const offset = cursor?.offset ?? 0;

  const rest = chosen.slice(offset, limit === undefined ? undefined : offset + limit);
  const toNode = (row: Row): HierarchyNode => nodeOf(row, cut, scenes.length > 1);
  const inFull = limit !== undefined || args.maxDepth !== undefined;
  const nodes = (inFull ? rest : takeWithinBudget(rest, (row) => lineOf(toNode(row)))).map(toNode);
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
      const row: Row = {
        object,
        scene,
        depth,
        parent,
        rank: parent?.children.length ?? 0,
        children: [],
        descendants: 0,
      };
      parent?.children.push(row);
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
  const costOf = (row: Row): number =>
    estimateTokens(lineOf(nodeOf(row, { maxDepth: row.depth, breadth: all }, scenes.length > 1))) + 1;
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
    return breadth >= 3 ? { maxDepth: depth, breadth } : { maxDepth: depth - 1, breadth: all };
  }
  return { maxDepth: undefined, breadth: all };
}

function isWithin({ depth, rank }: Row, { maxDepth = all, breadth }: Cut): boolean {
  return depth < maxDepth || (depth === maxDepth && rank < breadth);
}

function nodeOf(row: Row, { maxDepth, breadth }: Cut, withScene: boolean): HierarchyNode {
  const { id, name, active, components, prefab, unreadable, selected } = row.object;
  const node: HierarchyNode = { id, name, depth: row.depth, active, components };
  if (prefab) node.prefab = prefab;
  if (unreadable) node.unreadable = unreadable;
  if (selected) node.selected = true;
  const hidden = row.depth === maxDepth ? row.descendants : row.depth + 1 === maxDepth ? cutOff(row, breadth) : 0;
  if (hidden > 0) node.hidden = hidden;
  if (withScene) node.scene = row.scene.path || row.scene.name;
  return node;
}

function cutOff({ children }: Row, breadth: number): number {
  return children.slice(breadth).reduce((sum, { descendants }) => sum + descendants + 1, 0);
}

function lineOf(node: HierarchyNode): string {
  return `${"  ".repeat(node.depth)}${showName(node.name)}${describe(node)}${node.hidden ? ` +${node.hidden}` : ""}`;
}

export function outlineText(hierarchy: Hierarchy): string {
  const { source, scenes, totalObjects, page } = hierarchy;
  const nodes = shownInText(hierarchy.nodes, lineOf, page.limit !== undefined);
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
    lines.push(`${page.total - end} more: repeat the call with cursor ${cursor}`);
  }
  return lines.join("\n");
}
