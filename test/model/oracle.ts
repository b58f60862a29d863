import { rewritten } from "./file-model.ts";
import { keepsake, mark, theirLayer, theirObject, theirValue } from "./fixture.ts";
import { scriptPath } from "./scene-model.ts";
import { differing, isWithin } from "./state.ts";

/*
 * A state is what a world's `look` gives, read with none of Sceneward's code. Each function returns the promises that
 * were broken. `person` is what a person did meanwhile: {disk: true}, {asset: true}, or {created | layered: NAME} with
 * the `scene` that they edited, and the scenes that they `saved`.
 */

/** "NAME" for an object's being there, and "NAME FACT" for all else about it. */
export function factsOf(objects = []) {
  const facts = new Map();
  const add = (key, value) => facts.set(key, [facts.get(key), value].filter((one) => one !== undefined).join("+"));
  for (const { name: shown, components, locked: _, ...rest } of objects) {
    const name = shown.replace(mark, "");
    add(name, "there");
    for (const type of components) add(`${name} ${type}`, "there");
    for (const [fact, value] of Object.entries(rest)) add(`${name} ${fact}`, String(value).replace(mark, ""));
  }
  return facts;
}

function objectDifferences(before, now) {
  const place = ({ scene, parent }) => `${scene} ${parent}`;
  const stayed = (list, other) =>
    list.filter((own) => other.some((one) => one.name === own.name && place(one) === place(own)));
  const order = (list, other) =>
    stayed(list, other)
      .toSorted((a, b) => place(a).localeCompare(place(b)))
      .map(({ name }) => name)
      .join();
  return [...differing(factsOf(before), factsOf(now)), ...(order(before, now) === order(now, before) ? [] : ["order"])];
}

const isTheirs = (fact, objects) =>
  fact.split(" ")[0] === theirObject || (fact.endsWith(" layer") && factsOf(objects).get(fact) === theirLayer);
const inScenes = (objects, scenes) => objects.filter(({ scene }) => scenes.includes(scene));
const setupOf = ({ open, active }) => `${open.toSorted()} ${active}`;
const hasEdited = (person) => person.created !== undefined || person.layered !== undefined;

/** The files as they would be had the person not written: a file that holds only their mark is theirs, with its .meta. */
function withoutMarks(files, expected) {
  const rest = new Map([...files].map(([path, content]) => [path, content.replace(mark, "")]));
  for (const [path, content] of files) {
    if (content !== mark) continue;
    rest.delete(path);
    if (!expected.has(`${path}.meta`)) rest.delete(`${path}.meta`);
  }
  return rest;
}

function otherModes(one, other) {
  return differing(one.modes, other.modes).filter((path) => one.files.has(path) && other.files.has(path));
}

/**
 * For a plan that says it succeeded: the project is what the model makes of it. If the Editor was `replaced`, edits may
 * have gone to the files of its scenes, and the scenes that it had open are open no more.
 */
export function judgeChanged({ start, now, plan: { end }, person, replaced }) {
  const files = withoutMarks(now.files, end.files);
  /** These scenes may have been saved at any moment. */
  const savedAnyTime = replaced ? [...start.memory.open, ...end.memory.open] : (person.saved ?? []);
  const wrongFiles = differing(end.files, files).filter((path) => {
    if (savedAnyTime.includes(path)) return !files.has(path);
    if (end.files.get(path) === rewritten) return !files.has(path);
    const isUnitysMeta = path.endsWith(".meta") && !end.files.has(path) && files.has(path.slice(0, -".meta".length));
    return !isUnitysMeta;
  });
  const shown = ({ memory, saved }) =>
    memory.objects ? [...memory.objects, ...saved.filter(({ scene }) => !memory.open.includes(scene))] : saved;
  const settled = ({ saved }) => saved.filter(({ scene }) => !savedAnyTime.includes(scene));
  const wrongFacts = (of) => differing(factsOf(of(end)), factsOf(of(now))).filter((fact) => !isTheirs(fact, of(now)));
  const wrong = [
    ...wrongFiles,
    ...otherModes(end, now).map((path) => `the mode of ${path}`),
    // While the game runs, no object has a link to its prefab.
    ...wrongFacts(shown).filter((fact) => !(now.memory.playing && fact.endsWith(" instance"))),
    ...(now.memory.objects ? wrongFacts(settled).map((fact) => `the saved ${fact}`) : []),
    ...(replaced || setupOf(now.memory) === setupOf(end.memory) ? [] : ["what is open"]),
    ...(replaced || person.played || now.memory.playing === end.memory.playing ? [] : ["play mode"]),
  ];
  return [
    ...wrong.map((what) => `succeeded, but ${what} is not as planned`),
    ...(now.memory.hasMade === end.memory.hasMade ? [] : ["succeeded, but the script is not loaded"]),
    ...(hasEdited(person) || end.memory.dirty || !now.memory.dirty ? [] : ["succeeded, but a scene is not saved"]),
    ...(person.asset ? lostAsset(now) : []),
  ];
}

