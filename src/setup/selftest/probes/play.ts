import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readText } from "../../../common/decode-text.ts";
import { hasCode } from "../../../common/errors.ts";
import { check, Differs, kept, Skipped } from "../check.ts";
import { editorOf, isScratch } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import { type Scratch, scratchScene } from "../scratch.ts";
import { type Counts, counts, hasPackage, inputSystem, needScripts, watchedKey } from "../scratch-scripts.ts";
import { newUndoSteps, undoSteps } from "../snippets.ts";
import { pictureProbe } from "./pictures.ts";
import { makePrefab } from "./prefabs.ts";

// Entering play mode is slow, so these probes share one game. Those that need it to run come before those that stop it.

/** An Editor in the background ticks 10 times a second by itself. */
const slowestRate = 20;
const watchMs = 6000;
const pollMs = 20;

interface GameStart {
  /** The answer of set_play_mode. */
  entered: unknown;
  /** What was so just before. */
  ids: Record<string, string>;
  fileId(): unknown;
  counts(): Counts;
  newUndoSteps(): string[];
}

interface GameEnd {
  left: unknown;
  /** The answer of an edit in play mode. */
  edit: unknown;
  editsUndoSteps(): string[];
  countsBefore(): Counts;
  /** What was so just after. */
  counts(): Counts;
  undoSteps(): string[];
  saveError(): string | undefined;
}

// In play mode, an instance's two numbers are believed to come folded into one.
const foldedFileId = `var id = GlobalObjectId.GetGlobalObjectIdSlow(GameObject.Find("Rider").transform.GetChild(0).gameObject);
return ((id.targetObjectId ^ id.targetPrefabId) & long.MaxValue).ToString();`;

async function idsOf(scratch: Scratch): Promise<Record<string, string>> {
  const { nodes } = await scratch.call("get_hierarchy", { root: "Runner", maxDepth: 5 });
  return Object.fromEntries(nodes.map(({ name, id }) => [name, id]));
}

/** An instance's object that the scene refers to has a file id there. In most real scenes it doesn't follow from the prefab's. */
async function renumberPartner(scratch: Scratch): Promise<void> {
  const text = readText(join(scratch.app.folders.root, scratchScene));
  const fileId = /partner: \{fileID: (-?[1-9]\d*)\}/.exec(text)?.[1];
  if (fileId === undefined) return;
  const content = text.replace(new RegExp(`(&|fileID: )${fileId}\\b`, "g"), (_, before) => `${before}999`);
  await scratch.call("write_file", { path: scratchScene, content });
}

async function startGame(scratch: Scratch): Promise<GameStart> {
  await needScripts(scratch);
  const target = await scratch.make("Runner");
  await makePrefab(scratch, "Rider");
  await scratch.edit("move_object", { target: "Rider", parent: target });
  await scratch.edit("add_component", { target, type: "SelfTestCounter", properties: { partner: "Rider/Part" } });
  await scratch.save();
  await renumberPartner(scratch);
  const ids = await idsOf(scratch);
  const fileId = await kept(scratch.code(foldedFileId));
  const steps = await kept(newUndoSteps(scratch, () => scratch.make("Before play")));
  const before = await kept(counts(scratch));
  const entered = await scratch.call("set_play_mode", { mode: "play" });
  if (!(await editorOf(scratch.app)).scenes.some(isScratch))
    throw new Skipped("This project starts play mode in a scene of its own.");
  return { entered, ids, fileId, counts: before, newUndoSteps: steps };
}

function needGame(scratch: Scratch): Promise<GameStart> {
  return scratch.needs(startGame, "a game that plays");
}

async function stopGame(scratch: Scratch): Promise<GameEnd> {
  await needGame(scratch);
  let edit: unknown;
  const editsUndoSteps = await kept(
    newUndoSteps(scratch, async () => {
      edit = await scratch.edit("create_game_object", { name: "During play" });
    }),
  );
  const countsBefore = await kept(counts(scratch));
  const left = await scratch.call("set_play_mode", { mode: "stop" });
  const countsAfter = await kept(counts(scratch));
  const steps = await kept(undoSteps(scratch));
  const saving = await kept(scratch.failure("save_scene", { scene: scratchScene }));
  const saveError = (): string | undefined => saving()?.code;
  return { left, edit, editsUndoSteps, countsBefore, counts: countsAfter, undoSteps: steps, saveError };
}

