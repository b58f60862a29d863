import * as z from "zod";
import { escapeControls } from "../../common/control-characters.ts";
import { ScenewardError } from "../../common/errors.ts";
import { checkCursor, formatCursor, parseCursor, versionOf } from "../../common/paging.ts";
import { plural, takeWithinBudget } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

export const shownHash = 16;

/** Lines with their ends. A long one comes in parts, so that any page has room for one. */
function* piecesOf(text: string): Generator<string> {
  for (const [piece] of text.matchAll(/[^\n]{1,400}\n?|\n/gu)) yield piece;
}

function lineCount(text: string): number {
  return text.split("\n").length - (text === "" || text.endsWith("\n") ? 1 : 0);
}

function startOfLine(text: string, line: number): number {
  let offset = 0;
  for (let passed = 1; passed < line; passed++) offset = text.indexOf("\n", offset) + 1;
  return offset;
}

export const readFile = defineTool({
  name: "read_file",
  description: "Read a script or other text file, with the hash that write_file checks. Needs no Editor.",
  hazard: "read",
  example: "--path Pickup.cs",
  input: () =>
    z.object({
      path: z.string().min(1).max(1000).describe("Path, name or GUID"),
      line: z.int().min(1).optional().describe("Start at this line"),
      encoding: z
        .string()
        .max(40)
        .optional()
        .describe("Such as shift_jis; default UTF-8. A byte-order mark comes first"),
      cursor: z.string().max(100).optional(),
    }),
  async *plan({ path, line = 1, encoding, ...args }) {
    const cursor = parseCursor(args.cursor);
    const { content: whole, ...file } = yield* send("read_file", { path, encoding });
    const version = versionOf([file.hash, file.encoding], (part) => part);
    checkCursor(cursor, version);
    const totalLines = lineCount(whole);
    if (line > Math.max(1, totalLines)) {
      throw new ScenewardError("INVALID_ARGUMENT", `${file.path} has only ${plural(totalLines, "line")}.`);
    }
    const start = cursor?.offset ?? startOfLine(whole, line);
    const content = takeWithinBudget(piecesOf(whole.slice(start)), (piece) => piece).join("");
    const end = start + content.length;
    const nextCursor = end < whole.length ? formatCursor({ offset: end, version }) : undefined;
    return { ...file, totalLines, line: whole.slice(0, start).split("\n").length, content, nextCursor };
  },
  verbatim: true,
  text({ path, hash, totalLines, line, content, nextCursor, warning }) {
    const part = line > 1 || nextCursor ? `lines ${line}-${line + lineCount(content) - 1} of ` : "";
    const more = nextCursor ? ` For the rest, repeat the call with cursor ${nextCursor}` : "";
    const heading = `${path}: ${part}${plural(totalLines, "line")}, hash ${hash.slice(0, shownHash)}.`;
    // The file comes last, so that nothing of ours can pass for a part of it.
    return `${escapeControls(heading)}${warning ? ` Warning: ${warning}` : ""}${more}\n${content}`;
  },
});
