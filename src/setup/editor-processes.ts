import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { realPathOrNothing } from "../common/file-probes.ts";
import { plainPath } from "../common/plain-path.ts";
import { askAboutProcesses } from "../link/process-check.ts";

const askTimeoutMs = 20_000;
const projectFlag = /^-(projectpath|createproject)$/i;
/** Import workers name the project too, and may outlive their Editor. */
const workerName = /\bAssetImportWorker/;

/** The process of an Editor that was started on this project. It is there before the Editor has written any file. */
export async function findEditorProcess(root: string): Promise<number | undefined> {
  if (process.platform === "linux") {
    const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
    return pids.find((pid) => isLinuxEditor(pid, root));
  }
  const list =
    "[Console]::OutputEncoding = [Text.Encoding]::UTF8; " +
    "Get-CimInstance Win32_Process | Where-Object Name -eq 'Unity.exe' | " +
    "ForEach-Object { [Console]::WriteLine([string]$_.ProcessId + ' ' + $_.CommandLine) }";
  // Without a UTF-8 locale, ps escapes the characters that are not ASCII.
  const listing = await askAboutProcesses(list, ["-axww", "-o", "pid=,args="], askTimeoutMs, "en_US.UTF-8");
  // If this misses a running Editor, Unity's own lock still makes a second one exit at once.
  return editorInListing(listing ?? "", root);
}

/** Each line is a process id and a command line, whose arguments may or may not be quoted. */
export function editorInListing(listing: string, root: string): number | undefined {
  const plain = (path: string): string => plainPath(path).toLowerCase();
  for (const line of listing.split(/\r?\n/)) {
    const [, pid, quoted, bare] =
      /^\s*(\d+) .*?\bUnity(?:\.exe)?"? (?:.* )?"?-(?:projectpath|createproject)"? (?:"([^"]+)"|(.+?)(?= -\w|\s*$))/i.exec(
        line,
      ) ?? [];
    const path = quoted ?? bare;
    if (path !== undefined && !workerName.test(line) && [path, realOrSame(path)].map(plain).includes(plain(root)))
      return Number(pid);
  }
  return undefined;
}

function isLinuxEditor(pid: number, root: string): boolean {
  try {
    const args = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    const flag = args.findIndex((arg) => projectFlag.test(arg));
    const path = flag < 0 ? undefined : args[flag + 1];
    const isUnity = args.slice(0, flag).some((arg) => /(^|\/)Unity(\.exe)?$/.test(arg));
    if (path === undefined || !isUnity || args.some((arg) => workerName.test(arg))) return false;
    if (isAbsolute(path)) return realOrSame(path) === root;
    // Unity soon makes the project its working folder.
    const folder = realpathSync(`/proc/${pid}/cwd`);
    return folder === root || realOrSame(join(folder, path)) === root;
  } catch {
    return false;
  }
}

function realOrSame(path: string): string {
  return (isAbsolute(path) && realPathOrNothing(path)) || path;
}
