import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { nextPageLine, someLines } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const setPlayMode = defineTool({
  name: "set_play_mode",
  description: "Play, pause, step frames, or stop. Returns once the Editor is in that state.",
  hazard: "write",
  example: "--mode stop",
  help: { mode: "What to do with the game" },
  input: () =>
    z.object({
      mode: z.enum(["play", "pause", "step", "stop"]),
      frames: z.int().min(1).max(10_000).optional().describe("To step"),
    }),
  async *plan({ mode, frames }) {
    if (frames !== undefined && mode !== "step") {
      throw new ScenewardError("INVALID_ARGUMENT", `frames goes with the mode "step", not with "${mode}".`);
    }
    return yield* send("set_play_mode", { mode, frames });
  },
  text({ state, before, frame }) {
    if (state === "editing") return before === "editing" ? "Not playing; nothing to stop." : "Stopped.";
    const note = before === "editing" ? " Scene edits made now are lost when play mode ends." : "";
    return `${state === "paused" ? "Paused" : "Playing"}, at frame ${frame}.${note}`;
  },
});

const screenshot = defineTool({
  name: "screenshot",
  description: "A picture of the Game view (default), the Scene view or a camera.",
  hazard: "read",
  example: "--view camera --max-size 512",
  help: { view: "What to take a picture of", format: "The picture's format" },
  input: () =>
    z.object({
      view: z.enum(["game", "scene", "camera"]).optional(),
      camera: z.string().optional().describe("Id or path; default the main one"),
      maxSize: z.number().int().min(16).max(4096).optional().describe("Longer side; default 1024"),
      format: z.enum(["png", "jpeg"]).optional(),
    }),
  async *plan({ camera, view = camera === undefined ? "game" : "camera", maxSize = 1024, format = "png" }) {
    if (camera !== undefined && view !== "camera") {
      throw new ScenewardError("INVALID_ARGUMENT", `camera goes with the view "camera", not with "${view}".`);
    }
    return yield* send("screenshot", { view, camera, maxSize, format });
  },
  text({ view, camera, width, height, sourceWidth, sourceHeight, file }) {
    const what = { game: "Game view", scene: "Scene view, without gizmos", camera: `${camera}, without overlay UI` }[
      view
    ];
    const scaled = width < sourceWidth ? `, scaled from ${sourceWidth}x${sourceHeight}` : "";
    return `${what}: ${width}x${height}${scaled}. ${file ? `A copy is in ${file}` : "No copy could be saved."}`;
  },
  image: ({ data, mimeType }) => ({ data, mimeType }),
});

const menuMatchers = {
  contains: (path: string, filter: string) => path.includes(filter),
  exact: (path: string, filter: string) => path === filter,
  startsWith: (path: string, filter: string) => path.startsWith(filter),
};

const getMenuItems = defineTool({
  name: "get_menu_items",
  description: "List the Editor's menu items, and whether each is enabled now.",
  hazard: "read",
  example: "--filter Sceneward",
  input: () =>
    z.object({
      filter: z.string().optional().describe("Compared with the whole path, in any case"),
      match: z.enum(["contains", "exact", "startsWith"]).optional().describe("Default contains"),
      ...pageArguments,
    }),
  async *plan({ filter, match = "contains", limit, ...args }) {
    const cursor = parseCursor(args.cursor);
    const matching = (yield* send("list_menu_items", undefined)).filter(
      (path) => !filter || menuMatchers[match](path.toLowerCase(), filter.toLowerCase()),
    );
    const list = { cursor, limit, total: matching.length, version: versionOf(matching, (path) => path) };
    const { shown: paths, ...rest } = pageOf(matching.slice(cursor?.offset), list, (path) => `${path} (disabled)`);
    const disabled = new Set(yield* send("validate_menu_items", { paths }));
    return {
      total: matching.length,
      items: paths.map((path) => ({ path, enabled: !disabled.has(path) })),
      ...rest,
    };
  },
  text: ({ total, items, ...page }) =>
    [
      plural(total, "menu item"),
      ...items.map(({ path, enabled }) => (enabled ? path : `${path} (disabled)`)),
      ...nextPageLine(page, ", or narrow the filter"),
    ].join("\n"),
});

const executeMenuItem = defineTool({
  name: "execute_menu_item",
  description: "Run a menu item and return what it logged. One that opens a dialog waits for the user.",
  hazard: "danger",
  risk: "A menu item can do anything, and can't be reverted.",
  example: "--path Window/Sceneward --allow execute_menu_item",
  input: () => z.object({ path: z.string().min(1).describe("Such as GameObject/3D Object/Cube") }),
  plan: ({ path }) => send("execute_menu_item", { path }),
  text({ path, success, logs, omittedLogs }) {
    const lines = logs.map(({ type, message }) => `${type}: ${clip(message, 500)}`);
    return [
      `${success ? `Ran ${path}.` : `${path} threw an exception.`}${lines.length === 0 ? " It logged nothing." : ""}`,
      ...someLines(lines, { total: lines.length + omittedLogs, noun: "line", next: "get_console_logs lists them" }),
    ].join("\n");
  },
  failed: ({ success }) => !success,
});

export const play: Family = {
  tools: () => [setPlayMode, screenshot, getMenuItems, executeMenuItem],
  commands: () => import("./commands.ts"),
};
