import { defineChange, defineRead } from "../../backends/context.ts";
import type { EditorAccess } from "../../backends/editor/editor-access.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { ScenewardError } from "../../common/errors.ts";
import { nearestNames } from "../../common/nearest-name.ts";
import { FailureReason } from "../../generated/sceneward/v1/common_pb.ts";
import { PlayState } from "../../generated/sceneward/v1/editor_control_pb.ts";
import { ScreenshotSource } from "../../generated/sceneward/v1/play_pb.ts";
import { playModeOf } from "../../link/connection.ts";
import { hasReason } from "../../link/failure.ts";
import { statusError } from "../../link/status.ts";
import { readLoggedLines } from "../../link/values.ts";
import { parseObjectRef } from "../../scene/object-ref.ts";
import { keepScreenshot } from "./screenshots.ts";

const stateAfter = { play: "playing", pause: "paused", step: "paused", stop: "editing" } as const;

export type PlayAction = keyof typeof stateAfter;

export interface Shot {
  view: "game" | "scene" | "camera";
  camera?: string;
  maxSize: number;
  format: "png" | "jpeg";
}

const menuEffects = "a menu item can do anything, and only the files that Unity saved meanwhile were recorded";

function refuseOwnMenu(path: string): void {
  if (/^Tools\/Sceneward\//i.test(path)) {
    throw new ScenewardError("DENIED", `${path} is for the user alone.`, { next: "Leave that to the user." });
  }
}

function noSuchItem(path: string, paths: string[]): ScenewardError {
  return new ScenewardError("INVALID_ARGUMENT", `There is no menu item ${path}.`, {
    next: "Find its whole path with get_menu_items.",
    candidates: nearestNames(path, paths, 5),
  });
}

function disabledItem(path: string): ScenewardError {
  return new ScenewardError("EDITOR_ERROR", `${path} is disabled now, so it did not run.`, {
    next: "Many items need a selection, or edit mode.",
  });
}

async function menuPaths(editor: EditorAccess): Promise<string[]> {
  return [...new Set((await editor.read("listMenuItems", {})).paths)].sort();
}

export const setPlayMode = defineChange({
  name: "set_play_mode",
  durability: "ledger",
  writesAnywhere: true,
  prepare: async ({ mode, frames = 1 }: { mode: PlayAction; frames?: number }, context) => ({
    async preview() {
      const status = await context.editor.status();
      if (status.editor === undefined) throw statusError(status);
      const [before, after] = [status.editor.playMode, stateAfter[mode]];
      const planned = PlannedChanges.of(context);
      if (planned?.changesWhatIsOpen) return { changes: [`Play mode becomes ${after}`] };
      if (planned && before !== after) planned.changesWhatIsOpen = true;
      if (before === "editing" && mode === "step") {
        throw new ScenewardError("NOT_IN_THIS_MODE", "Only a game that is playing or paused can be stepped.");
      }
      if (before === "editing" && after !== "editing" && status.editor.compileFailed) {
        throw new ScenewardError("COMPILE_FAILED", "Unity does not enter play mode while scripts have compile errors.");
      }
      const changes = before === after ? [] : [`Play mode: ${before} → ${after}`];
      return {
        changes:
          mode === "step"
            ? [...changes, `The game advances by ${frames === 1 ? "one frame" : `${frames} frames`}`]
            : changes,
        notRevertible:
          before !== "editing" && mode === "stop"
            ? "The game's state: a revert starts it from the beginning."
            : undefined,
      };
    },
    async apply() {
      const { editor, record } = context;
      const wanted = { playing: PlayState.PLAYING, paused: PlayState.PAUSED, editing: PlayState.EDITING };
      const stepFrames = mode === "step" ? frames : 0;
      const reply = await editor.change("setPlayMode", { wanted: wanted[stateAfter[mode]], stepFrames });
      const [before, state] = [playModeOf(reply.before), playModeOf(reply.after)];
      if (before !== state) await record({ kind: "play", before, after: state });
      return { state, before, frame: state === "editing" ? undefined : reply.frame };
    },
  }),
  target: ({ mode }) => mode,
});

export const screenshot = defineRead({
  name: "screenshot",
  async run({ view, camera, maxSize, format }: Shot, { editor, folders }) {
    const { GAME_VIEW: game, SCENE_VIEW: scene, CAMERA } = ScreenshotSource;
    const source = { game, scene, camera: CAMERA }[view];
    const shot = await editor
      .read("screenshot", {
        source,
        camera: camera ? parseObjectRef(camera) : undefined,
        maxSize,
        jpeg: format === "jpeg",
      })
      .catch((error) => {
        if (view === "camera" || !hasReason(error, FailureReason.VIEW_UNAVAILABLE)) throw error;
        const next =
          'Use view "camera", which needs no window but leaves overlay UI out, or ask the user to show that view.';
        throw new ScenewardError(error.code, error.message, { next });
      });
    const { width, height, sourceWidth, sourceHeight, image } = shot;
    return {
      view,
      camera: shot.camera || undefined,
      width,
      height,
      sourceWidth,
      sourceHeight,
      // The picture is the answer, so a cache that can't be written costs only the copy.
      file: await keepScreenshot(folders, image, format === "png" ? "png" : "jpg").catch(() => undefined),
      mimeType: `image/${format}`,
      data: Buffer.from(image).toString("base64"),
    };
  },
  target: ({ camera, view }) => camera ?? view,
});

export const listMenuItems = defineRead({
  name: "list_menu_items",
  run: (_: undefined, { editor }) => menuPaths(editor),
});

/** Returns those of the paths whose items are disabled. */
export const validateMenuItems = defineRead({
  name: "validate_menu_items",
  run: async ({ paths }: { paths: string[] }, { editor }) =>
    paths.length === 0 ? [] : (await editor.read("listMenuItems", { validate: paths })).disabled,
});

export const executeMenuItem = defineChange({
  name: "execute_menu_item",
  hazard: "danger",
  durability: "ledger",
  writesAnywhere: true,
  async prepare({ path }: { path: string }, { editor, record }) {
    refuseOwnMenu(path);
    return {
      async preview() {
        const paths = await menuPaths(editor);
        if (!paths.includes(path)) throw noSuchItem(path, paths);
        if ((await editor.read("listMenuItems", { validate: [path] })).disabled.length > 0) throw disabledItem(path);
        return { changes: [`Run the menu item ${path}`], notRevertible: menuEffects, unchecked: "What the item does." };
      },
      async apply() {
        const { exists, ran, threw, logged, omitted } = await editor.change("executeMenuItem", { path });
        if (!exists) throw noSuchItem(path, await menuPaths(editor));
        if (!ran) throw disabledItem(path);
        await record({ kind: "irreversible", what: `what ${path} did`, why: menuEffects });
        return { path, success: !threw, logs: readLoggedLines(logged), omittedLogs: omitted };
      },
    };
  },
  target: ({ path }) => path,
});
