import { isAbsolute, relative, resolve, sep } from "node:path";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { realPathOrNothing } from "../../common/file-probes.ts";
import { oneLine } from "../../common/text-budget.ts";
import { type GitCall, outputOf, runGit, runGitSync, tryGit } from "./run-git.ts";

/** A file in a commit. */
export interface GitFile {
  /** From the repository's root, with forward slashes. */
  path: string;
  blob: string;
  /** A symbolic link's blob is its target. A submodule has no blob, only the id of its commit. */
  type: "file" | "link" | "submodule";
}

/** How many blobs one Git process reads. It bounds what is in memory at a time. */
const batchSize = 2000;

/** The Git repository that holds a folder. Nothing here writes to it. */
export class GitRepository {
  private constructor(
    /** The work tree's root. */
    readonly root: string,
    /** A shallow clone lacks the older commits. */
    readonly isShallow: boolean,
    readonly signal: AbortSignal | undefined,
  ) {}

  /** Throws NO_REPOSITORY when Git is not installed or the folder is in no work tree. */
  static async open(folder: string, signal?: AbortSignal): Promise<GitRepository> {
    const args = ["rev-parse", "--is-shallow-repository", "--show-toplevel"];
    const outcome = await tryGit(resolve(folder), args, { signal });
    if (/not a git repository|must be run in a work tree/.test(outcome.stderr)) {
      throw new ScenewardError("NO_REPOSITORY", `${folder} is not in a Git repository.`);
    }
    const [, shallow, root = ""] = /^(\w+)\n(.*)\n$/s.exec(outputOf(args, outcome).toString()) ?? [];
    return new GitRepository(realPathOrNothing(root) ?? resolve(root), shallow === "true", signal);
  }

  /** Undefined where `open` would throw NO_REPOSITORY. */
  static async find(folder: string, signal?: AbortSignal): Promise<GitRepository | undefined> {
    try {
      return await GitRepository.open(folder, signal);
    } catch (error) {
      if (hasCode(error, "NO_REPOSITORY")) return undefined;
      throw error;
    }
  }

  /** Runs Git in the repository's root. Put paths after `--`, and pass only revisions that `resolve` gave. */
  run(args: readonly string[], { input }: Pick<GitCall, "input"> = {}): Promise<Buffer> {
    return runGit(this.root, args, { input, signal: this.signal });
  }

  /** The repository's path for a place on disk: empty for the root, and undefined for what lies outside. */
  pathOf(file: string): string | undefined {
    const inside = relative(this.root, realPathOrNothing(file) ?? file);
    return isAbsolute(inside) || inside.split(sep)[0] === ".." ? undefined : inside.replaceAll(sep, "/");
  }

  /** The full id of the commit that a branch, a tag or an expression such as `HEAD~2` names, if there is one. */
  async commitOf(revision: string): Promise<string | undefined> {
    if (revision === "" || /^[-^]|\p{Cc}/u.test(revision)) return undefined;
    const args = ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`];
    const { status, stdout } = await tryGit(this.root, args, { signal: this.signal });
    return status === 0 ? /^([0-9a-f]{40,64})\n$/.exec(stdout.toString())?.[1] : undefined;
  }

  /** Like `commitOf`, but throws REVISION_NOT_FOUND. */
  async resolve(revision: string): Promise<string> {
    const commit = await this.commitOf(revision);
    if (commit) return commit;
    const message = `Git knows no commit called "${oneLine(revision, 200)}".`;
    if (!this.isShallow) throw new ScenewardError("REVISION_NOT_FOUND", message);
    throw new ScenewardError("REVISION_NOT_FOUND", `${message} This is a shallow clone, which lacks older commits.`, {
      next: "Fetch that commit, or all of them with `git fetch --unshallow`. In actions/checkout, set `fetch-depth: 0`.",
    });
  }

  /** The files of a commit that `resolve` gave: all of them, or those at or below `paths`. */
  async listFiles(commit: string, paths: readonly string[] = []): Promise<GitFile[]> {
    const limits = paths.includes("") ? [] : paths;
    const listing = await this.run(["ls-tree", "-r", "-z", "--full-tree", commit, "--", ...limits]);
    return [...listing.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)].map(([, mode, blob = "", path = ""]) => ({
      path,
      blob,
      type: mode === "120000" ? "link" : mode === "160000" ? "submodule" : "file",
    }));
  }

  /** Yields each blob's bytes as they are stored, so a file in Git LFS is its pointer. */
  async *readBlobs(
    blobs: Iterable<string>,
    { skipMissing = false } = {},
  ): AsyncGenerator<[blob: string, bytes: Buffer]> {
    for (const input of batchesOf(blobs))
      yield* splitBlobs(await this.run(["cat-file", "--batch"], { input }), skipMissing);
  }

  *readBlobsSync(blobs: Iterable<string>): Generator<[blob: string, bytes: Buffer]> {
    for (const input of batchesOf(blobs)) yield* splitBlobs(runGitSync(this.root, ["cat-file", "--batch"], input));
  }
}

function* batchesOf(blobs: Iterable<string>): Generator<string> {
  const all = [...new Set(blobs)];
  for (let at = 0; at < all.length; at += batchSize) yield `${all.slice(at, at + batchSize).join("\n")}\n`;
}

function* splitBlobs(output: Buffer, skipMissing = false): Generator<[string, Buffer]> {
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [blob = "", , size] = output.toString("latin1", at, start - 1).split(" ");
    if (size === undefined && skipMissing) {
      at = start;
      continue;
    }
    if (size === undefined) {
      throw new ScenewardError("GIT_FAILED", `This clone lacks the content of a file (blob ${blob}).`, {
        next: "Use a clone that was made without --filter.",
      });
    }
    yield [blob, output.subarray(start, start + Number(size))];
    at = start + Number(size) + 1;
  }
}
