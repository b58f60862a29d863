import type { TreeRow } from "./changes.ts";
import type { Finding, Sides } from "./findings.ts";
import type { DiffObject } from "./side.ts";
import type { Counterparts } from "./structure.ts";

/** The new hierarchy with the deleted objects put back, each row with the changes that are shown on it. */
export function treeOf({ before, after }: Sides, findings: readonly Finding[], counterparts: Counterparts): TreeRow[] {
  const isCurrent = (object: DiffObject): boolean => after.objects()[object.index] === object;
  const changesOf = new Map<DiffObject, number[]>();
  for (const [index, { object }] of findings.entries()) {
    if (!object) continue;
    const shown = isCurrent(object) ? object : (counterparts.inAfter(object) ?? object);
    const others = changesOf.get(shown);
    if (others) others.push(index);
    else changesOf.set(shown, [index]);
  }
  const isWhole = (object: DiffObject, kind: TreeRow["mark"]): boolean =>
    changesOf.get(object)?.some((at) => findings[at]?.change.kind === kind && !findings[at]?.change.component) === true;

  const goneChildren = (old: readonly DiffObject[]): DiffObject[] => old.filter((it) => !counterparts.inAfter(it));
  const withDeleted = (current: readonly DiffObject[], old: readonly DiffObject[]): DiffObject[] => {
    const siblings = [...current];
    for (const [index, object] of old.entries()) {
      if (changesOf.has(object) && !counterparts.inAfter(object)) siblings.splice(index, 0, object);
    }
    return siblings;
  };
  const rootsOf = (objects: readonly DiffObject[]): DiffObject[] => objects.filter(({ parent }) => !parent);

  const rows: TreeRow[] = [];
  const roots = withDeleted(rootsOf(after.objects()), rootsOf(before.objects()));
  const waiting = roots.reverse().map((object) => ({ object, depth: 0, isInAdded: false }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { object, depth } = next;
    const old = isCurrent(object) ? counterparts.inBefore(object) : object;
    const isAdded = isCurrent(object) && (isWhole(object, "added") || (next.isInAdded && !old));
    rows.push({
      name: object.name,
      depth,
      mark: isAdded ? "added" : isCurrent(object) ? undefined : "deleted",
      isPrefab: object.prefab ? true : undefined,
      isInactive: object.active ? undefined : true,
      changes: changesOf.get(object),
    });
    const children = isCurrent(object)
      ? withDeleted(object.children, old?.children ?? [])
      : goneChildren(object.children);
    for (const child of children.reverse()) waiting.push({ object: child, depth: depth + 1, isInAdded: isAdded });
  }
  return rows;
}
