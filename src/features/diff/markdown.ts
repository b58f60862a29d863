import { someNames } from "../../common/more-lines.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { aroundDifference, foldedText, kindCounts, reachSentences, statusText } from "../../scene/diff/labels.ts";
import type { DiffReport, FileReport } from "../../scene/diff/report.ts";
import { byObject, type TableRow, tableRows } from "./table-rows.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const lengthLimit = 60_000;
/** A file with more changes starts folded. */
const openChanges = 25;
const shownDetails = 6;

export function reportMarkdown(report: DiffReport): string {
  const { from, to, summary, files, notes } = report;
  const folded = foldedText(summary.folded);
  const start = [
    `### Changes from ${code(from)} to ${code(to)}`,
    summary.files === 0
      ? "No file differs."
      : `**${[plural(summary.files, "file"), ...kindCounts(summary)].join(", ")}.**`,
    ...(folded ? [`Folded away: ${folded}.`] : []),
    ...notes.map(literal),
  ];
  const room = new Room(lengthLimit - start.join("\n\n").length);
  const list = room.take(files.map(listItem), lengthLimit / 4);
  if (list.length < summary.files) list.push(`- ${plural(summary.files - list.length, "more file")}`);

  const sections: string[] = [];
  let unshown = summary.changes;
  const detailed = files.filter(({ changes, diff }) => changes.length > 0 || diff);
  for (const [index, file] of detailed.entries()) {
    // One huge file must leave room for the others.
    const section = fileSection(file, room, Math.max(3000, room.left / Math.min(detailed.length - index, 4)));
    if (section.text) sections.push(section.text);
    unshown -= section.shown;
  }
  const end = unshown > 0 ? [`${plural(unshown, "more change")} did not fit. \`--format html\` shows all.`] : [];
  return [...start, list.join("\n"), ...sections, ...end].filter(Boolean).join("\n\n");
}

/** The characters that the document may still take. */
class Room {
  constructor(public left: number) {}

  take(pieces: readonly string[], most: number): string[] {
    const floor = Math.max(0, this.left - most);
    const count = pieces.findIndex(({ length }) => {
      if (this.left - length - 1 < floor) return true;
      this.left -= length + 1;
      return false;
    });
    return pieces.slice(0, count < 0 ? undefined : count);
  }
}

function listItem(file: FileReport): string {
  const folded = foldedText(file.folded);
  return [
    `- ${code(file.path)}: ${statusText(file, code)}.`,
    ...(file.notCompared ? [`**Not compared:** ${literal(file.notCompared)}`] : []),
    ...(folded ? [`Folded: ${folded}.`] : []),
    ...reachSentences(file.reaches, (paths) => someNames(paths.map(code), 10)),
  ].join(" ");
}

function fileSection(file: FileReport, room: Room, most: number): { text?: string; shown: number } {
  const opening = `<details${file.totalChanges <= openChanges ? " open" : ""}><summary><code>${escaped(file.path)}</code></summary>\n`;
  if (room.take([`${opening}\n\n\n</details>\n`.padEnd(opening.length + 150)], most).length === 0) return { shown: 0 };
  const section = (body: string[]): string => [opening, ...body, "\n</details>"].join("\n");
  if (file.diff) {
    const all = file.diff.split("\n");
    const lines = room.take(all, most);
    // A fence is closed only by one that is as long.
    const fence = "`".repeat(
      Math.min(40, Math.max(2, ...(lines.join().match(/`+/g) ?? []).map(({ length }) => length))) + 1,
    );
    const more = lines.length < all.length ? [`${plural(all.length - lines.length, "more line")} did not fit.`] : [];
    return {
      text: section([`${fence}diff`, ...lines.map((line) => line.replace(/`{41,}/g, "…")), fence, ...more]),
      shown: 0,
    };
  }
  const groups = byObject(file.changes).flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / openChanges) }, (_, at) =>
      group.slice(at * openChanges, (at + 1) * openChanges),
    ),
  );
  const blocks = groups.map((group) =>
    tableRows(group)
      .map((row, index) => tableLine(index === 0 ? code(group[0]?.object ?? "") : "", row))
      .join("\n"),
  );
  const taken = room.take(blocks, Math.max(most, (blocks[0]?.length ?? 0) + 1));
  const shown = groups.slice(0, taken.length).flat().length;
  return { text: section(["| Object | Change | Old | New |", "| --- | --- | --- | --- |", ...taken]), shown };
}

function tableLine(object: string, row: TableRow): string {
  const { component, property, event, note, details = [], moreDetails = 0 } = row;
  const what = [event, component && code(component), property && code(property), note && `(${note})`].filter(Boolean);
  const [old, fresh] = cells(row);
  const listed = details.slice(0, shownDetails).map((detail) => {
    const name = code([detail.component, detail.property].filter(Boolean).join(" "));
    return `${name}: ${(detail.old === undefined ? cells(detail).slice(1) : cells(detail)).join(" → ")}`;
  });
  const more = details.length - listed.length + moreDetails;
  const last = [fresh, ...listed, more > 0 ? plural(more, "more value") : ""].filter(Boolean).join("<br>");
  return `| ${object} | ${what.join(" ")} | ${old} | ${last} |`;
}

/** GitHub draws a swatch beside a colour that is written as code. */
function cells(row: TableRow): string[] {
  const texts = aroundDifference(row.old ?? null, row.new ?? null, 200);
  return [row.old, row.new].map((value, side) => {
    if (value === undefined) return "";
    const color = side === 0 ? row.oldColor : row.newColor;
    const text = value === null ? (row.note ? "the prefab's" : "none") : code(texts[side] || '""');
    return color ? `${text} \`${color.slice(0, 7)}\`` : text;
  });
}

/** Text from the project, which must not become markup, a mention, a link or the end of a table's cell. */
function code(text: string): string {
  const shown = clip(text, 300);
  return /^$|^ | $|[`|\\<>&]|\p{C}|\p{Zl}|\p{Zp}/u.test(shown) ? `<code>${escaped(shown)}</code>` : `\`${shown}\``;
}

function escaped(text: string): string {
  const visible = text.replace(/\r?\n/g, "↵").replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
  return visible.replace(/[&<>"`|\\*_~[\]!$@:]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A sentence of ours that may quote the project. */
function literal(sentence: string): string {
  return /^[\w ,.;:'()/-]*$/.test(sentence) ? sentence : `<code>${escaped(sentence)}</code>`;
}