function needEndedGame(scratch: Scratch): Promise<GameEnd> {
  return scratch.needs(stopGame, "leaving play mode");
}

/** Only watches the state that the Editor sends about once a second, since a call would itself keep the Editor awake. */
async function bestFrameRate({ app }: Scratch): Promise<number> {
  let best = 0;
  let last: { frame: number; seenAt?: number } | undefined;
  for (const deadline = Date.now() + watchMs; best < slowestRate && Date.now() < deadline; await sleep(pollMs)) {
    const { game } = await editorOf(app);
    if (game === undefined) throw new Skipped("The game is not running.");
    if (game.focused) throw new Skipped("Unity has the focus.");
    if (game.frame === last?.frame) continue;
    const now = Date.now();
    if (last?.seenAt) best = Math.max(best, (game.frame - last.frame) / Math.max(1, (now - last.seenAt) / 1000));
    // Nobody knows how old the first state is.
    last = { frame: game.frame, seenAt: last && now };
  }
  return best;
}

const playPicture = pictureProbe("play-picture", "game", "The picture of a running game");

const whilePlaying: Probe[] = [
  {
    name: "play",
    belief: "Play, pause and step each return once the state is reached, and a step runs as many frames as it is told.",
    tools: ["set_play_mode"],
    async run(scratch) {
      check("Entering", (await scratch.once(startGame)).entered, { state: "playing", before: "editing" });
      check("The Editor", await editorOf(scratch.app), { playMode: "playing" });
      const paused = await scratch.call("set_play_mode", { mode: "pause" });
      const stepped = await scratch.call("set_play_mode", { mode: "step" });
      const skipped = await scratch.call("set_play_mode", { mode: "step", frames: 7 });
      const resumed = await scratch.call("set_play_mode", { mode: "play" });
      check("Pausing", paused, { state: "paused" });
      check("Stepping", stepped, { state: "paused", frame: (paused.frame ?? 0) + 1 });
      check("Stepping seven frames", skipped, { frame: (paused.frame ?? 0) + 8 });
      check("Going on", resumed, { state: "playing", before: "paused" });
      check("Update has run", Number(await scratch.read("Runner", "SelfTestCounter", "frames")) > 0, true);
    },
  },
  {
    name: "background-frames",
    belief: `A game runs at ${slowestRate} frames a second or more while Unity is in the background.`,
    tools: ["set_play_mode", "play_test"],
    async run(scratch) {
      await needGame(scratch);
      const rate = await bestFrameRate(scratch);
      if (rate < slowestRate) throw new Differs(`It ran at ${Math.round(rate)} at best.`);
    },
  },
  {
    name: "input",
    belief: "A key that a play test presses reaches the game's scripts, and is up again afterwards.",
    tools: ["play_test"],
    async run(scratch) {
      if (!(await hasPackage(scratch, inputSystem))) throw new Skipped("The project does not have the Input System.");
      await needGame(scratch);
      const pause = { wait: { seconds: 0.1 } };
      const steps = [{ hold: watchedKey }, pause, { release: watchedKey }, pause];
      const test = await scratch.call("play_test", { steps }).catch((error) => {
        throw hasCode(error, "UNSUPPORTED") ? new Skipped("The Input System is not active, or too old.") : error;
      });
      check("The presses that a script saw", await scratch.read("Runner", "SelfTestCounter", "presses"), "1");
      check("The key is down", await scratch.read("Runner", "SelfTestCounter", "isDown"), "0");
      check("The test", test, { passed: true });
    },
  },
  {
    ...playPicture,
    async run(scratch) {
      await needGame(scratch);
      await playPicture.run(scratch);
    },
  },
  {
    name: "play-reloads",
    belief: "Entering play mode reloads the scripts, as it does unless the project turns that off.",
    tools: ["set_play_mode"],
    async run(scratch) {
      const before = (await needGame(scratch)).counts();
      check("It reloaded", (await counts(scratch)).loads > before.loads, true);
    },
  },
  {
    name: "game-start-hook",
    belief: "An Editor script is told of the game's start before the scene loads.",
    tools: ["play_test"],
    async run(scratch) {
      const before = (await needGame(scratch)).counts();
      check("Its calls", (await counts(scratch)).gameStarts - before.gameStarts, 1);
    },
  },
  {
    name: "play-saves-nothing",
    belief: "Entering play mode raises no event that says that a scene is being saved.",
    tools: ["revert"],
    async run(scratch) {
      const before = (await needGame(scratch)).counts();
      check("Such events", (await counts(scratch)).sceneSaves - before.sceneSaves, 0);
    },
  },
  {
    name: "play-file-ids",
    belief: "In play mode, the file id of an instance's object follows from its prefab's.",
    tools: ["get_hierarchy", "inspect", "set_properties"],
    async run(scratch) {
      const before = (await needGame(scratch)).fileId();
      check("It does", (await scratch.code(foldedFileId)) === before, true);
    },
  },
  {
    name: "play-ids",
    belief: "An object has the same id in play mode, also inside a prefab instance.",
    tools: ["get_hierarchy", "inspect", "set_properties"],
    async run(scratch) {
      const { ids } = await needGame(scratch);
      const now = await idsOf(scratch);
      const same = Object.keys(ids).filter((name) => now[name] === ids[name]);
      check("The objects that kept theirs", same, ["Runner", "Rider", "Part"]);
    },
  },
];

