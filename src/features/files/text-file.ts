import { readFile, realpath } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { assetPathOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { tidyPath } from "../../common/asset-path.ts";
import { isBinary } from "../../common/decode-text.ts";
import { loadEncoding } from "../../common/encodings.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { sha256 } from "../../common/hashes.ts";
import { confine } from "../../project/files/confine.ts";
import { statOf } from "../../project/files/disk.ts";
import { decodeFile, howToNameEncoding } from "../../project/files/text-form.ts";

export interface TextFile {
  path: string;
  /** The SHA-256 of the bytes on disk. */
  hash: string;
  /** With no byte order mark, and \n for each line end. */
  content: string;
  /** The encoding that it was read in. */
  encoding: string;
  /** Set if some of its bytes mean nothing in that encoding. */
  warning?: string;
}

const largest = 16 * 2 ** 20;

export async function readTextFile(
  args: { path: string; encoding?: string },
  context: ProjectContext,
): Promise<TextFile> {
  const named = await loadEncoding(args.encoding);
  const { path, file } = await locate(await assetPathOf(args.path, context), context);
  const stats = statOf(file);
  if (stats === undefined) throw new ScenewardError("ASSET_NOT_FOUND", `There is nothing at ${path}.`);
  if (!stats.isFile()) {
    throw new ScenewardError("INVALID_ARGUMENT", `${path} is no file.`, { next: "unity_search lists a folder." });
  }
  const next = "Use inspect or get_hierarchy.";
  if (stats.size > largest) throw new ScenewardError("LIMIT_EXCEEDED", `${path} is larger than 16 MB.`, { next });
  const bytes = await readFile(file);
  if (isBinary(bytes, named)) throw new ScenewardError("UNREADABLE_FILE", `${path} is not text.`, { next });
  const { text, encoding, isValid } = decodeFile(bytes, named);
  const warning = isValid
    ? undefined
    : `It is not valid ${encoding.name.toUpperCase()}, so U+FFFD stands for some of its text. ${howToNameEncoding}`;
  return { path, hash: sha256(bytes), content: text.replaceAll("\r\n", "\n"), encoding: encoding.name, warning };
}

/** Beside what may be written, the inside of any package may be read. */
async function locate(typed: string, context: ProjectContext): Promise<{ path: string; file: string }> {
  const { root } = context.folders;
  try {
    const path = confine(root, typed);
    return { path, file: join(root, path) };
  } catch (error) {
    const path = tidyPath(typed);
    const folder = /^Packages\/[^/]+\//.exec(path)?.[0];
    if (folder === undefined || !hasCode(error, "PATH_REFUSED")) throw error;
    const catalog = await context.assets();
    const [file, manifest] = [catalog.fileOf(path), catalog.fileOf(`${folder}package.json`)];
    if (!file || !manifest) throw new ScenewardError("ASSET_NOT_FOUND", `No package on disk holds ${path}.`);
    if (!(await realpath(file)).startsWith((await realpath(dirname(manifest))) + sep)) throw error;
    return { path, file };
  }
}
