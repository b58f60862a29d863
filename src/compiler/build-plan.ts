import { sep } from "node:path";
import { type Definition, predefined, type ScriptLayout } from "./assembly-definitions.ts";
import { changedAt, type RecordedAssembly } from "./response-files.ts";

export interface PlannedAssembly
  extends Pick<RecordedAssembly, "name" | "options" | "sources" | "dependencies" | "libraries" | "inputs"> {
  /** Unity's own build of it, if that had the same files and settings. */
  recorded?: RecordedAssembly;
}

export interface BuildPlan {
  assemblies: Map<string, PlannedAssembly>;
  /** Where the plan had to guess. */
  notes: string[];
}

/** Unity gives an assembly these without being asked (AutoReferencedPackageAssemblies.cs). */
const injected = /^Unity(?:Engine|Editor)\.(?:UI|TestRunner)$/;
const unsafeOption = /^[-/]unsafe\+?$/i;

/** Unity's last build, brought up to the scripts and assembly definitions that are on disk now. */
export function planBuild(
  last: Map<string, RecordedAssembly>,
  { definitions, sources }: ScriptLayout,
  isAsset: (file: string) => boolean,
): BuildPlan {
  const builtAt = Math.max(
    ...[...last.values()].flatMap(({ responseFile, output }) => [changedAt(responseFile) ?? 0, changedAt(output) ?? 0]),
  );
  const plan: BuildPlan = { assemblies: new Map(), notes: [] };
  const isEdited = (name: string): boolean => {
    const [file, recorded] = [definitions.get(name)?.file, last.get(name)];
    // Unity changes a cached package only by replacing its folder, which shows in the list of sources.
    if (file === undefined || file.includes(`${sep}PackageCache${sep}`)) return false;
    return (changedAt(file) ?? 0) > (recorded ? (changedAt(recorded.responseFile) ?? 0) : builtAt);
  };

  for (const [name, files] of sources) {
    const definition = definitions.get(name);
    const base = last.get(name) ?? templateFor(definition?.editorOnly ?? name.includes("-Editor"), last, definitions);
    if (base === undefined || definition?.buildsForEditor === false) continue;
    // Unity has seen it and left it out, because of defines that we may not know, or because it holds a package's tests.
    const isConditional = definition?.defineConstraints.length || !definition?.path.startsWith("Assets/");
    if (base.name !== name && definition !== undefined && isConditional && !isEdited(name)) continue;
    if (definition !== undefined && !meetsConstraints(definition, base.options)) continue;
    const isNew = base.name !== name;
    const wantsUnsafe = definition?.allowUnsafeCode === true;
    const redoUnsafe = definition !== undefined && (isNew || isEdited(name));
    const options =
      redoUnsafe && wantsUnsafe !== base.options.some((option) => unsafeOption.test(option))
        ? [...base.options, wantsUnsafe ? "-unsafe+" : "-unsafe-"]
        : base.options;
    plan.assemblies.set(name, { ...base, name, options, sources: files });
    if (isNew) plan.notes.push(`${name} is new, and was given the defines and libraries of ${base.name}.`);
    else if (definition?.intricate && isEdited(name) && (changedAt(definition.file) ?? 0) > builtAt)
      plan.notes.push(`${definition.path} has changed; its defines and libraries are still those of the last build.`);
  }

  // A package that lies where the index doesn't look, as inside Unity's install, is taken as it was.
  for (const { dependencies } of plan.assemblies.values()) {
    for (const recorded of dependencies.flatMap((name) => (sources.has(name) ? [] : (last.get(name) ?? [])))) {
      const isElsewhere = recorded.sources.every((file) => changedAt(file) !== undefined && !isAsset(file));
      if (isElsewhere && !plan.assemblies.has(recorded.name)) plan.assemblies.set(recorded.name, { ...recorded });
    }
  }

  for (const assembly of plan.assemblies.values()) {
    const { name, dependencies: before } = assembly;
    const recorded = last.get(name);
    const definition = definitions.get(name);
    const given = recorded && !isEdited(name) ? before : before.filter((other) => injected.test(other));
    const automatic = [...definitions].filter(
      ([other, { autoReferenced }]) => autoReferenced && (!recorded || !last.has(other) || isEdited(other)),
    );
    const wanted = !predefined.includes(name)
      ? [...given, ...(definition?.references ?? [])]
      : [
          ...given.filter((other) => !isEdited(other)),
          ...automatic.map(([other]) => other),
          ...predefined
            .slice(0, predefined.indexOf(name))
            .filter((other) => name.includes("-Editor") || !other.includes("-Editor")),
        ];
    assembly.dependencies = [...new Set(wanted)].filter((other) => other !== name && plan.assemblies.has(other));
    const isSame =
      recorded?.options === assembly.options &&
      sameItems(recorded.sources, assembly.sources) &&
      sameItems(recorded.dependencies, assembly.dependencies);
    if (isSame) assembly.recorded = recorded;
  }
  return plan;
}

function sameItems(a: string[], b: string[]): boolean {
  const items = new Set(a);
  return items.size === b.length && b.every((item) => items.has(item));
}

/** Picks an assembly of the same kind, with the fewest settings, to copy compiler options from. */
function templateFor(
  forEditor: boolean,
  last: Map<string, RecordedAssembly>,
  definitions: Map<string, Definition>,
): RecordedAssembly | undefined {
  const rank = ({ name }: RecordedAssembly): number => {
    const definition = definitions.get(name);
    const isSameKind = (definition?.editorOnly ?? name.includes("-Editor")) === forEditor;
    return (isSameKind ? 0 : 4) + (predefined.includes(name) ? 0 : definition?.intricate === false ? 1 : 2);
  };
  const [best] = [...last.values()].sort((a, b) => rank(a) - rank(b));
  // The warnaserror and nullable options are each assembly's own choice, so they are not copied.
  return best && { ...best, options: best.options.filter((option) => !/^[-/](?:warnaserror|nullable)/i.test(option)) };
}

function meetsConstraints({ defineConstraints }: Definition, options: string[]): boolean {
  const defines = new Set(options.flatMap((option) => /^[-/]d(?:efine)?:(.*)/i.exec(option)?.[1]?.split(/[;,]/) ?? []));
  const holds = (term: string): boolean => defines.has(term.replace("!", "").trim()) !== term.includes("!");
  return defineConstraints.every((constraint) => constraint.trim() === "" || constraint.split("||").some(holds));
}
