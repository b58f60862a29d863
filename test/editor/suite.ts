import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cli, startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { startRealEditor } from "./real-editor.ts";

/** A scenario that needs what only one kind of Editor can do skips itself by this. */
export const realEditor = Boolean(process.env.UNITY_EDITOR);

/** A real Editor runs in batch mode, with no Game view or Scene view, unless UNITY_WINDOW is 1. */
export const hasWindows = !realEditor || process.env.UNITY_WINDOW === "1";

const firstScene = "Assets/Scenes/Main.unity";

/** The lines that the stand-in wrote since the last call, in place of rendering, building or fetching. */
export function takeAsked(root) {
  const file = join(root, "Logs", "Asked.log");
  const lines = existsSync(file) ? readFileSync(file, "utf8").trimEnd().split("\n") : [];
  rmSync(file, { force: true });
  return lines;
}

/** In a real Editor a call can outlast the 40 s after which it answers with its operation's id. */
function patient({ url, headers, call: callOnce }) {
  async function call(tool, parameters) {
    let answer = await callOnce(tool, parameters);
    while (answer.status === "running") {
      await callOnce("get_result", { operation: answer.log_id, waitSeconds: 30 });
      answer = await (await fetch(`${url}/results/${answer.log_id}`, { headers })).json();
    }
    return answer;
  }
  async function result(tool, parameters) {
    const { status, result, error } = await call(tool, parameters);
    if (status === "success") return result;
    throw Object.assign(new Error(), error, { message: `${tool}: ${error?.code ?? status}: ${error?.message}` });
  }
  return { call, result };
}

/**
 * A copy of the example project with `files` added, open in an Editor, and a server on it. Scenarios use only the
 * product's tools (`result`, `call`), so that the same ones run in a real Editor.
 */
export async function openProject(files = {}, { allow = [] } = {}) {
  const root = copyExample();
  writeFiles(root, files);
  const installed = await cli(["init", "--project", root, "--client", "none"]);
  if (installed.code !== 0) throw new Error(`init failed:\n${installed.stdout}${installed.stderr}`);
  const editor = realEditor ? await startRealEditor(root, { windowed: hasWindows }) : await startStandin(root);
  const closers = [editor.quit];
  async function close() {
    for (const closer of closers.splice(0)) await closer();
  }
  try {
    const server = await startRest(root, { flags: allow.flatMap((tool) => ["--allow", tool]) });
    closers.unshift(() => server.close());
    const { call, result } = patient(server);
    if (realEditor) {
      // It answers before its first import has ended, and then shows an untitled scene.
      await result("compile");
      const { scenes } = (await result("ping")).editor;
      if (!scenes.some(({ path }) => path === firstScene)) await result("open_scene", { path: firstScene });
    }
    return { root, call, result, close };
  } catch (error) {
    await close();
    throw error;
  }
}