/** The paths that an entry of `notReverted` names, and whether it means all that is inside them. */
export function pathsNamed(what) {
  const moved = /^the move of (.+) to (.+)$/.exec(what)?.slice(1);
  const paths = moved ?? (/^(Assets|ProjectSettings)\//.test(what) ? [what] : []);
  return {
    paths,
    covers: (key) => paths.some((one) => (moved ? isWithin(key, one) : [one, `${one}.meta`].includes(key))),
  };
}

/** The differences that one entry of `notReverted` stands for, as a test of one difference. */
function meaningOf({ what }, { plan, now }) {
  if (what === "which scenes are open" || what.startsWith("Chose the scene")) return ({ key }) => key === "open scenes";
  if (what === "play mode") return ({ key }) => key === "playing";
  const { paths, covers } = pathsNamed(what);
  if (paths.length > 0) {
    return ({ kind, key, scenes }) =>
      kind === "file"
        ? covers(key)
        : (scenes?.includes(what) && (kind === "saved" || key === "dirty" || !now.memory.dirty)) ||
          (what === scriptPath && key === "script");
  }
  const facts = plan.units
    .flatMap(({ steps }) => steps)
    .flatMap(({ edit }) => (edit?.named.test(what) ? edit.facts : []));
  return ({ kind, key }) =>
    kind !== "file" &&
    facts.length > 0 &&
    (key === "dirty" || facts.includes(key) || facts.includes(key.split(" ")[0]));
}

/**
 * For a revert: each difference from the start is the person's or is named, and each name is a difference. A revert
 * that was `blind`, since the Editor could not be asked, also has to name what it could not see.
 */
export function judgeReverted(facts) {
  const { start, now, report, person, blind } = facts;
  function inObjects(kind, scenes, objects) {
    const [before, after] = [inScenes(start.saved, scenes), inScenes(objects, scenes)];
    const homes = (name) => [...before, ...after].filter((one) => one.name === name).map(({ scene }) => scene);
    return objectDifferences(before, after).map((key) => ({
      kind,
      key,
      scenes: key === "order" ? scenes : homes(key.split(" ")[0]),
      theirs: isTheirs(key, after),
    }));
  }
  const ours = new Set(differing(start.files, withoutMarks(now.files, start.files)));
  const savedByPerson = (person.saved ?? []).filter((path) => start.files.has(path));
  const { memory } = now;
  const differences = [
    // A scene that the person saved has bytes of its own, so it is compared by what it holds.
    ...differing(start.files, now.files).map((key) => ({
      kind: "file",
      key,
      theirs: !ours.has(key) || savedByPerson.includes(key),
    })),
    ...otherModes(start, now).map((key) => ({ kind: "file", key })),
    ...(memory.objects ? inObjects("memory", memory.open, memory.objects) : []),
    ...inObjects("saved", savedByPerson, now.saved),
    ...(memory.hasMade ? [{ kind: "memory", key: "script" }] : []),
    ...(memory.playing ? [{ kind: "memory", key: "playing" }] : []),
    ...(memory.dirty ? [{ kind: "memory", key: "dirty", scenes: memory.open, theirs: hasEdited(person) }] : []),
    ...(setupOf(memory) === setupOf(start.memory) ? [] : [{ kind: "memory", key: "open scenes" }]),
  ];
  const entries = report.notReverted.map((entry) => ({ ...entry, means: meaningOf(entry, facts) }));
  const unnamed = differences.filter((one) => !one.theirs && !entries.some(({ means }) => means(one)));
  const unreal = entries.filter(({ means }) => !differences.some((one) => one.key !== "dirty" && means(one)));
  return [
    ...unnamed.map(({ kind, key }) => `not named: ${kind} ${key}`),
    ...(blind ? [] : unreal).map(({ what, why }) => `named, but no difference: ${what} (${why})`),
    ...(report.complete === (entries.length === 0) ? [] : ["complete contradicts the list"]),
    ...lostEdits(facts),
  ];
}

function lostAsset({ memory }) {
  return memory.theirs === theirValue ? [] : ["the person's unsaved edit of the asset is lost"];
}

function lostEdits({ now, person }) {
  const { open, objects } = now.memory;
  const shown = factsOf([...(objects ?? []), ...now.saved.filter(({ scene }) => !objects || !open.includes(scene))]);
  const holds = (facts) =>
    (person.created === undefined || facts.has(theirObject)) &&
    (person.layered === undefined || facts.get(`${person.layered} layer`) === theirLayer);
  const onDisk = [...now.files.values()].some((content) => content.includes(mark));
  return [
    ...(person.disk && !onDisk ? ["the person's edit on disk is lost"] : []),
    ...(holds(shown) ? [] : ["the person's edit in the Editor is lost"]),
    ...(person.saved && !holds(factsOf(now.saved)) ? ["the person's saved edit is lost"] : []),
    ...(person.asset ? lostAsset(now) : []),
    ...(shown.has(keepsake) ? [] : [`${keepsake} is lost`]),
  ];
}
