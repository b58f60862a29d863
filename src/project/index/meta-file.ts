import {
  decodeLines,
  detached,
  itemsOf,
  readBytes,
  textOf,
  unlessUnreadable,
  YamlSource,
} from "../../formats/yaml/index.ts";
import { Parser } from "../../formats/yaml/parser.ts";
import type { Entry } from "./file-tree.ts";

const sizeLimit = 64 * 2 ** 20;

export interface MetaFacts {
  guid?: string;
  /** It describes a folder. */
  folder?: true;
  labels?: string[];
  /** It holds references of its own, such as a model's remapped materials, or animation events. */
  refers?: true;
}

/**
 * A fast path beside the parser, since the first index reads every `.meta`. It also finds the GUID of one that has a
 * merge conflict. bench/fast-paths.bench.ts shows the gain, and test/assets/fast-paths.test.ts holds it to the parser.
 */
export function readMeta({ file, size }: Pick<Entry, "file" | "size">): MetaFacts {
  if (size > sizeLimit) return {};
  const text = decodeLines(readBytes(file, size));
  const facts: MetaFacts = {};
  const guid = guidInMetaText(text);
  if (guid) facts.guid = guid;
  if (/^folderAsset:[ \t]*(yes|true|1)\b/m.test(text)) facts.folder = true;
  if (mayHoldReferences(text) || text.includes(" functionName: ")) facts.refers = true;
  const labels = labelsOf(text);
  if (labels.length > 0) facts.labels = labels;
  return facts;
}

export function guidInMetaText(text: string): string | undefined {
  const guid = /^["']?guid["']?[ \t]*:\s*["']?([0-9a-fA-F]{32})\b/m.exec(text)?.[1];
  return guid && detached(guid.toLowerCase());
}

export function mayHoldReferences(metaText: string): boolean {
  return /[,{]\s*guid:/.test(metaText);
}

function labelsOf(text: string): string[] {
  const key = "\nlabels:";
  const at = text.indexOf(key);
  if (at < 0) return [];
  const list = unlessUnreadable(() => new Parser(new YamlSource("", text), at + key.length, text.length).valueOfKey(0));
  return itemsOf(list).flatMap((item) => detached(textOf(item) ?? "") || []);
}
