import { setTimeout as sleep } from "node:timers/promises";
import type { RequestContext } from "../common/delivery.ts";
import { ScenewardError } from "../common/errors.ts";
import type { Guards } from "../engine/host.ts";
import type { Link } from "../link/link.ts";
import { type EditorFacts, type LinkState, statusError } from "../link/status.ts";
import type { EditorState } from "./editor-states.ts";

const waitPollMs = 50;
const passingStates: readonly LinkState[] = ["starting", "compiling", "importing", "reloading", "blocked"];

export function stateGuards(link: Link): Record<EditorState, Guards["states"][string]> {
  const guard = (words: string, holds: (editor: EditorFacts | undefined) => boolean): Guards["states"][string] => ({
    words: `with the Editor ${words}`,
    holds: async () => holds((await link.status()).editor),
  });
  return {
    editing: guard("out of play mode", (editor) => (editor?.playMode ?? "editing") === "editing"),
    playing: guard("in play mode", (editor) => (editor?.playMode ?? "editing") !== "editing"),
    compiled: guard("free of compile errors", (editor) => editor?.compileFailed === false),
    saved: guard("free of unsaved scenes", (editor) => !editor?.scenes.some(({ dirty }) => dirty)),
  };
}

export async function waitForEditor(link: Link, until: string, { deadline, signal }: RequestContext): Promise<void> {
  for (;;) {
    const status = await link.status();
    const playing = status.editor?.playMode !== "editing";
    if (status.state === "ready" && (until === "ready" || playing === (until === "playing"))) return;
    const trouble = statusError(status);
    if (trouble !== undefined && !passingStates.includes(status.state)) throw trouble;
    if (Date.now() >= deadline) throw new ScenewardError("TIMEOUT", `The Editor did not become ${until} in time.`);
    await sleep(waitPollMs, undefined, { signal });
  }
}
