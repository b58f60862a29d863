/* The scene tools where every edit is saved at once, so that one plan runs with or without an Editor. */

import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { openSession } from "../../backends/files/edit/run-edits.ts";
import { writeNewScene } from "../../backends/files/edit/structure/new-scene.ts";
import { reachOf } from "../../backends/files/editor-guard.ts";
import { prepareFileWrites } from "../../backends/files/file-writes.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { extensionOf } from "../../common/asset-path.ts";
import { writeAtomically } from "../../common/atomic-write.ts";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { chosenScenesFile, readChosenScenes } from "../../project/scene/chosen-scenes.ts";
import { Refusal } from "../../scene/refusals.ts";
import type { ChangedScenes, SceneChange, SceneVerb } from "./scene-change.ts";

/** Undefined when the change is the Editor's to make, or to refuse. */
export async function prepareInFiles(
  verb: SceneVerb,
  { path, scene, additive, empty }: SceneChange,
  context: ProjectContext,
): Promise<PreparedChange<ChangedScenes> | undefined> {
  if (context.editor.hasSent() || (verb === "saveScene" && path !== undefined)) return undefined;
  const { state, editor } = await context.editor.status();
  const isClosed = scene && extensionOf(scene) === ".unity" && editor?.scenes.every((open) => open.path !== scene);
  if (reachOf[state] !== "absent" && !(verb === "saveScene" && isClosed)) return undefined;

  if (verb === "newScene") return prepareNewScene(context, { path, additive, empty });

  const session = await openSession(context);
  const named = path ?? scene;
  const subject = named === undefined ? (session.openScenes()[0] ?? "") : session.catalog.resolve(named, [".unity"]);
  if (extensionOf(subject) !== ".unity")
    throw new ScenewardError("ASSET_NOT_FOUND", `There is no scene at ${subject}.`);
  const before = unlessThrown(ScenewardError, () => session.openScenes()) ?? [];
  if (verb === "saveScene") {
    const lost = state === "died" ? " The Editor has ended, and what it had not saved is lost." : "";
    const done = [`${subject} has nothing to save: an edit of its file is saved at once.${lost}`];
    const open = editor?.scenes.map(({ path, active, dirty }) => ({ path, active, dirty })) ?? asOpen(before);
    return {
      durability: "write-ahead",
      preview: async () => ({ changes: [] }),
      apply: async () => ({ scene: subject, done, saved: [], open, source: "files" }),
    };
  }

  const others = before.filter((one) => one !== subject);
  if (verb !== "openScene" && others.length === before.length)
    throw new Refusal("SCENE_NOT_OPEN", "CLOSED_SCENE", { scene: subject });
  if (verb === "closeScene" && others.length === 0) {
    throw new ScenewardError("INVALID_ARGUMENT", `${subject} is the only open scene.`, {
      next: "Open another in its place.",
    });
  }
  const opened = additive ? [...new Set([...before, subject])] : [subject];
  const after = { openScene: opened, closeScene: others, setActiveScene: [subject, ...others] }[verb];
  return prepareChoice(context, subject, after);
}

/** A scene with no path would exist only in an Editor's memory. */
async function prepareNewScene(
  context: ProjectContext,
  { path, additive, empty = false }: SceneChange,
): Promise<PreparedChange<ChangedScenes> | undefined> {
  if (path === undefined) return undefined;
  const session = await openSession(context);
  const others = additive ? (unlessThrown(ScenewardError, () => session.openScenes()) ?? []) : [];
  await session.allOrNothing(() => writeNewScene(session, path, empty));
  const writes = await prepareFileWrites(context, { files: session.writes(), addsMetas: true });
  const choice = prepareChoice(context, path, [path, ...others]);
  const made = `New scene: ${path}`;
  return {
    durability: "write-ahead",
    async preview() {
      const { diffs } = await writes.preview();
      return { changes: [made, ...(await choice.preview()).changes], diffs };
    },
    async apply() {
      await writes.apply();
      const chosen = await choice.apply();
      return { ...chosen, done: [made, ...chosen.done], saved: [path] };
    },
  };
}

/** Makes these the scenes that calls mean when they name none. The first is the active one. */
export function prepareChoice(context: ProjectContext, scene: string, scenes: string[]): PreparedChange<ChangedScenes> {
  const done = [`No Editor is open. Calls that name no scene now mean ${scenes.join(", ")}.`];
  return {
    durability: "write-ahead",
    async preview() {
      const planned = PlannedChanges.of(context);
      if (planned) planned.chosenScenes = scenes;
      return { changes: done };
    },
    async apply() {
      const args = { scenes: readChosenScenes(context.folders.root) };
      await context.record({
        kind: "command",
        summary: `Chose the scene ${scenes.join(", ")}`,
        command: "choose_scenes",
        args,
      });
      await writeChoice(context, scenes);
      return { scene, done, saved: [], open: asOpen(scenes), source: "files" };
    },
  };
}

export async function writeChoice({ folders }: ProjectContext, scenes: readonly string[]): Promise<void> {
  const file = chosenScenesFile(folders.root);
  await mkdir(dirname(file), { recursive: true });
  await writeAtomically(file, JSON.stringify(scenes));
}

function asOpen(scenes: readonly string[]): ChangedScenes["open"] {
  return scenes.map((path, index) => ({ path, active: index === 0, dirty: false }));
}
