import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { NotRun } from "../common/delivery.ts";
import { hasCode, ScenewardError } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { readJson } from "../common/json.ts";
import type { CompileResult, Diagnostic } from "../link/compile-result.ts";
import { type ProjectFiles, readScriptLayout, setupError } from "./assembly-definitions.ts";
import { type PlannedAssembly, planBuild } from "./build-plan.ts";
import {
  digest,
  fileStamp,
  hasErrors,
  inScratchFolder,
  plainOutput,
  quoted,
  runCsc,
  writeResponseFile,
} from "./csc.ts";
import { type Compiler, requireCompiler } from "./locate.ts";
import { changedAt, readLastBuild } from "./response-files.ts";

const assemblyTimeoutMs = 10 * 60_000;
const mostAtOnce = Math.min(4, availableParallelism());

export interface CheckContext {
  folders: ProjectFolders;
  assets(): Promise<ProjectFiles & { pathOfFile(file: string): string | undefined }>;
  signal: AbortSignal;
  progress(message: string): void;
}

/** An assembly that others can refer to. */
interface Built {
  file: string;
  /** A hash of its public interface, if we built it. Assemblies that Unity built have none. */
  surface?: string;
}

/**
 * Compiles the scripts as Unity last did, into Sceneward's own folder. `absence` is why no Editor does it, and its
 * code is that of the error when no check can be made.
 */
export async function checkScripts(
  absence: ScenewardError,
  clean: boolean,
  context: CheckContext,
): Promise<CompileResult> {
  const { root } = context.folders;
  const state = (absence instanceof NotRun ? absence.reason : absence).message;
  const last = requireLastBuild(absence, root);
  const project = await context.assets();
  const layout = readScriptLayout(project);
  const notes: string[] = [];
  const found = [...layout.errors];
  if (found.length === 0) {
    const plan = planBuild(last, layout, (file) => project.pathOfFile(file) !== undefined);
    if (clean) {
      rmSync(join(context.folders.cache, "check"), { recursive: true, force: true });
      for (const assembly of plan.assemblies.values()) assembly.recorded = undefined;
    }
    try {
      const build = new Build(plan.assemblies, requireCompiler(root), context);
      await build.all();
      found.push(...build.diagnostics);
      notes.push(...plan.notes);
      if (build.skipped.length > 0)
        notes.push(`Not checked, since what they refer to has errors: ${build.skipped.sort().join(", ")}.`);
      if (build.compiler.from === "sdk")
        notes.push("The project's Unity was not found, so the compiler was the .NET SDK's.");
    } catch (error) {
      throw hasCode(error, "UNSUPPORTED") ? cannotCheck(absence, error.message) : error;
    }
  }
  const named = found.map((one) => ({ ...one, file: (one.file && project.pathOfFile(one.file)) || one.file }));
  const diagnostics = [...new Map(named.map((one) => [JSON.stringify(one), one])).values()].sort(
    (a, b) => a.severity.localeCompare(b.severity) || a.file.localeCompare(b.file, "en") || a.line - b.line,
  );
  const success = !hasErrors(diagnostics);
  return { success, outcome: success ? "checked" : "failed", diagnostics, check: true, notes: [state, ...notes] };
}

/** What a check starts from. Throws if there is none. */
export function requireLastBuild(absence: ScenewardError, root: string): ReturnType<typeof readLastBuild> {
  const last = readLastBuild(root);
  if (last.size > 0) return last;
  throw cannotCheck(absence, "Library/Bee has no response files, which Unity writes when it first compiles.");
}

function cannotCheck({ code, message, next }: ScenewardError, why: string): ScenewardError {
  return new ScenewardError(code, `${message} The scripts can't be checked without it: ${why}`, { next });
}

class Build {
  readonly diagnostics: Diagnostic[] = [];
  readonly skipped: string[] = [];
  /** Undefined for an assembly that has errors, or that refers to one with errors. */
  readonly #results = new Map<string, Built | undefined>();

  constructor(
    private readonly assemblies: Map<string, PlannedAssembly>,
    readonly compiler: Compiler,
    private readonly context: CheckContext,
  ) {}

