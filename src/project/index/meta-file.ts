import { readFileSync } from "node:fs";
import { detached } from "../../formats/yaml/nodes.ts";
import { doubleQuoted, singleQuoted } from "../../formats/yaml/scalars.ts";
import { decodeLines } from "../../formats/yaml/source.ts";
import type { Entry } from "./file-tree.ts";

const asText = { encoding: "utf8" } as const;
const sizeLimit = 64 * 2 ** 20;

export interface MetaFacts {
  guid?: string;
  /** It describes a folder. */
  folder?: true;
  labels?: string[];
  /** It holds references of its own, such as a model's remapped materials. */
  refers?: true;
}

/** By pattern and not by the parser: every start reads all of them, and one with a conflict still has a GUID. */
export function readMeta({ file, size }: Entry): MetaFacts {
  if (size > sizeLimit) return {};
  // Node reads a file as UTF-8 in one native call, and as bytes in several.
  let text = readFileSync(file, asText);
  if (text.charCodeAt(0) > 0x7f || text.includes("\r")) text = decodeLines(readFileSync(file));
  const facts: MetaFacts = {};
  const own = /^["']?guid["']?[ \t]*:\s*["']?([0-9a-fA-F]{32})\b/m.exec(text);
  if (own?.[1]) facts.guid = detached(own[1].toLowerCase());
  if (/^folderAsset:[ \t]*(yes|true|1)\b/m.test(text)) facts.folder = true;
  if (/[,{]\s*guid:/.test(text)) facts.refers = true;
  const labels = text.includes("labels:") ? labelsOf(text) : [];
  if (labels.length > 0) facts.labels = labels;
  return facts;
}

function labelsOf(text: string): string[] {
  const found = /^labels:[ \t]*(?:\[(.*)\]|((?:\n+[ \t]*- .*)+))/m.exec(text);
  const items = found?.[1]?.split(",") ?? found?.[2]?.split(/\n+[ \t]*- /) ?? [];
  return items.map((item) => detached(unquote(item))).filter((label) => label !== "");
}

/** A YAML scalar that stands on one line. */
export function unquote(raw: string): string {
  const text = raw.trim();
  if (text.startsWith("'")) return singleQuoted(text.replace(/^'|'$/g, ""));
  return text.startsWith('"') ? doubleQuoted(text.replace(/^"|"$/g, "")) : text;
}
