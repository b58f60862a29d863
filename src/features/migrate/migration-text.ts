import { someLines } from "../../common/more-lines.ts";
import { showPath } from "../../common/show-name.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { unreadLine } from "../assets/unread-line.ts";
import type { Migration, UseKind } from "./results.ts";

const nouns: [UseKind, string][] = [
  ["values", "value"],
  ["overrides", "override"],
  ["curves", "animation curve"],
  ["listeners", "listener"],
  ["animationEvents", "animation event"],
];

const notSearched =
  "Not searched: names in code's strings (SendMessage, Invoke, FindProperty), JSON and other text, visual scripting, and unsaved changes.";

/** Such as "PlayerController.AddLife to GainLife: 2 listeners in 1 file". */
export function renamedText({ class: name, from, to, renamed, totalFiles }: Migration): string {
  const counts = nouns.flatMap(([kind, noun]) => (renamed[kind] > 0 ? plural(renamed[kind], noun) : []));
  return `${name}.${from} to ${to}: ${counts.join(", ")} in ${plural(totalFiles, "file")}`;
}

/** What was left, and what could not be seen. */
export function caveatLines({ left, totalLeft, unread, warnings }: Migration, budget: number): string[] {
  const lines = left.map(({ path, line, why }) => `${showPath(path)}${line ? `:${line}` : ""}: ${oneLine(why, 300)}`);
  return [
    ...(totalLeft > 0 ? [`Left as it was, ${plural(totalLeft, "use")}:`] : []),
    ...someLines(lines, { budget, total: totalLeft, indent: "  " }),
    ...unreadLine(unread),
    ...warnings,
  ];
}

export function migrationText(migration: Migration): string {
  const { class: name, from, files, totalFiles, complete, notImported } = migration;
  const shown = files.slice(0, 10).map((path) => showPath(path));
  const more = totalFiles > shown.length ? ` and ${totalFiles - shown.length} more` : "";
  const nothing = complete ? `No file has a saved use of ${name}.${from}.` : "Nothing was renamed.";
  return [
    totalFiles > 0 ? `Renamed ${renamedText(migration)}: ${shown.join(", ")}${more}.` : nothing,
    ...caveatLines(migration, 2500),
    ...(notImported ? [`Unity has not imported the change: ${notImported}`] : []),
    notSearched,
  ].join("\n");
}
