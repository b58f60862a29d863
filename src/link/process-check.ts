import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { open, readdir, readFile, readlink, realpath } from "node:fs/promises";
import { uptime } from "node:os";
import { promisify } from "node:util";
import { orUndefined, systemCode } from "../common/errors.ts";

const clockSlackMs = 3000;
const linuxTicksPerSecond = 100;
/** PowerShell alone can take over a second to start. */
const askTimeoutMs = 10_000;
/** Finding a file's holder means looking at every process, so calls in quick succession share one look. */
const holderHoldsMs = 1000;

let lastHeld: { key: string; held: Promise<boolean> } | undefined;
let lastAsked: { key: string; startedAt: Promise<number | undefined> } | undefined;
let lastCommand: { key: string; line: Promise<string | undefined> } | undefined;

/**
 * Whether the process that wrote its id into a file is still running. A process that started after the file was
 * written has merely been given the same id.
 */
export async function isStillRunning(pid: number, writtenAt: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== "EPERM") return false;
  }
  if (process.platform === "linux") return linuxStart(pid) <= writtenAt + clockSlackMs;
  // Asking starts a child process, so the answer is kept for as long as the file is the same.
  const key = `${pid}:${writtenAt}`;
  if (lastAsked?.key !== key) lastAsked = { key, startedAt: askStart(pid) };
  const startedAt = await lastAsked.startedAt;
  // With no answer it counts as running for now, and the next call asks again.
  if (startedAt === undefined) lastAsked = undefined;
  return (startedAt ?? writtenAt) <= writtenAt + clockSlackMs;
}

/**
 * Whether the process that wrote a file would be invisible here even if it ran. A sandbox on Linux has its own process
 * ids, and no process inside it is older than its process 1. Elsewhere a sandboxed process can still tell.
 */
export function isHiddenBySandbox(writtenAt: number): boolean {
  const bootedAt = Date.now() - uptime() * 1000;
  if (process.platform !== "linux" || writtenAt < bootedAt) return false;
  const first = orUndefined(() => readFileSync("/proc/1/comm", "utf8"));
  return first !== undefined && (first.trim() === "bwrap" || linuxStart(1) > writtenAt + clockSlackMs);
}

/** How the process that wrote a file was started, with spaces between its arguments. Empty if that can't be seen. */
export async function commandLineOf(pid: number, writtenAt: number): Promise<string> {
  const key = `${pid}:${writtenAt}`;
  if (lastCommand?.key !== key) {
    const line =
      process.platform === "linux"
        ? readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => undefined)
        : ask(pid, "command", `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CommandLine`);
    lastCommand = { key, line };
  }
  return (await lastCommand.line)?.replaceAll("\0", " ") ?? "";
}

/** Whether some process has the file open. False when that can't be found out. */
export async function isHeldOpen(file: string): Promise<boolean> {
  const key = `${file}:${Math.floor(Date.now() / holderHoldsMs)}`;
  if (lastHeld?.key !== key) lastHeld = { key, held: findHolder(file).catch(() => false) };
  return lastHeld.held;
}

async function findHolder(file: string): Promise<boolean> {
  if (process.platform === "win32") {
    return open(file, "r+").then(
      (handle) => handle.close().then(() => false),
      (error) => systemCode(error) === "EBUSY",
    );
  }
  if (process.platform !== "linux") {
    return (await promisify(execFile)("/usr/sbin/lsof", ["-t", "--", file], { timeout: askTimeoutMs })).stdout !== "";
  }
  const path = await realpath(file);
  for (const pid of (await readdir("/proc")).filter((name) => /^\d+$/.test(name))) {
    const handles = await readdir(`/proc/${pid}/fd`).catch(() => []);
    const paths = await Promise.all(handles.map((handle) => readlink(`/proc/${pid}/fd/${handle}`).catch(() => "")));
    if (paths.includes(path)) return true;
  }
  return false;
}

/** Infinity for a process that has ended, also one that its parent has not collected yet. */
function linuxStart(pid: number): number {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return Number.POSITIVE_INFINITY;
    return Date.now() - (uptime() - Number(fields[19]) / linuxTicksPerSecond) * 1000;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

async function askStart(pid: number): Promise<number | undefined> {
  return Date.parse((await ask(pid, "lstart", `(Get-Process -Id ${pid}).StartTime.ToString('o')`)) ?? "") || undefined;
}

function ask(pid: number, psColumn: string, powerShell: string): Promise<string | undefined> {
  return askAboutProcesses(powerShell, ["-ww", "-o", `${psColumn}=`, "-p", String(pid)], askTimeoutMs, "C");
}

/** What PowerShell prints on Windows, and `ps` elsewhere. Undefined if it fails. */
export async function askAboutProcesses(
  powerShell: string,
  psArguments: string[],
  timeout: number,
  locale: string,
): Promise<string | undefined> {
  const [program, args] =
    process.platform === "win32"
      ? ["powershell.exe", ["-NoProfile", "-Command", powerShell]]
      : ["/bin/ps", psArguments];
  const options = { timeout, windowsHide: true, maxBuffer: 2 ** 26, env: { ...process.env, LC_ALL: locale } };
  try {
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  } catch {
    return undefined;
  }
}
