import { stemOf } from "../../common/asset-path.ts";
import { plural } from "../../common/text-budget.ts";
import type { Change, ChangeKind, ValueChange } from "../../scene/diff/changes.ts";
import { nextChannel, overrideWords, shortProperty } from "../../scene/diff/labels.ts";

/** A change as a row with its old and new value side by side. Markdown and the review page both show these. */
export interface TableRow {
  kind: ChangeKind;
  component?: string;
  /** The property, for a value. */
  property?: string;
  /** Our own words: what happened, for anything but a value, and what became of an override. */
  event?: string;
  note?: string;
  /** Null where a value is not there, and undefined where the change has no values. */
  old?: string | null;
  new?: string | null;
  oldColor?: string;
  newColor?: string;
  details?: TableRow[];
  moreDetails?: number;
}

const events: Record<ChangeKind, string | undefined> = {
  added: "Added",
  deleted: "Deleted",
  renamed: "Renamed",
  moved: "Moved",
  reordered: "Reordered",
  componentAdded: "Component added",
  componentRemoved: "Component removed",
  changed: undefined,
};

/** The channels of one vector or colour share a row, which then reads `m_Color.r, g` with `1, 1` and `0.5, 0`. */
export function tableRows(changes: readonly Change[]): TableRow[] {
  const rows: TableRow[] = [];
  for (const [index, change] of changes.entries()) {
    const [last, previous] = [rows.at(-1), changes[index - 1]];
    const channel = previous && nextChannel(change, previous);
    if (!last || !channel || last.old === null || last.new === null || change.old === null || change.new === null) {
      rows.push(tableRow(change));
      continue;
    }
    last.property += `, ${channel.slice(1)}`;
    last.old += `, ${change.old}`;
    last.new += `, ${change.new}`;
  }
  return rows;
}

function tableRow(change: Change): TableRow {
  const { kind, component, override, details = [], moreDetails } = change;
  const row: TableRow = { kind, component, event: events[kind], note: override && overrideWords[override] };
  if (details.length > 0) {
    const rowOf = (detail: (typeof details)[number]): TableRow => ({
      kind: "changed",
      component: detail.component,
      ...valuesOf(detail),
      old: kind === "changed" ? detail.old : undefined,
    });
    Object.assign(row, { details: details.map(rowOf), moreDetails });
  }
  if (kind === "added") return { ...row, new: contents(change) };
  if (kind === "deleted") return { ...row, old: contents(change) };
  if (kind === "reordered") return { ...row, old: `index ${change.old}`, new: `index ${change.new}` };
  const values = valuesOf(change);
  return { ...row, ...values, property: kind === "changed" ? values.property : undefined };
}

function valuesOf({ property, old, new: fresh, oldColor, newColor }: Partial<ValueChange>): Partial<TableRow> {
  return { property: property && shortProperty(property), old, new: fresh, oldColor, newColor };
}

function contents({ components = [], prefab, descendants }: Change): string | undefined {
  const parts = [
    prefab && `prefab ${stemOf(prefab)}`,
    components.join(", "),
    descendants && `${plural(descendants, "object")} below it`,
  ];
  return parts.filter(Boolean).join(" · ") || undefined;
}

/** Each run of changes that are on one object. */
export function byObject(changes: readonly Change[]): Change[][] {
  const groups: Change[][] = [];
  for (const change of changes) {
    const last = groups.at(-1);
    if (last?.[0]?.object === change.object && last[0].id === change.id) last.push(change);
    else groups.push([change]);
  }
  return groups;
}
