import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { standinCommand } from "../../scripts/standin.mjs";

function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  // Killing the Editor rejects promises that nobody may be waiting for.
  parts.promise.catch(() => {});
  return parts;
}

/** Opens `dir` in the stand-in Editor. docs/standin.md lists the flags, and the lines that it obeys. */
export async function startStandin(dir, { flags = [], env, waitForReady = true } = {}) {
  const launch = standinCommand(dir, flags);
  const child = spawn(launch.command, launch.args, {
    env: { ...process.env, ...launch.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ready = deferred();
  // Lines are obeyed one at a time, so answers come in the order of sending.
  const unanswered = [];
  let exit = null;

  createInterface({ input: child.stdout }).on("line", (answer) => {
    if (answer === "ready") return ready.resolve();
    if (answer === "begin") return unanswered[0].begun.resolve();
    // Mono reports a crash on standard output.
    if (!/^(ok|error)\b/.test(answer)) return console.error(answer);
    const { line, begun, done } = unanswered.shift();
    if (answer.startsWith("ok")) done.resolve(answer === "ok" ? undefined : JSON.parse(answer.slice(3)));
    else done.reject(new Error(`${line}: ${answer}`));
    begun.reject(new Error(`${line}: "${answer}" came with no "begin"`));
  });
  // A write to an Editor that has just died fails; its exit reports that.
  child.stdin.on("error", () => {});
  const gone = new Promise((resolve) => {
    function end(error) {
      exit = error;
      ready.reject(error);
      for (const { begun, done } of unanswered.splice(0)) {
        begun.reject(error);
        done.reject(error);
      }
      resolve();
    }
    child.on("error", end);
    child.on("close", (code, signal) => end(new Error(`The stand-in Editor exited with ${signal ?? code}`)));
  });

  function write(line) {
    if (exit) throw exit;
    if (/[\r\n]/.test(line)) throw new Error("One line at a time: write a line break in a log's text as \\n");
    const entry = { line, begun: deferred(), done: deferred() };
    unanswered.push(entry);
    child.stdin.write(`${line}\n`);
    return entry;
  }

  if (waitForReady) await ready.promise;
  return {
    pid: child.pid,
    ready: ready.promise,
    async send(line) {
      return write(line).done.promise;
    },
    async begin(line) {
      const { begun, done } = write(line);
      await begun.promise;
      return { done: done.promise };
    },
    async quit() {
      child.stdin.end();
      await gone;
    },
    async kill() {
      child.kill("SIGKILL");
      await gone;
    },
  };
}
