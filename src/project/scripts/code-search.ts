import { byText, extensionOf, isWithin } from "../../common/asset-path.ts";
import { orUndefined } from "../../common/errors.ts";
import { oneLine } from "../../common/text-budget.ts";
import { holesOf, identifiers, type ResourceLoad, withoutImports } from "../../formats/csharp/code-text.ts";
import { detached } from "../../formats/yaml/nodes.ts";
import type { Entry } from "../index/file-tree.ts";
import { readScript } from "./script-facts.ts";
import type { ScriptIndex } from "./script-index.ts";

/** What to look for in code. Comments never count, and neither do packages in the package cache. */
export interface CodeQuery {
  /** Whole identifiers, whatever they mean where they stand. */
  identifiers?: readonly string[];
  /** String literals that are exactly one of these. */
  strings?: readonly string[];
  /** String literals that hold one of these, such as a folder's path. */
  inStrings?: readonly string[];
  /** As `inStrings`, but a literal in which the last name goes on doesn't count. */
  paths?: readonly string[];
}

export interface CodeLine {
  line: number;
  text: string;
}

/** The scripts that match, by path. No file is read. */
export function scriptsMentioning(index: ScriptIndex, query: CodeQuery, scope?: string): Entry[] {
  const whole = (text: string): string => `\n${text}\n`;
  const inIdentifiers = (query.identifiers ?? []).map(whole);
  const inStrings = [...(query.strings ?? []).map(whole), ...(query.inStrings ?? []), ...(query.paths ?? [])];
  const found: Entry[] = [];
  for (const { entry, facts } of index.scripts()) {
    const isMatch =
      inIdentifiers.some((text) => facts.identifiers.includes(text)) ||
      inStrings.some((text) => facts.strings.includes(text));
    if (isMatch && (!scope || isWithin(entry.path, scope))) found.push(entry);
  }
  return found.sort((a, b) => byText(a.path, b.path));
}

/** The lines of one script that match. */
export function linesMentioning(entry: Entry, query: CodeQuery): CodeLine[] {
  const source = orUndefined(() => readScript(entry));
  if (!source) return [];
  const names = new Set(query.identifiers);
  const offsets = Array.from(names.size > 0 ? withoutImports(source.code).matchAll(identifiers) : [])
    .filter(([name]) => names.has(name))
    .map(({ index }) => index);
  for (const span of source.strings) {
    const value = source.valueOf(span);
    const inHoles =
      source.isInterpolated(span) &&
      holesOf(value)
        .match(identifiers)
        ?.some((name) => names.has(name));
    const isHeld =
      query.inStrings?.some((text) => value.includes(text)) || query.paths?.some((path) => holdsPath(value, path));
    if (inHoles || isHeld || query.strings?.includes(value)) {
      offsets.push(span.start);
    }
  }
  return numbered(
    source.text,
    offsets.map((offset) => source.lineAt(offset)),
  );
}

function holdsPath(text: string, path: string): boolean {
  return text.split(path).some((rest, at) => at > 0 && !/^[\w-]/.test(rest));
}

export function linesOf(entry: Entry, lines: readonly number[]): CodeLine[] {
  return numbered(orUndefined(() => readScript(entry).text) ?? "", lines);
}

function numbered(text: string, lines: readonly number[]): CodeLine[] {
  const texts = text.split("\n");
  const sorted = [...new Set(lines)].sort((a, b) => a - b);
  return sorted.map((line) => ({ line, text: detached(oneLine(texts[line - 1]?.trim() ?? "", 140)) }));
}

export interface ScriptLoad extends ResourceLoad {
  script: string;
}

/** Every call of `Resources.Load` and its kin, by script and line. */
export function resourceLoads(index: ScriptIndex): ScriptLoad[] {
  return [...index.scripts()]
    .flatMap(({ entry, facts }) => facts.loads.map((load) => ({ ...load, script: entry.path })))
    .sort((a, b) => byText(a.script, b.script) || a.line - b.line);
}

/** The names by which `Resources.Load` finds an asset: one for each Resources folder above it. */
export function resourceNamesOf(path: string): string[] {
  const bare = path.slice(0, path.length - extensionOf(path).length);
  return Array.from(bare.matchAll(/\/Resources(?=\/)/gi), ({ 0: folder, index }) =>
    bare.slice(index + folder.length + 1),
  );
}

/** Whether a call can load the asset with this resource name. Unity ignores letter case there. */
export function mayLoad({ path, isComputed, isAll }: ResourceLoad, resourceName: string): boolean {
  const [wanted, name] = [path.toLowerCase(), resourceName.toLowerCase()];
  if (isComputed) return name.startsWith(wanted);
  return name === wanted || (isAll && (wanted === "" || isWithin(name, wanted.replace(/\/$/, ""))));
}
