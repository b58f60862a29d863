import { showName } from "../../common/show-name.ts";
import { oneLine } from "../../common/text-budget.ts";
import type { Conflict } from "./conflict.ts";

/** A heading, then a line for each of the three values. */
export function conflictText(conflict: Conflict): string {
  const { id, object, component, property, reason, choices } = conflict;
  const place = [
    object && showName(object, 160),
    component && `(${oneLine(component, 80)})`,
    property && oneLine(property, 160),
  ];
  const more = choices.slice(2).map((choice) => (choice === "value" ? "a value of your own" : choice));
  const values = (["base", "ours", "theirs"] as const).map((name) => {
    const value = conflict[name];
    return `    ${`${name}:`.padEnd(7)} ${value === null ? "(none)" : oneLine(value, 440) || '""'}`;
  });
  const heading = `  ${[id, ...place].filter(Boolean).join(" ")}: ${reason}`;
  return [more.length > 0 ? `${heading} You may also choose ${more.join(" or ")}.` : heading, ...values].join("\n");
}
