import { appendFileSync, chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { toggleLink } from "../link/support/project.ts";
import { keepsake, mark, scenePath, theirObject } from "./fixture.ts";
import { readDisk } from "./state.ts";

/*
 * What can strike a case. Each fault notes in `one.person` what a person has done. One that is in the way only for a
 * while sets `one.obstacle`, whose `lift` ends it. A fault that finds nothing to strike returns false.
 */
export const strikes = {
  failure: fail,
  reload: async ({ world }, held) => {
    await world.editor.send("reload 0");
    held?.cut();
  },
  "killed server": ({ world }) => world.killServer(),
  "killed Editor": killEditor,
  "edit on disk": editOnDisk,
  "edit in memory": editInMemory,
  "play mode": pressPlay,
  "busy Editor": makeBusy,
  "unreachable Editor": makeUnreachable,
  "kill in a write": ({ world }) => world.killServer(),
  "disk error": async (one) => {
    one.obstacle = { lift: async () => {} };
    return one.dice.pick(["EIO", "ENOSPC"]);
  },
};

/** These strike at a call that changes the disk, also beside an Editor. */
export const diskFaults = ["kill in a write", "disk error"];
export const faultsWithEditor = Object.keys(strikes);
export const faultsWithoutEditor = ["failure", "killed server", "edit on disk", ...diskFaults];

async function fail(one) {
  if (one.place === "inside the revert") return lockFile(one);
  if (one.place === "inside a step") await one.world.ask("cancel_operation", one.operation);
  return true;
}

/** A person's unsaved work ends with it, and that is nobody's promise. */
async function killEditor(one, held) {
  await one.world.killEditor();
  held?.cut();
  Object.assign(one, { person: {}, replaced: true });
}

/** As Perforce does. */
function lockFile(one) {
  const { root, start } = one.world;
  const changed = [...readDisk(root).files].filter(([path, content]) => start.files.get(path) !== content);
  const isFile = (file) => statSync(file).isFile() && !file.endsWith(".meta");
  const file = one.dice.pick(changed.map(([path]) => join(root, path)).filter(isFile));
  if (!file) return false;
  one.story.push(`${file} is made read-only`);
  chmodSync(file, statSync(file).mode & ~0o222);
  one.obstacle = {
    async lift() {
      for (const path of readDisk(root).files.keys())
        chmodSync(join(root, path), statSync(join(root, path)).mode | 0o200);
    },
  };
  return true;
}

function editOnDisk(one, held) {
  const { root } = one.world;
  const isFolder = (file) => statSync(file, { throwIfNoEntry: false })?.isDirectory();
  const canTake = (path) =>
    existsSync(join(root, path)) || (path.endsWith(".txt") && isFolder(dirname(join(root, path))));
  const markIn = (file) => (file.endsWith(".unity") ? new RegExp(`m_Name: ${keepsake}\\w*`) : /m_Name: \w+/);
  const isUnitys = (file) => /\.(unity|prefab|asset)$/.test(file);
  const hasPlace = (file) => !isUnitys(file) || markIn(file).test(readFileSync(file, "utf8"));
  // No file system can replace a file only if it is unchanged, so the instant between that check and the call is spared.
  const isInFlight = (file) => held?.files?.includes(file);
  const files = [...one.plan.paths, scenePath].filter(canTake).map((path) => join(root, path));
  const file = one.dice.pick(files.filter((each) => hasPlace(each) && !isInFlight(each)));
  if (!file) return false;
  one.story.push(`a person writes to ${file.slice(root.length + 1)}`);
  one.person.disk = true;
  if (isUnitys(file)) writeFileSync(file, readFileSync(file, "utf8").replace(markIn(file), `$&${mark}`));
  else appendFileSync(isFolder(file) ? join(file, "Theirs.txt") : file, mark);
  return true;
}

async function editInMemory(one) {
  const { world, dice, person } = one;
  const { objects, open, playing } = await world.memory();
  const names = objects.map(({ name }) => name);
  const edits = one.plan.units.flatMap(({ steps }) => steps).flatMap(({ edit }) => edit?.facts ?? []);
  const touched = names.filter((name) => edits.some((fact) => fact.split(" ")[0] === name));
  const target = dice.pick([...touched, dice.pick(names)]);
  if (!target) return false;
  const how = dice.pick(["create", "layer"]);
  await world.editInEditor(how, target);
  one.story.push(`a person edits ${target} (${how})${playing ? " in play mode" : ""}`);
  // Unity drops it when the game stops, so it is nobody's to keep.
  if (playing) return true;
  if (how === "create") person.created = theirObject;
  else person.layered = target;
  if (dice.below(3) === 0) {
    await world.editor.send("save");
    person.saved = open;
    one.story.push("and saves");
  }
  return true;
}

async function pressPlay(one) {
  const { editor } = one.world;
  if ((await one.world.memory()).playing) return false;
  await editor.send("play");
  one.person.played = true;
  one.obstacle = { blind: true, lift: () => editor.send("stop") };
  return true;
}

async function editAsset({ world, person, story }) {
  if ((await world.memory()).theirs === "") return;
  await world.editor.send("menu Model/Tune");
  person.asset = true;
  story.push("a person has an unsaved edit of the asset");
}

async function makeBusy(one, held) {
  await editAsset(one);
  const line = one.dice.pick([
    "compiling 300",
    "compiling 300",
    "import 300",
    "import 300",
    "reload 200",
    "block 2500",
  ]);
  one.story.push(line);
  const { done } = await one.world.editor.begin(line);
  if (line.startsWith("reload")) held?.cut();
  one.obstacle = { blind: line.startsWith("block"), lift: () => done };
}

async function makeUnreachable(one, held) {
  const { world } = one;
  await editAsset(one);
  await world.editor.send(toggleLink);
  held?.cut();
  one.obstacle = {
    blind: true,
    async lift() {
      await world.editor.send(toggleLink);
      await world.untilState((state) => state === "ready");
    },
  };
}
