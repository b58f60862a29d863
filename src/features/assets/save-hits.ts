import { join } from "node:path";
import { messageOf, ScenewardError } from "../../common/errors.ts";
import { ProjectFolders } from "../../common/folders.ts";
import { sha256 } from "../../common/hashes.ts";
import type { SaveFormat, SearchHit } from "../../project/asset-results.ts";
import { keepRecentFile } from "../../project/files/recent-files.ts";

const columns = ["provider", "name", "path", "type", "guid", "id"] as const;

const formula = /^\s*[=+\-@＝＋－＠]|^[\t\r\n']/;
const numberOrTime = /^(?=.*\d)[\d\s.,:/%$€£¥()e+-]+(?:[ap]m)?$/i;
const date = /^(?=.*\d)[\d\s,./-]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[\d\s,./-]*$/i;
const constant = /^\s*(?:true|false|#[a-z/0]+[!?]?)\s*$/i;

/** A spreadsheet runs a cell that starts like a formula and converts one that looks like a number, even in quotes. */
function cell(text: string): string {
  const risky = [formula, numberOrTime, date, constant].some((pattern) => pattern.test(text.slice(0, 100)));
  const guarded = risky ? `'${text}` : text;
  return /[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function render(hits: readonly SearchHit[], format: SaveFormat): string {
  if (format === "json") return `[\n${hits.map((hit) => JSON.stringify(hit)).join(",\n")}\n]\n`;
  const rows = [columns, ...hits.map((hit) => columns.map((column) => cell(hit[column] ?? "")))];
  // Without the byte-order mark, Excel reads the file in the system's old code page.
  return `\ufeff${rows.map((row) => row.join(format === "csv" ? "," : "\t")).join("\r\n")}\r\n`;
}

/** Writes into the cache, which Unity doesn't import, and drops all but the newest files there. Returns the path. */
export async function saveHits(root: string, hits: readonly SearchHit[], format: SaveFormat): Promise<string> {
  const text = render(hits, format);
  const folder = join(new ProjectFolders(root).cache, "searches");
  return keepRecentFile(folder, `${sha256(text).slice(0, 10)}.${format}`, text).catch((cause) => {
    throw new ScenewardError("STORE_FAILED", `The hits could not be saved: ${messageOf(cause)}`, { cause });
  });
}
