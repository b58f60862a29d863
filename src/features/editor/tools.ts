import * as z from "zod";
import { someLines, someNames } from "../../common/more-lines.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type { EditorFacts } from "../../link/status.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const shownEvents = 3;
const shownNames = 20;

function someOf(names: string[]): string {
  const clipped = names.map((name) => clip(name, 200));
  return someNames(clipped, shownNames);
}

function gameLine({ frame, focused, runsInBackground }: NonNullable<EditorFacts["game"]>): string {
  if (focused || runsInBackground) return `Game: frame ${frame}, ${focused ? "focused" : "in the background"}`;
  return `Game: frame ${frame}, halted, since it has no focus and Run In Background is off. set_play_mode play keeps it going.`;
}

const ping = defineTool({
  name: "ping",
  description: "The Editor's state, versions, open scenes and the next step. Answers at once, in any state.",
  hazard: "read",
  example: "",
  listed: "always",
  input: () => z.object({}),
  plan: () => send("editor_status", undefined),
  text({ state, code, message, next, project, serverVersion, editor, events, interrupted }) {
    const lines = [`${code ?? state}: ${message}`, `Project ${project}, Sceneward ${serverVersion}`];
    if (editor !== undefined) {
      const failed = editor.compileFailed ? ", scripts have compile errors" : "";
      lines.push(`Unity ${editor.version}, package ${editor.packageVersion}, ${editor.playMode}${failed}`);
      if (editor.game) lines.push(gameLine(editor.game));
      const scenes = editor.scenes.map(({ path, dirty, active, prefabStage }) => {
        const marks = [active && "active", prefabStage && "Prefab Mode", dirty && "unsaved changes"].filter(Boolean);
        return `${path || "Untitled"}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
      });
      lines.push(`Open: ${someOf(scenes) || "nothing"}`);
      if (editor.clients && editor.clients.length > 1) lines.push(`Clients: ${someOf(editor.clients)}`);
    }
    if (events.length > 1)
      lines.push(
        `Last events: ${events
          .slice(-shownEvents)
          .map(({ name }) => name)
          .join(", ")}`,
      );
    for (const { operation, tool, client, resumable } of interrupted.slice(0, shownNames)) {
      const cure = resumable
        ? "Use resume_operation or revert on it."
        : "It may be half done: revert takes it back, and get_result leaves it as it is.";
      lines.push(`Interrupted: ${tool} of ${client}, operation ${operation}. ${cure}`);
    }
    if (next !== undefined) lines.push(`Next: ${next}`);
    return lines.join("\n");
  },
});

const outcomeTexts = {
  reloaded: "Compiled. The new scripts are loaded.",
  up_to_date: "Nothing to compile. The loaded scripts are up to date.",
  failed: "Compile failed. The Editor still runs the scripts from before.",
  deferred_by_play_mode: "Not loaded: Unity holds script changes back until play mode ends. Compile again after that.",
  reload_locked: "Compiled, but not loaded: something in the Editor has locked reloads. Compile again later.",
  checked: "Check only: the scripts compile. Unity has not imported or loaded them.",
};

const compile = defineTool({
  name: "compile",
  description:
    "Import changed files and compile. Returns the errors, or once the new scripts are loaded. With no Editor, only checks them.",
  hazard: "write",
  example: "",
  listed: "always",
  input: () => z.object({ clean: z.boolean().optional().describe("Rebuild every assembly") }),
  plan: ({ clean = false }) => send("compile", { clean }),
  text({ outcome, diagnostics, playMode, check, notes = [] }) {
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    const counts =
      diagnostics.length > 0 ? ` ${plural(errors, "error")}, ${plural(diagnostics.length - errors, "warning")}.` : "";
    const lines = diagnostics.map(({ severity, code, file, line, column, message }) => {
      const place = file === "" ? "" : `${file}${line > 0 ? `(${line},${column})` : ""}: `;
      return `${place}${severity}${code && ` ${code}`}: ${clip(message, 500)}`;
    });
    const shown = someLines(lines, { next: check ? "fix these and compile again" : "get_console_logs lists them" });
    const verdict = check && outcome === "failed" ? "Check only: the scripts do not compile." : outcomeTexts[outcome];
    const remarks = someLines(notes, { budget: 400, lineLength: 300, noun: "note" });
    return [`${verdict}${playMode ? ` Play mode ${playMode}.` : ""}${counts}`, ...shown, ...remarks].join("\n");
  },
  failed: ({ success }) => !success,
});

export const editor: Family = { tools: () => [ping, compile], commands: () => import("./commands.ts") };
