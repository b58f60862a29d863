import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { realPathOrNothing } from "../../../common/file-probes.ts";
import { readJson } from "../../../common/json.ts";
import { readEditorLog } from "../../../link/editor-log.ts";
import { endpointFolder, endpointName, readEndpoint } from "../../../link/endpoint.ts";
import { commandLineOf } from "../../../link/process-check.ts";
import { check, Differs, Skipped } from "../check.ts";
import type { Probe } from "../probe.ts";
import type { Scratch } from "../scratch.ts";
import { internalMethod } from "../snippets.ts";

/** An Editor in the background ticks every 100 ms by itself. */
const promptTickMs = 60;

// A busy machine makes any one tick late, so the quickest of several counts.
const quickestTick = `${internalMethod}
var signal = Internal(typeof(EditorApplication), "SignalTick");
if (signal == null) return null;
var times = new List<double>();
void Note() => times.Add(EditorApplication.timeSinceStartup);
EditorApplication.update += Note;
while (times.Count < 12)
{
    await Task.Run(() => signal.Invoke(null, null));
}
EditorApplication.update -= Note;
return times.Zip(times.Skip(1), (one, next) => (next - one) * 1000).Min();`;

function localRoot({ app }: Scratch): string {
  if (app.settings.unityProjectRoot !== undefined || app.settings.unityHost !== undefined)
    throw new Skipped("The Editor is on another machine, or outside this container.");
  return app.folders.root;
}

export const editorProbes: Probe[] = [
  {
    name: "wake-up",
    belief: "An Editor in the background ticks at once when it is woken.",
    tools: ["run_plan", "set_play_mode"],
    async run(scratch) {
      const ms = await scratch.code(quickestTick);
      if (typeof ms !== "number") throw new Differs("This Editor has no SignalTick.");
      if (ms > promptTickMs) throw new Differs(`Its quickest tick took ${Math.round(ms)} ms.`);
    },
  },
  {
    name: "editor-process",
    belief: "A running Editor can be told from its files and its process.",
    tools: ["ping", "write_file"],
    async run(scratch) {
      const root = localRoot(scratch);
      const endpoint = readEndpoint(root);
      if (endpoint === undefined) throw new Differs("The endpoint file can't be read.");
      const instance = readJson(join(root, "Library", "EditorInstance.json"));
      check("EditorInstance.json", instance, { process_id: endpoint.pid });
      check("UnityLockfile exists", existsSync(join(root, "Temp", "UnityLockfile")), true);
      check("Its command line was found", (await commandLineOf(endpoint.pid, endpoint.writtenAt)) !== "", true);
    },
  },
  {
    name: "private-endpoint",
    belief: "Only its owner can read the file that lets a client connect.",
    tools: ["ping"],
    async run(scratch) {
      if (process.platform === "win32") throw new Skipped("Node can't read the access lists of Windows.");
      const { mode } = statSync(join(localRoot(scratch), endpointFolder, endpointName));
      check("Its permissions", (mode & 0o777).toString(8), "600");
    },
  },
  {
    name: "editor-log",
    belief: "The log file that Sceneward finds is the one that the Editor writes.",
    tools: ["get_console_logs"],
    async run(scratch) {
      const found = await readEditorLog(localRoot(scratch));
      const written = String(await scratch.code("Application.consoleLogPath"));
      if (found === undefined) throw new Differs("No log was found that names this project.");
      check("It is the same file", realPathOrNothing(found.path) === realPathOrNothing(written), true);
    },
  },
];
