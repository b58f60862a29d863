import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { ScenewardError } from "../common/errors.ts";
import { isRecord, readJson } from "../common/json.ts";
import type { Diagnostic } from "../link/compile-result.ts";
import {
  compilerEnvironment,
  digest,
  fileStamp,
  hasErrors,
  inScratchFolder,
  plainOutput,
  quoted,
  type Run,
  readOutput,
  runCsc,
  tooSlow,
  writeResponseFile,
} from "./csc.ts";
import { type Compiler, versionsIn } from "./locate.ts";
import { endOfAnswer, workerSource } from "./worker-source.ts";

const idleMs = 15 * 60_000;
const mostFailures = 3;

const workerLibraries = [
  ...["Microsoft.CodeAnalysis", "Microsoft.CodeAnalysis.CSharp", "netstandard", "System.Private.CoreLib"],
  ...["System.Collections", "System.Collections.Immutable", "System.Console", "System.IO.FileSystem", "System.Linq"],
  ...["System.Memory", "System.Reflection.Metadata", "System.Runtime", "System.Runtime.Extensions"],
  ...["System.Text.Encoding.Extensions", "System.Threading", "System.Threading.Thread"],
];

type Worker = ChildProcessByStdio<Writable, Readable, null>;

/** Compiles in a child process that stays between calls, or with csc itself whenever that child fails. */
export class WarmCompiler {
  #worker: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  /** How many times in a row the worker has failed. */
  #failures = 0;

  constructor(
    readonly compiler: Compiler,
    private readonly folder: string,
  ) {}

  compile(responseFile: string, run: Run): Promise<Diagnostic[]> {
    const result = this.#turn.then(
      async () => (await this.#inWorker(responseFile, run)) ?? runCsc(this.compiler, responseFile, run),
    );
    this.#turn = result.catch(() => {});
    return result;
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#worker?.kill();
    this.#worker = undefined;
  }

  async #inWorker(responseFile: string, run: Run): Promise<Diagnostic[] | undefined> {
    if (this.#failures >= mostFailures || run.signal?.aborted) return undefined;
    clearTimeout(this.#idle);
    this.#worker ??= await this.#start(run).catch(() => undefined);
    const output = this.#worker && (await this.#ask(this.#worker, responseFile, run));
    this.#failures = output === undefined ? this.#failures + 1 : 0;
    this.#idle = setTimeout(() => this.close(), idleMs).unref();
    return output === undefined ? undefined : readOutput(output);
  }

  /** Undefined if the worker ends first. */
  #ask(worker: Worker, responseFile: string, { signal, timeoutMs }: Run): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      let output = "";
      const leave = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        worker.off("close", ended).stdout.off("data", take);
      };
      const stop = (error: Error): void => {
        leave();
        this.close();
        reject(error);
      };
      const cancel = (): void => stop(new ScenewardError("CANCELLED", "The call was cancelled."));
      const ended = (): void => {
        leave();
        resolve(undefined);
      };
      const take = (text: string): void => {
        output += text;
        if (!output.endsWith(endOfAnswer)) return;
        leave();
        resolve(output.slice(0, -1));
      };
      // This timer is also what keeps the process alive meanwhile.
      const timer = setTimeout(() => stop(tooSlow(timeoutMs)), timeoutMs);
      signal?.addEventListener("abort", cancel);
      worker.on("close", ended).stdout.on("data", take);
      worker.stdin.write(`${responseFile}\n`);
    });
  }

  async #start(run: Run): Promise<Worker> {
    const { host, csc } = this.compiler;
    const env = { ...compilerEnvironment(), DOTNET_STARTUP_HOOKS: await this.#build(run) };
    // Its working folder is the compiler's, since on Windows it could not be deleted or renamed.
    const worker = spawn(host, ["exec", csc], {
      cwd: dirname(csc),
      env,
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    // Whatever goes wrong, "close" follows.
    worker.on("error", () => {}).stdin.on("error", () => {});
    worker.on("close", () => {
      if (this.#worker === worker) this.#worker = undefined;
    });
    worker.stdout.setEncoding("utf8");
    worker.unref();
    for (const pipe of [worker.stdin, worker.stdout]) if (pipe instanceof Socket) pipe.unref();
    return worker;
  }

  /** Builds the worker once for each compiler, using that compiler. */
  async #build(run: Run): Promise<string> {
    const { csc } = this.compiler;
    const built = join(this.folder, `worker-${digest(workerSource, csc, fileStamp(csc))}.dll`);
    if (existsSync(built)) return built;
    return inScratchFolder(this.folder, async (scratch) => {
      const folders = [dirname(csc), runtimeFolder(this.compiler)];
      const references = workerLibraries.flatMap(
        (name) => folders.map((folder) => join(folder, `${name}.dll`)).find((file) => existsSync(file)) ?? [],
      );
      writeFileSync(join(scratch, "Worker.cs"), workerSource);
      const options = [...plainOutput, "-target:library", "-optimize", "-out:Sceneward.Worker.dll", "Worker.cs"];
      const responseFile = writeResponseFile(scratch, [...options, ...references.map((file) => `-r:${quoted(file)}`)]);
      if (hasErrors(await runCsc(this.compiler, responseFile, { ...run, cwd: scratch }))) {
        this.#failures = mostFailures;
        throw new Error("The worker does not build with this compiler.");
      }
      renameSync(join(scratch, "Sceneward.Worker.dll"), built);
      return built;
    });
  }
}

/** The oldest runtime that csc accepts, so that the worker runs on whichever of them is chosen. */
function runtimeFolder({ host, csc }: Compiler): string {
  const config = readJson(csc.replace(/\.dll$/, ".runtimeconfig.json"));
  const framework = isRecord(config) && isRecord(config.runtimeOptions) && config.runtimeOptions.framework;
  const major = isRecord(framework) ? Number.parseInt(String(framework.version), 10) : 0;
  const runtimes = join(dirname(realpathSync(host)), "shared", "Microsoft.NETCore.App");
  return join(runtimes, versionsIn(runtimes).find((version) => Number.parseInt(version, 10) >= major) ?? "");
}
