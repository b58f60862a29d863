import { posix } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { readText } from "../common/decode-text.ts";
import { isRecord } from "../common/json.ts";
import type { Diagnostic } from "../link/compile-result.ts";

/** The project's assets, by Unity's paths. */
export interface ProjectFiles {
  paths(): readonly string[];
  fileOf(path: string): string | undefined;
  pathOf(guid: string): string | undefined;
}

export interface Definition {
  path: string;
  file: string;
  /** By name. */
  references: string[];
  autoReferenced: boolean;
  allowUnsafeCode: boolean;
  buildsForEditor: boolean;
  editorOnly: boolean;
  defineConstraints: string[];
  /** It has settings whose effect only Unity can work out. */
  intricate: boolean;
}

/** The assemblies that the files on disk make now. */
export interface ScriptLayout {
  definitions: Map<string, Definition>;
  /** The files of each assembly that has any. */
  sources: Map<string, string[]>;
  errors: Diagnostic[];
}

/** In the order of their building. */
export const predefined = [
  "Assembly-CSharp-firstpass",
  "Assembly-CSharp-Editor-firstpass",
  "Assembly-CSharp",
  "Assembly-CSharp-Editor",
];

export function setupError(file: string, message: string): Diagnostic {
  return { severity: "error", code: "", file, line: 0, column: 0, message };
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

function readSettings(file: string): Record<string, unknown> | undefined {
  const problems: ParseError[] = [];
  const json: unknown = parse(readText(file), problems);
  return problems.length === 0 && isRecord(json) ? json : undefined;
}

function predefinedFor(path: string): string | undefined {
  if (!path.startsWith("Assets/")) return undefined;
  const firstPass = /^Assets\/(?:Plugins|Standard Assets|Pro Standard Assets)\//i.test(path);
  return predefined[(firstPass ? 0 : 2) + (/\/Editor\//i.test(path) ? 1 : 0)];
}

export function readScriptLayout(project: ProjectFiles): ScriptLayout {
  const withExtension = (extension: string): { path: string; file: string }[] =>
    project.paths().flatMap((path) => {
      const file = path.toLowerCase().endsWith(extension) ? project.fileOf(path) : undefined;
      return file === undefined || path.startsWith("ProjectSettings/") ? [] : [{ path, file }];
    });
  const layout: ScriptLayout = { definitions: new Map(), sources: new Map(), errors: [] };
  const names = new Map<string, string>();
  const owners = new Map<string, string>();
  const claim = (path: string, name: string): void => {
    const folder = posix.dirname(path);
    if (owners.has(folder)) layout.errors.push(setupError(path, `${folder} has more than one assembly definition.`));
    owners.set(folder, name);
  };
  const nameOf = (reference: string): string | undefined =>
    /^GUID:/i.test(reference) ? names.get(project.pathOf(reference.slice(5).toLowerCase()) ?? "") : reference;

  for (const { path, file } of withExtension(".asmdef")) {
    const settings = readSettings(file);
    const name = settings?.name;
    if (settings === undefined || typeof name !== "string" || !/^[^/\\"\n]+$/.test(name)) {
      layout.errors.push(setupError(path, settings ? "The assembly has no valid name." : "This is not valid JSON."));
      continue;
    }
    if (layout.definitions.has(name) || predefined.includes(name))
      layout.errors.push(setupError(path, `Another assembly is named ${name}.`));
    names.set(path, name);
    claim(path, name);
    layout.definitions.set(name, definitionOf(path, file, settings));
  }
  for (const definition of layout.definitions.values())
    definition.references = definition.references.flatMap((reference) => nameOf(reference) ?? []);
  for (const { path, file } of withExtension(".asmref")) {
    const name = nameOf(String(readSettings(file)?.reference));
    if (name !== undefined && layout.definitions.has(name)) claim(path, name);
  }
  for (const { path, file } of withExtension(".cs")) {
    let folder = posix.dirname(path);
    while (folder !== "." && !owners.has(folder)) folder = posix.dirname(folder);
    const name = owners.get(folder) ?? predefinedFor(path);
    if (name === undefined) continue;
    if (!layout.sources.has(name)) layout.sources.set(name, []);
    layout.sources.get(name)?.push(file);
  }
  return layout;
}

function definitionOf(path: string, file: string, settings: Record<string, unknown>): Definition {
  const platforms = strings(settings.includePlatforms);
  const lists = [settings.versionDefines, settings.precompiledReferences, settings.optionalUnityReferences];
  return {
    path,
    file,
    references: strings(settings.references),
    autoReferenced: settings.autoReferenced !== false,
    allowUnsafeCode: settings.allowUnsafeCode === true,
    buildsForEditor:
      (platforms.length === 0 || platforms.includes("Editor")) &&
      !strings(settings.excludePlatforms).includes("Editor"),
    editorOnly: platforms.join() === "Editor",
    defineConstraints: strings(settings.defineConstraints),
    intricate: settings.noEngineReferences === true || lists.some((list) => Array.isArray(list) && list.length > 0),
  };
}
