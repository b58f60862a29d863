import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";

export function residentMebibytes(pid) {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** Open files, sockets and threads. Linux only. */
export function handleCount(pid) {
  return readdirSync(`/proc/${pid}/fd`).length + readdirSync(`/proc/${pid}/task`).length;
}
