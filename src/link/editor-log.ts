import { type FileHandle, open, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { plainPath } from "../common/plain-path.ts";
import { type EditorLogEntry, parseEditorLog } from "./editor-log-entries.ts";
import { endsInSafeMode } from "./safe-mode.ts";

export interface EditorLog {
  path: string;
  /** In milliseconds since 1970. */
  modifiedAt: number;
  entries: EditorLogEntry[];
  /** The errors of the latest compile, without repeats. */
  compileErrors: string[];
  inSafeMode: boolean;
  /** Only the log's end was read. */
  truncated: boolean;
}

const headerBytes = 256 << 10;
const tailBytes = 4 << 20;
const recentBytes = 64 << 10;

interface LogTail {
  path: string;
  modifiedAt: number;
  bytes: Buffer;
  /** Where in the file the bytes begin. */
  start: number;
}

export async function readEditorLog(root: string, editorRoot?: string): Promise<EditorLog | undefined> {
  const tail = await readTail(root, editorRoot, tailBytes);
  if (tail === undefined) return undefined;
  const { path, modifiedAt, bytes, start } = tail;
  const truncated = start > 0;
  const skipped = truncated ? bytes.indexOf("\n") + 1 : 0;
  const parsed = parseEditorLog(bytes.subarray(skipped), start + skipped);
  return { path, modifiedAt, ...parsed, inSafeMode: endsInSafeMode(bytes), truncated };
}

/** Unity logs one line before it asks whether it may update scripts, and another afterwards (UnitySourceFileUpdatersResultHandler.cs). */
export async function isAskingToUpdateScripts(root: string, editorRoot?: string): Promise<boolean> {
  const bytes = (await readTail(root, editorRoot, recentBytes))?.bytes;
  if (bytes === undefined) return false;
  return bytes.lastIndexOf("[API Updater] Updated Files:") > bytes.lastIndexOf("Finished running ScriptUpdaters");
}

/** Of the newest Editor log whose header names this project. Before Unity 6.5 all of a user's projects share one file. */
async function readTail(root: string, editorRoot: string | undefined, length: number): Promise<LogTail | undefined> {
  const paths = [join(root, "Logs"), userLogFolder()].flatMap((folder) => [
    join(folder, "Editor.log"),
    join(folder, "Editor-prev.log"),
  ]);
  const found = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path).catch(() => {}) })));
  const newestFirst = found
    .flatMap(({ path, stats }) => (stats?.isFile() ? [{ path, modifiedAt: stats.mtimeMs }] : []))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
  for (const { path } of newestFirst) {
    const tail = await readIfOwn(path, length, root, editorRoot).catch(() => undefined);
    if (tail) return tail;
  }
  return undefined;
}

function userLogFolder(): string {
  const { env, platform } = process;
  if (platform === "win32") return join(env.LOCALAPPDATA || join(homedir(), "AppData", "Local"), "Unity", "Editor");
  if (platform === "darwin") return join(homedir(), "Library", "Logs", "Unity");
  return join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "unity3d");
}

async function readIfOwn(
  path: string,
  length: number,
  root: string,
  editorRoot?: string,
): Promise<LogTail | undefined> {
  // The header and the tail are read through one handle, since another Editor may put its own log at this path between the two.
  const file = await open(path);
  try {
    const { size, mtimeMs } = await file.stat();
    const named = projectNamedIn((await readPart(file, 0, Math.min(size, headerBytes))).toString());
    if (named === undefined || !(await isSameFolder(named, root, editorRoot))) return undefined;
    const start = Math.max(0, size - length);
    return { path, modifiedAt: mtimeMs, bytes: await readPart(file, start, size - start), start };
  } finally {
    await file.close();
  }
}

async function readPart(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

function projectNamedIn(header: string): string | undefined {
  // The first line gives the path as it was typed, which may be relative; the next gives it in full.
  const changed = /^Successfully changed project path to: (.+)(?:\r?\n(.+))?/m.exec(header);
  const argument = /^-(?:projectpath|createproject)\r?\n(.+)/im.exec(header);
  const names = changed ? [changed[1], changed[2]] : [argument?.[1]];
  return names.find((name) => name !== undefined && (isAbsolute(name) || /^[a-z]:[\\/]/i.test(name)));
}

async function isSameFolder(named: string, root: string, declared?: string): Promise<boolean> {
  if (plainPath(named) === plainPath(root) || (declared && plainPath(named) === plainPath(declared))) return true;
  // This also settles letter case, as the file system itself sees it.
  const [first, second] = await Promise.all([named, root].map((path) => realpath(path).catch(() => undefined)));
  return first !== undefined && first === second;
}