  async all(): Promise<void> {
    const waiting = new Set(this.assemblies.values());
    const running = new Set<Promise<void>>();
    try {
      for (;;) {
        for (const assembly of waiting) {
          if (running.size >= mostAtOnce || !assembly.dependencies.every((name) => this.#results.has(name))) continue;
          waiting.delete(assembly);
          const work = this.#build(assembly).then((built) => {
            this.#results.set(assembly.name, built);
            running.delete(work);
          });
          running.add(work);
        }
        if (running.size === 0) break;
        await Promise.race(running);
      }
    } finally {
      await Promise.allSettled(running);
    }
    const names = [...waiting].map(({ name }) => name).join(", ");
    if (names)
      this.diagnostics.push(setupError("", `Some of these assemblies refer to each other in a cycle: ${names}.`));
  }

  async #build(assembly: PlannedAssembly): Promise<Built | undefined> {
    const { name, options, sources, dependencies, libraries, inputs } = assembly;
    const references = dependencies.flatMap((other) => this.#results.get(other) ?? []);
    if (references.length < dependencies.length) {
      this.skipped.push(name);
      return undefined;
    }
    const unitys = references.every(({ surface }) => surface === undefined) && currentBuild(assembly, references);
    if (unitys) return { file: unitys };

    const key = digest(
      ...[name, this.compiler.csc, ...options],
      ...references.map(({ file, surface }) => surface ?? `${file} ${fileStamp(file)}`),
      ...[...sources, ...libraries, ...inputs].map((file) => `${file} ${fileStamp(file)}`),
    );
    const folder = join(this.context.folders.cache, "check", digest(name), key);
    const kept = readJson(join(folder, "diagnostics.json"));
    const diagnostics: Diagnostic[] = Array.isArray(kept) ? kept : await this.#compile(assembly, references, folder);
    this.diagnostics.push(...diagnostics);
    const file = join(folder, `${name}.ref.dll`);
    return hasErrors(diagnostics) ? undefined : { file, surface: digest(readFileSync(file)) };
  }

  async #compile(assembly: PlannedAssembly, references: Built[], folder: string): Promise<Diagnostic[]> {
    const { name, options, sources, libraries } = assembly;
    const { folders, signal, progress } = this.context;
    const missing = [...libraries, ...assembly.inputs].find((file) => !existsSync(file));
    if (missing !== undefined)
      throw new ScenewardError("UNSUPPORTED", `Unity's last build of ${name} used ${missing}, which is gone.`);
    progress(`Checking ${name}.`);
    const parent = dirname(folder);
    return inScratchFolder(parent, async (scratch) => {
      const output = join(scratch, name);
      const responseFile = writeResponseFile(scratch, [
        ...[...options, ...plainOutput, "-deterministic", "-debug-"],
        ...[`-out:${quoted(`${output}.dll`)}`, `-refout:${quoted(`${output}.ref.dll`)}`],
        ...[...libraries, ...references.map(({ file }) => file)].map((file) => `-r:${quoted(file)}`),
        ...sources.map(quoted),
      ]);
      const run = { cwd: folders.root, signal, timeoutMs: assemblyTimeoutMs };
      const diagnostics = await runCsc(this.compiler, responseFile, run);
      rmSync(`${output}.dll`, { force: true });
      writeFileSync(join(scratch, "diagnostics.json"), JSON.stringify(diagnostics));
      for (const old of readdirSync(parent).filter(
        (entry) => !entry.startsWith("scratch-") && entry !== basename(folder),
      ))
        rmSync(join(parent, old), { recursive: true, force: true });
      // Another server may have built the same assembly meanwhile.
      if (!existsSync(folder)) renameSync(scratch, folder);
      return diagnostics;
    });
  }
}

/** Unity's own build, if it is newer than all that went into it. A build that fails leaves the older files in place. */
function currentBuild({ recorded }: PlannedAssembly, references: Built[]): string | undefined {
  const builtAt = recorded && changedAt(recorded.output);
  if (recorded === undefined || builtAt === undefined || !existsSync(recorded.referenceOutput)) return undefined;
  const { responseFile, sources, libraries, inputs } = recorded;
  const used = [responseFile, ...sources, ...libraries, ...inputs, ...references.map(({ file }) => file)];
  return used.every((file) => (changedAt(file) ?? builtAt + 1) <= builtAt) ? recorded.referenceOutput : undefined;
}