const afterPlaying: Probe[] = [
  {
    name: "stop",
    belief: "Stopping drops the edits of play mode, and keeps the unsaved ones from before.",
    tools: ["set_play_mode"],
    async run(scratch) {
      const { left, edit } = await scratch.once(stopGame);
      check("Leaving", left, { state: "editing", before: "playing" });
      check("The Editor", await editorOf(scratch.app), { playMode: "editing" });
      check("The edit in play mode", edit, { temporary: true });
      const names = (await scratch.outline()).filter((name) => name.endsWith(" play"));
      check("The objects", names, ["Before play"]);
    },
  },
  {
    name: "stop-keeps-scripts",
    belief: "Leaving play mode does not reload the scripts.",
    tools: ["set_play_mode"],
    async run(scratch) {
      const end = await needEndedGame(scratch);
      check("The reloads", end.counts().loads - end.countsBefore().loads, 0);
    },
  },
  {
    name: "stop-is-quiet",
    belief: "Leaving play mode does not report an unsaved scene as newly changed.",
    tools: ["save_scene"],
    async run(scratch) {
      const end = await needEndedGame(scratch);
      check("Such reports", end.counts().dirtied - end.countsBefore().dirtied, 0);
    },
  },
  {
    name: "stop-drops-undo",
    belief: "The Undo steps of play mode end with it.",
    tools: ["revert"],
    async run(scratch) {
      const end = await needEndedGame(scratch);
      check("Those that are left", end.editsUndoSteps().filter((name) => end.undoSteps().includes(name)).length, 0);
    },
  },
  {
    name: "play-keeps-undo",
    belief: "The Undo steps from before play mode are there after it.",
    tools: ["revert"],
    async run(scratch) {
      const made = (await needGame(scratch)).newUndoSteps();
      const after = (await needEndedGame(scratch)).undoSteps();
      check("The steps that were lost", made.filter((name) => !after.includes(name)).length, 0);
    },
  },
  {
    name: "own-edit-after-play",
    belief: "After play mode, an agent's unsaved edit is not taken for a person's.",
    tools: ["save_scene"],
    async run(scratch) {
      check("The save", (await needEndedGame(scratch)).saveError() ?? "saved", "saved");
    },
  },
];

export const playProbes: Probe[] = [...whilePlaying, ...afterPlaying].map((probe) => ({
  ...probe,
  keepsPlaying: true,
}));
