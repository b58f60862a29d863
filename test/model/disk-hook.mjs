import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";

/*
 * Loaded into a server with --import, and steered by disk-trap.ts through files. It stops the whole process at one call
 * that changes the disk, until the test has done what it wants to. It is plain JavaScript, so that servers start quickly.
 */

const control = process.env.MODEL_DISK_TRAP;
const { existsSync, readFileSync, renameSync, rmSync, writeFileSync, openSync } = fs;
const inProject = /[\\/](Assets|Packages|ProjectSettings)[\\/]/;
const inStore = /[\\/]Sceneward[\\/](snapshots|recovery)[\\/]/;
const paths = new Map();
let seen = {};
let isInside = false;

/** The trap, if it springs at this call. */
function sprungAt(call, path) {
  const isSignpost = call === "readFile";
  if (isSignpost ? !path.endsWith("Signpost.txt") : !inProject.test(path) && !inStore.test(path)) return undefined;
  if (isInside || !existsSync(join(control, "trap"))) return undefined;
  const changesNothing = call === "rm" ? !existsSync(path) : call === "mkdir" && existsSync(path);
  if (changesNothing) return undefined;
  const trap = JSON.parse(readFileSync(join(control, "trap"), "utf8"));
  if (trap.id !== seen.id) seen = { id: trap.id, count: 0, counting: !trap.afterSignpost };
  if (isSignpost) seen.counting = true;
  const counts = trap.atSignpost ? isSignpost : !isSignpost && (trap.countsStore || !inStore.test(path));
  return seen.counting && counts && seen.count++ === trap.nth ? trap : undefined;
}

function hold(call, ...args) {
  const files = args.filter((one) => typeof one === "string");
  writeFileSync(join(control, "draft"), JSON.stringify({ call, files }));
  renameSync(join(control, "draft"), join(control, "held"));
  while (!existsSync(join(control, "go"))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  const code = readFileSync(join(control, "go"), "utf8");
  rmSync(join(control, "go"));
  if (code) throw Object.assign(new Error(`${code}: the disk failed, ${call} '${files[0]}'`), { code, syscall: call });
}

for (const call of ["rename", "rm", "rmdir", "unlink", "mkdir", "chmod"]) {
  const real = fs[`${call}Sync`];
  fs[`${call}Sync`] = (path, ...rest) => {
    const trap = sprungAt(call, String(path));
    if (trap?.side === "before") hold(call, path, ...rest);
    const wasInside = isInside;
    isInside = true;
    try {
      return real(path, ...rest);
    } finally {
      isInside = wasInside;
      if (trap?.side === "after") hold(call, path, ...rest);
    }
  };
}

for (const call of ["rename", "rm", "rmdir", "unlink", "mkdir", "chmod", "copyFile", "readFile"]) {
  const real = fs.promises[call];
  fs.promises[call] = async (...args) => {
    const path = String(args[call === "copyFile" ? 1 : 0]);
    const trap = sprungAt(call, path);
    if (trap?.side === "before") hold(call, ...args);
    try {
      return await real(...args);
    } finally {
      if (trap?.side === "after") hold(call, ...args);
    }
  };
}

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, String(path));
  return descriptor;
};

/** A write is held with half of its bytes in the file. */
fs.writeFileSync = (file, content, ...rest) => {
  if (!sprungAt("write", paths.get(file) ?? "")) return writeFileSync(file, content, ...rest);
  const bytes = Buffer.from(content);
  writeFileSync(file, bytes.subarray(0, bytes.length >> 1));
  hold("write", paths.get(file));
  writeFileSync(file, bytes.subarray(bytes.length >> 1));
};

syncBuiltinESMExports();
