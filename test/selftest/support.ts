import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { cliPath } from "../support/entrances.ts";

/** Makes Node take its standard error for a terminal. */
const asTerminal = "data:text/javascript,Object.assign(process.stderr,{isTTY:true,hasColors:()=>false})";

export const graphicsSettings = {
  "ProjectSettings/GraphicsSettings.asset":
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!30 &1\nGraphicsSettings:\n  m_CustomRenderPipeline: {fileID: 0}\n",
};

export const only = (...names) => names.flatMap((name) => ["--only", name]);

/** Starts `sceneward selftest` in a process group of its own, as a shell does. `progress` gives what it has shown. */
export function startSelfTest(root, flags) {
  const args = ["--import", asTerminal, cliPath, "selftest", "--project", root, ...flags];
  const child = spawn(process.execPath, args, { detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let progress = "";
  child.stderr.on("data", (data) => {
    progress += data;
  });
  const ended = Promise.all([text(child.stdout), once(child, "close")]).then(([stdout, [code]]) => ({ code, stdout }));
  return { ended, progress: () => progress, signal: (name) => process.kill(-child.pid, name) };
}

export function statusesOf(stdout) {
  return Object.fromEntries(JSON.parse(stdout).probes.map(({ name, status }) => [name, status]));
}
