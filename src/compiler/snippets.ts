import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ScenewardError } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { someLines } from "../common/more-lines.ts";
import { clip } from "../common/text-budget.ts";
import type { ListAssembliesReply, LoadedAssembly } from "../generated/sceneward/v1/code_pb.ts";
import type { Diagnostic } from "../link/compile-result.ts";
import { digest, fileStamp, inScratchFolder, plainOutput, quoted, writeResponseFile } from "./csc.ts";
import { lineBreak } from "./csharp-tokens.ts";
import { requireCompiler } from "./locate.ts";
import { snippetFile, snippetSource, withReturnValues } from "./snippet-source.ts";
import { WarmCompiler } from "./warm-compiler.ts";

const compileTimeoutMs = 120_000;
const keptOnDisk = 200;
const keptInMemory = 1000;
const staleScratchMs = 60 * 60_000;
const shownErrors = 10;
const returnNeedsValue = "CS0126";

/** A snippet that the Editor has loaded, or that lies compiled in the cache under `file`. */
export interface PreparedSnippet {
  snippet: string;
  binding: string;
  file?: string;
}

type Listing = (request: { knownBinding: string; snippet: string }) => Promise<ListAssembliesReply>;

const byProject = new WeakMap<ProjectFolders, Snippets>();

/** One project's snippets: compiled against what its Editor has loaded, and kept on disk under a hash of both. */
export class Snippets {
  #domain: ListAssembliesReply | undefined;
  #warm: WarmCompiler | undefined;
  #compiles = 0;
  /** The snippets that the Editor probably has loaded, by their code. This saves a request, and the Editor corrects it. */
  readonly #loaded = new Map<string, PreparedSnippet>();
  /** The stamps at which files were seen to be the assemblies that are loaded. */
  readonly #verified = new Map<string, string>();

  private constructor(private readonly folders: ProjectFolders) {}

  static of(folders: ProjectFolders): Snippets {
    const known = byProject.get(folders) ?? new Snippets(folders);
    byProject.set(folders, known);
    return known;
  }

