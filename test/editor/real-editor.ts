import { setTimeout as sleep } from "node:timers/promises";
import { cli } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";

const quitMs = 30_000;

function editorVersion() {
  const { UNITY_VERSION, UNITY_EDITOR } = process.env;
  const version = UNITY_VERSION || UNITY_EDITOR.match(/\d+\.\d+\.\d+[a-z]\d+[\w-]*/g)?.at(-1);
  if (!version) throw new Error("The path in UNITY_EDITOR shows no version. Set UNITY_VERSION too, as 2022.3.76f1.");
  return version;
}

function signal(pid, name) {
  try {
    return process.kill(pid, name);
  } catch (error) {
    if (error.code === "ESRCH") return false;
    throw error;
  }
}

async function end(pid) {
  for (const name of ["SIGTERM", "SIGKILL"]) {
    const deadline = Date.now() + quitMs;
    if (!signal(pid, name)) return;
    while (signal(pid, 0) && Date.now() < deadline) await sleep(100);
  }
}

/** Opens the project in the Editor that UNITY_EDITOR names, as a user would: with `sceneward open`. */
export async function startRealEditor(root, { windowed }) {
  // The project is a copy, and `open` starts no other version than the project's own.
  writeFiles(root, { "ProjectSettings/ProjectVersion.txt": `m_EditorVersion: ${editorVersion()}\n` });
  const mode = windowed ? [] : ["--batch"];
  const { code, stdout, stderr } = await cli(["open", "--project", root, "--json", "--timeout", "1200", ...mode]);
  // One that never answered is left running, so its id comes from the line that says it was started.
  const started = Number(/\(process (\d+)\)/.exec(stderr)?.[1] ?? 0);
  const pids = new Set([code === 0 ? JSON.parse(stdout).pid : 0, started].filter((pid) => pid > 0));
  async function quit() {
    for (const pid of pids) await end(pid);
  }
  if (code === 0) return { quit };
  await quit();
  throw new Error(`The Editor did not open:\n${stdout}${stderr}`);
}
