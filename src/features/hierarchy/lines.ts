import { someLines } from "../../common/more-lines.ts";
import { showName, showPath } from "../../common/show-name.ts";
import { clip, takeWithinBudget } from "../../common/text-budget.ts";

export const componentLimit = 16;

/** Well under the 10 MiB at which an MCP client drops its connection. */
const explicitTextLimit = 3_000_000;

export interface Described {
  id: string;
  name: string;
  active: boolean;
  /** The outermost of its parents that is switched off. */
  inactiveParent?: string;
  components: readonly string[];
  /** The components that a search asked for, where a long list would otherwise leave them out of the text. */
  matched?: readonly string[];
  prefab?: string;
  unreadable?: string;
  selected?: boolean;
}

/** ` #id [Components] (marks)`. Every GameObject has a Transform, so that one goes unsaid. */
export function describe(object: Described, marks: string[] = []): string {
  const { id, name, active, inactiveParent, components, matched = [], prefab, unreadable, selected } = object;
  const counts = new Map<string, number>();
  for (const type of matched) if (type !== "Transform") counts.set(type, 0);
  for (const type of components) if (type !== "Transform") counts.set(type, (counts.get(type) ?? 0) + 1);
  const types = [...counts].map(([type, count]) => showName(type, 60) + (count > 1 ? ` x${count}` : ""));
  if (types.length > componentLimit) types.push(`…${types.splice(componentLimit).length} more`);
  const all = [...marks];
  if (!active) all.push(inactiveParent === undefined ? "inactive" : `inactive, as ${showPath(inactiveParent, 120)} is`);
  if (selected) all.push("selected");
  if (unreadable) all.push(`unread: ${unreadable}`);
  else if (prefab) {
    const source = prefab.replace(/^.*\/|\.[^./]*$/gs, "");
    all.push(name.startsWith(source) ? "prefab" : `prefab ${showName(source)}`);
  }
  return ` #${id}${types.length > 0 ? ` [${types.join(" ")}]` : ""}${all.length > 0 ? ` (${all.join(", ")})` : ""}`;
}

/** The leading items that a text shows: what fits the token budget, or all that the caller's own limit asks for. */
export function shownInText<T>(items: readonly T[], lineOf: (item: T) => string, hasLimit: boolean): T[] {
  if (!hasLimit) return takeWithinBudget(items, lineOf);
  let length = 0;
  const over = items.findIndex((item, index) => {
    length += lineOf(item).length;
    return index > 0 && length > explicitTextLimit;
  });
  return items.slice(0, over < 0 ? items.length : over);
}

export function noteLines({ note, warnings = [] }: { note?: string; warnings?: readonly string[] }): string[] {
  const oneLine = (warning: string): string => `Warning: ${clip(warning, 300).replace(/\s/g, " ")}`;
  return [...(note ? [note] : []), ...someLines(warnings.map(oneLine), { limit: 3, budget: 250, noun: "warning" })];
}
