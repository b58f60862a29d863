import { createHash } from "node:crypto";

export function dice(seed) {
  let rolls = 0;
  const below = (bound) => createHash("sha256").update(`${seed} ${rolls++}`).digest().readUInt32BE() % bound;
  return { below, pick: (items) => items[below(Math.max(1, items.length))] };
}

const weighted = (weights) => Object.entries(weights).flatMap(([kind, weight]) => Array(weight).fill(kind));

const sceneEdits = weighted({ create: 4, add: 2, set: 2, move: 2, delete: 1, moveToScene: 1 });
const onFiles = { write: 2, overwrite: 2, refill: 2, createFolder: 1, moveFile: 3, changeCase: 1, deleteFile: 3 };
const onAssets = { writeAsset: 2, setAsset: 1, createPrefab: 2, script: 1 };
const onScenes = { openScene: 3, newScene: 1, closeScene: 2 };

/** The kinds of unit that plans are drawn from. Each is a method of SceneModel, or "edits". */
export const kinds = {
  withEditor: weighted({ ...onFiles, ...onAssets, ...onScenes, edits: 13, save: 5, play: 2 }),
  withoutEditor: weighted({ ...onFiles, ...onAssets, ...onScenes, edits: 8, save: 1 }),
  onDisk: weighted({ ...onFiles, ...onAssets, edits: 4 }),
};

/**
 * Draws at least `length` units, and moves the model on. Units are the runs of steps with no checkpoint inside: a group
 * of scene edits, or one other step.
 */
export function drawPlan(model, from, length) {
  const { dice } = model;
  const units = [];
  const pathsBefore = model.paths.length;
  model.forgetIds();
  while (units.length < length && !model.memory.playing) {
    const kind = dice.pick(from);
    if (kind !== "edits") units.push(...[model[kind]() ?? []].flat().map((step) => ({ kind, steps: [step] })));
    else if (units.at(-1)?.kind !== kind) {
      const steps = Array.from({ length: 1 + dice.below(4) }, () => model[dice.pick(sceneEdits)]()).filter(Boolean);
      if (steps.length > 0) units.push({ kind, steps });
    }
  }
  const paths = [...new Set(model.paths.slice(pathsBefore))].filter((path) => !path.endsWith(".meta"));
  return { units, end: model.state(), paths, written: new Set(model.written) };
}

export function argumentsOf(steps) {
  return { steps: steps.map(({ edit: _, ...step }) => step) };
}

/** A step as a case's story shows it. */
export function lineOf({ tool, args = {} }) {
  return `${tool} ${JSON.stringify({ ...args, content: undefined })}`;
}
