import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, ScenewardError } from "../common/errors.ts";
import { clip } from "../common/text-budget.ts";
import { type Diagnostic, readCompilerLine } from "../link/compile-result.ts";
import type { Compiler } from "./locate.ts";

export const plainOutput = ["-nologo", "-nostdlib", "-utf8output", "-preferreduilang:en-US"];

export interface Run {
  cwd: string;
  signal?: AbortSignal;
  timeoutMs: number;
}

export function compilerEnvironment(): NodeJS.ProcessEnv {
  // A runtime that is installed on the machine must not stand in for Unity's.
  return { ...process.env, DOTNET_MULTILEVEL_LOOKUP: "0", DOTNET_gcServer: "0", DOTNET_EnableDiagnostics: "0" };
}

/** A path as a response file takes it. */
export function quoted(path: string): string {
  return `"${path.replaceAll('"', '\\"')}"`;
}

export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 24);
}

/** It differs once the file has been written or replaced. */
export function fileStamp(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats === undefined ? "absent" : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

export function hasErrors(diagnostics: Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

export function readOutput(output: string): Diagnostic[] {
  return output.split(/\r?\n/).flatMap((line) => readCompilerLine(line) ?? []);
}

export async function inScratchFolder<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "scratch-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Options go by file, since Windows bounds a command line. */
export function writeResponseFile(folder: string, options: string[]): string {
  const file = join(folder, "options.rsp");
  writeFileSync(file, `\ufeff${options.join("\n")}\n`);
  return file;
}

/** One run of csc, in a process of its own. */
export function runCsc(
  compiler: Compiler,
  responseFile: string,
  { cwd, signal, timeoutMs }: Run,
): Promise<Diagnostic[]> {
  const options = {
    cwd,
    signal,
    timeout: timeoutMs,
    env: compilerEnvironment(),
    maxBuffer: 2 ** 26,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    execFile(compiler.host, ["exec", compiler.csc, "-noconfig", `@${responseFile}`], options, (error, out, err) => {
      const diagnostics = readOutput(out);
      if (signal?.aborted) reject(new ScenewardError("CANCELLED", "The call was cancelled."));
      else if (error?.killed) reject(tooSlow(timeoutMs));
      else if (error === null || hasErrors(diagnostics)) resolve(diagnostics);
      else {
        const why = clip((err || out).trim() || messageOf(error), 500);
        const next = "If smaller code fails too, ask the user to repair that install of Unity or .NET.";
        reject(new ScenewardError("UNSUPPORTED", `The C# compiler did not run to its end: ${why}`, { next }));
      }
    });
  });
}

export function tooSlow(timeoutMs: number): ScenewardError {
  return new ScenewardError("TIMEOUT", `The C# compiler was stopped after ${timeoutMs / 1000} s.`, {
    next: "Nothing ran. Simplify the code, or call again when the machine is less busy.",
  });
}
