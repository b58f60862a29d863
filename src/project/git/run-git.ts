import { execFile, spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { messageOf, ScenewardError, systemCode } from "../../common/errors.ts";
import { oneLine } from "../../common/text-budget.ts";

export interface GitCall {
  input?: string;
  signal?: AbortSignal;
}

export interface GitOutcome {
  status: number;
  stdout: Buffer;
  stderr: string;
}

const outputLimit = 2 ** 30;

/** A repository's configuration can name programs. These settings keep Git from starting them. */
const fixedOptions = [
  "--no-pager",
  "--no-optional-locks",
  ...["core.fsmonitor=false", "core.hooksPath=/dev/null", "log.showSignature=false", "color.ui=false"].flatMap(
    (setting) => ["-c", setting],
  ),
];
const diffingCommands = new Set(["diff", "diff-tree", "diff-index", "diff-files", "log", "show"]);

/** Git sets these for a hook or a merge driver. They would point at that repository, whatever folder is asked about. */
const locationVariables = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|\w+_PATHSPECS)$/;

function commandLine(folder: string, [command = "", ...rest]: readonly string[]): string[] {
  const noDrivers = diffingCommands.has(command) ? ["--no-ext-diff", "--no-textconv"] : [];
  return ["-C", folder, ...fixedOptions, command, ...noDrivers, ...rest];
}

function processOptions(): { cwd: string; env: NodeJS.ProcessEnv; maxBuffer: number; windowsHide: true } {
  const inherited = Object.entries(process.env).filter(([name]) => !locationVariables.test(name));
  return {
    // Windows looks for a program in the working folder first, so that must not be the project.
    cwd: dirname(process.execPath),
    env: {
      ...Object.fromEntries(inherited),
      LC_ALL: "C",
      GIT_LITERAL_PATHSPECS: "1",
      GIT_TERMINAL_PROMPT: "0",
      // A partial clone would otherwise download what it lacks.
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "none",
    },
    maxBuffer: outputLimit,
    windowsHide: true,
  };
}

/**
 * Runs the user's own Git in an absolute folder, with no shell and no network. A status other than 0 is returned, not
 * thrown. Put paths after `--`, and pass only revisions that `GitRepository.resolve` gave.
 */
export function tryGit(folder: string, args: readonly string[], { input, signal }: GitCall = {}): Promise<GitOutcome> {
  return new Promise((resolve, reject) => {
    const options = { ...processOptions(), encoding: "buffer", signal } as const;
    const child = execFile("git", commandLine(folder, args), options, (error, stdout, stderr) => {
      if (signal?.aborted) reject(signal.reason);
      else if (error && typeof error.code !== "number") reject(notRun(error));
      else resolve({ status: Number(error?.code ?? 0), stdout, stderr: stderr.toString() });
    });
    // Git may end before it has read its input, and its status then tells why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Like `tryGit`, but gives the output, and throws Git's own complaint. */
export async function runGit(folder: string, args: readonly string[], call?: GitCall): Promise<Buffer> {
  return outputOf(args, await tryGit(folder, args, call));
}

export function runGitSync(folder: string, args: readonly string[], input?: string): Buffer {
  const { error, status, stdout, stderr } = spawnSync("git", commandLine(folder, args), { ...processOptions(), input });
  if (error && status === null) throw notRun(error);
  return outputOf(args, { status: status ?? 1, stdout, stderr: stderr.toString() });
}

export function outputOf(args: readonly string[], { status, stdout, stderr }: GitOutcome): Buffer {
  if (status !== 0) throw new ScenewardError("GIT_FAILED", `git ${args[0]} failed: ${oneLine(stderr.trim(), 600)}`);
  return stdout;
}

function notRun(error: unknown): ScenewardError {
  const code = systemCode(error);
  if (code === "ENOENT") {
    return new ScenewardError("NO_REPOSITORY", "Git is not installed, or is not on the PATH.", {
      next: "Ask the user to install Git.",
    });
  }
  if (code === "ENOBUFS" || code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return new ScenewardError("LIMIT_EXCEEDED", `Git's answer is over ${outputLimit / 2 ** 20} MiB.`);
  }
  return new ScenewardError("GIT_FAILED", `Git could not be run: ${messageOf(error)}`, { cause: error });
}