  get #folder(): string {
    return join(this.folders.cache, "snippets");
  }

  guess(code: string): PreparedSnippet | undefined {
    return this.#loaded.get(digest(code));
  }

  /** Call it when the Editor has answered a run. */
  note(code: string, { snippet, binding }: PreparedSnippet, isLoaded: boolean): void {
    if (!isLoaded || this.#loaded.size >= keptInMemory) this.#loaded.clear();
    if (isLoaded) this.#loaded.set(digest(code), { snippet, binding });
  }

  async prepare(code: string, list: Listing, signal: AbortSignal): Promise<PreparedSnippet> {
    const source = snippetSource(code);
    const snippet = digest(source);
    const known = this.#domain;
    const reply = await list({ knownBinding: known?.binding ?? "", snippet });
    const domain = known?.binding === reply.binding ? known : reply;
    if (domain !== known) this.#verified.clear();
    this.#domain = domain;
    const { binding } = domain;
    if (reply.loaded) return { snippet, binding };

    const key = digest(snippet, binding);
    if (fileStamp(join(this.#folder, `${key}.dll`)) !== "absent") return { snippet, binding, file: key };
    return { snippet, binding, file: await this.#compile(code, source, key, domain, signal) };
  }

  /** Returns no bytes if the files have been pruned from the cache meanwhile. */
  bytesOf({ file }: PreparedSnippet): { assembly?: Uint8Array; symbols?: Uint8Array } {
    if (file === undefined) return {};
    try {
      const path = join(this.#folder, file);
      return { assembly: readFileSync(`${path}.dll`), symbols: readFileSync(`${path}.pdb`) };
    } catch {
      rmSync(join(this.#folder, `${file}.dll`), { force: true });
      return {};
    }
  }

  async #compile(
    code: string,
    source: string,
    key: string,
    { assemblies, defines, contentsFolder }: ListAssembliesReply,
    signal: AbortSignal,
  ): Promise<string> {
    const { root } = this.folders;
    const warm = this.#compilerIn(contentsFolder);
    const name = `Sceneward.Snippet.${key}`;
    return inScratchFolder(this.#folder, async (scratch) => {
      const responseFile = writeResponseFile(scratch, [
        ...[...plainOutput, "-target:library", "-langversion:9.0", "-unsafe", "-debug:portable", "-warn:0"],
        ...[`-out:${name}.dll`, `-define:${defines.join(";")}`, "Snippet.cs"],
        ...assemblies.map(({ path }) => `-r:${quoted(resolve(root, path))}`),
      ]);
      const errorsOf = async (text: string): Promise<Diagnostic[]> => {
        writeFileSync(join(scratch, "Snippet.cs"), `\ufeff${text}`);
        const diagnostics = await warm.compile(responseFile, { cwd: scratch, signal, timeoutMs: compileTimeoutMs });
        return diagnostics.filter(({ severity }) => severity === "error");
      };
      let errors = await errorsOf(source);
      const bareReturns = errors.filter((error) => error.code === returnNeedsValue);
      if (bareReturns.length > 0) errors = await errorsOf(snippetSource(withReturnValues(code, bareReturns)));
      if (errors.length > 0) throw failure(errors, code);
      // What was compiled against a later build than the loaded one is used once, and never found by its key.
      const file = assemblies.every((assembly) => this.#isAsLoaded(assembly)) ? key : `${key}-once`;
      for (const extension of [".pdb", ".dll"])
        renameSync(join(scratch, name + extension), join(this.#folder, file + extension));
      if (this.#compiles++ % (keptOnDisk / 4) === 0) this.#prune();
      return file;
    });
  }

  #compilerIn(contentsFolder: string): WarmCompiler {
    const compiler = requireCompiler(this.folders.root, { contentsFolder });
    if (this.#warm?.compiler.csc !== compiler.csc) {
      this.#warm?.close();
      this.#warm = new WarmCompiler(compiler, join(this.folders.cache, "compiler"));
    }
    return this.#warm;
  }

  #isAsLoaded({ path, moduleId }: LoadedAssembly): boolean {
    if (moduleId.length === 0) return true;
    const file = resolve(this.folders.root, path);
    const stamp = fileStamp(file);
    if (this.#verified.get(file) === stamp) return true;
    const isSame = stamp !== "absent" && readFileSync(file).includes(Buffer.from(moduleId));
    if (isSame) this.#verified.set(file, stamp);
    return isSame;
  }

  #prune(): void {
    const newestFirst = readdirSync(this.#folder)
      .map((name) => ({ name, at: statSync(join(this.#folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.at - a.at);
    for (const [index, { name, at }] of newestFirst.entries()) {
      const isOld = name.startsWith("scratch-") ? Date.now() - at > staleScratchMs : index >= 2 * keptOnDisk;
      if (isOld) rmSync(join(this.#folder, name), { recursive: true, force: true });
    }
  }
}

function failure(errors: Diagnostic[], code: string): ScenewardError {
  const unreadable = errors.find((error) => error.code === "CS0006");
  if (unreadable !== undefined) {
    return new ScenewardError("UNSUPPORTED", `The server can't read the Editor's assemblies. ${unreadable.message}`, {
      next: "Call compile and try again. If the server runs in a container, snippets need it on the Editor's machine.",
    });
  }
  const lines = code.trimEnd().split(lineBreak);
  const texts = errors.map(({ file, line, column, code: id, message }) => {
    // An error in what follows the snippet, such as a missing bracket, is one at its end.
    const isInside = file.endsWith(snippetFile) && line <= lines.length;
    const [row, place] = isInside ? [line, column] : [lines.length, (lines.at(-1)?.length ?? 0) + 1];
    return `line ${row}, column ${place}: ${id}: ${clip(message, 400)}`;
  });
  const shown = someLines([...new Set(texts)], { limit: shownErrors, noun: "error" });
  const message = ["The snippet does not compile, so nothing ran.", ...shown];
  return new ScenewardError("COMPILE_FAILED", message.join("\n"));
}
