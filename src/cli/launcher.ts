#!/usr/bin/env node
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

/*
 * Runs the bundled program with V8's code cache, since compiling it is most of the time to the first answer and Node 20
 * keeps no such cache by itself. Serving and calling run different code, so each has a cache of its own.
 */

/** Set by the build. The name holds a hash of the content, which V8 itself doesn't check. */
declare const PROGRAM_FILE: string;

const program = fileURLToPath(new URL(PROGRAM_FILE, import.meta.url));
const use = process.argv.includes("serve") ? "serve" : "call";
const cache = fileURLToPath(new URL(`.${PROGRAM_FILE}.${process.version}-${process.arch}.${use}`, import.meta.url));

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

function writeCache(): void {
  const temporary = `${cache}.${process.pid}.tmp`;
  try {
    // Opened first, so that a read-only install doesn't pay for making what it can't keep.
    writeFileSync(temporary, "");
    writeFileSync(temporary, script.createCachedData(), { flush: true });
    renameSync(temporary, cache);
  } catch {
    try {
      rmSync(temporary, { force: true });
    } catch {
      // It only starts more slowly.
    }
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(program, "utf8"), { filename: program, cachedData });
if (cachedData === undefined || script.cachedDataRejected) process.once("exit", writeCache);
script.runInThisContext()(createRequire(program), import.meta.url);
