import { keepsake, mark, scenePath, theirLayer, theirObject } from "./fixture.ts";
import { rewritten, scriptPath } from "./plans.ts";
import { isWithin } from "./state.ts";

/*
 * A state is {files, scene}, read with none of Sceneward's code. Each function returns the promises that were broken.
 * `person` is what a person did meanwhile: {disk: true} or {created | layered: NAME, saved}.
 */

function differing(one, other) {
  return [...new Set([...one.keys(), ...other.keys()])].filter((key) => one.get(key) !== other.get(key));
}

/** "NAME" for an object's being there, and "NAME FACT" for all else about it. */
function factsOf(objects) {
  const facts = new Map();
  const add = (key, value) => facts.set(key, [facts.get(key), value].filter((one) => one !== undefined).join("+"));
  for (const { name: shown, components, locked: _, ...rest } of objects) {
    const name = shown.replace(mark, "");
    add(name, "there");
    for (const type of components) add(`${name} ${type}`, "there");
    for (const [fact, value] of Object.entries(rest)) add(`${name} ${fact}`, value);
  }
  return facts;
}

function objectDifferences(before, now) {
  const stayed = (list, other) =>
    list.filter(({ name, parent }) => other.some((one) => one.name === name && one.parent === parent));
  const order = (list, other) =>
    stayed(list, other)
      .toSorted((a, b) => a.parent.localeCompare(b.parent))
      .map(({ name }) => name)
      .join();
  return [...differing(factsOf(before), factsOf(now)), ...(order(before, now) === order(now, before) ? [] : ["order"])];
}

const isTheirs = (fact, objects) =>
  fact.split(" ")[0] === theirObject || (fact.endsWith(" layer") && factsOf(objects).get(fact) === theirLayer);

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

/** For a plan that says it succeeded: the project is what the model makes of it. */
export function judgeChanged({ start, now, plan: { end }, person }) {
  const files = withoutMarks(now.files, end.files);
  const wrongFiles = differing(end.files, files).filter((path) => {
    if (path === scenePath && person.saved) return false;
    if (end.files.get(path) === rewritten)
      return !files.has(path) || (path !== scenePath && files.get(path) === start.files.get(path));
    const isUnitysMeta = path.endsWith(".meta") && !end.files.has(path) && files.has(path.slice(0, -".meta".length));
    return !isUnitysMeta;
  });
  const wrongFacts = differing(factsOf(end.scene.objects), factsOf(now.scene.objects)).filter(
    (fact) => !isTheirs(fact, now.scene.objects),
  );
  const unsaved = (end.saved ?? []).filter(
    ({ name, locked }) => !locked && !files.get(scenePath).includes(`: ${name}\n`),
  );
  const touched = person.created !== undefined || person.layered !== undefined;
  return [
    ...[...wrongFiles, ...wrongFacts].map((what) => `succeeded, but ${what} is not as planned`),
    ...(person.saved ? [] : unsaved).map(({ name }) => `succeeded, but ${name} is not in the saved scene`),
    ...(now.scene.hasMade === end.scene.hasMade ? [] : ["succeeded, but the script is not loaded"]),
    ...(touched || end.scene.dirty || !now.scene.dirty ? [] : ["succeeded, but the scene is not saved"]),
  ];
}

/** The differences that one entry of `notReverted` stands for, as a test of "file PATH", "memory FACT" or "saved FACT". */
function meaningOf({ what }, { plan, now }) {
  const paths =
    /^the move of (.+) to (.+)$/.exec(what)?.slice(1) ?? (/^(Assets|ProjectSettings)\//.test(what) && [what]);
  if (paths) {
    const isMove = paths.length === 2;
    return (kind, key) =>
      kind === "file"
        ? paths.some((path) => (isMove ? isWithin(key, path) : key === path || key === `${path}.meta`))
        : (what === scenePath && (kind === "saved" || key === "dirty" || !now.scene.dirty)) ||
          (what === scriptPath && key === "script");
  }
  const facts = plan.units
    .flatMap(({ steps }) => steps)
    .flatMap(({ edit }) => (edit?.named.test(what) ? edit.facts : []));
  return (kind, key) =>
    kind !== "file" &&
    facts.length > 0 &&
    (key === "dirty" || facts.includes(key) || facts.includes(key.split(" ")[0]));
}

/**
 * For a revert: each difference from the start is the person's or is named, and each name is a difference.
 * `now.saved` holds the objects of the scene's file, where its bytes have changed.
 */
export function judgeReverted(facts) {
  const { start, now, report, person } = facts;
  const inScene = (kind, objects) =>
    objectDifferences(start.scene.objects, objects).map((key) => ({ kind, key, theirs: isTheirs(key, objects) }));
  const ours = new Set(differing(start.files, withoutMarks(now.files, start.files)));
  const edited = person.created !== undefined || person.layered !== undefined;
  const differences = [
    // A scene that the person saved has bytes of its own, so it is compared by what it holds.
    ...differing(start.files, now.files).map((key) => ({
      kind: "file",
      key,
      theirs: !ours.has(key) || (key === scenePath && person.saved === true),
    })),
    ...inScene("memory", now.scene.objects),
    ...(now.saved && person.saved ? inScene("saved", now.saved) : []),
    ...(now.scene.hasMade ? [{ kind: "memory", key: "script" }] : []),
    ...(now.scene.dirty ? [{ kind: "memory", key: "dirty", theirs: edited }] : []),
    ...(now.scene.open === start.scene.open ? [] : [{ kind: "memory", key: "open scenes" }]),
  ];
  const entries = report.notReverted.map((entry) => ({ ...entry, means: meaningOf(entry, facts) }));
  const unnamed = differences.filter(
    ({ kind, key, theirs }) => !theirs && !entries.some(({ means }) => means(kind, key)),
  );
  const unreal = entries.filter(
    ({ means }) => !differences.some(({ kind, key }) => key !== "dirty" && means(kind, key)),
  );
  return [
    ...unnamed.map(({ kind, key }) => `not named: ${kind} ${key}`),
    ...unreal.map(({ what, why }) => `named, but no difference: ${what} (${why})`),
    ...(report.complete === (entries.length === 0) ? [] : ["complete contradicts the list"]),
    ...lostEdits(facts),
  ];
}

function lostEdits({ now, person }) {
  const inMemory = factsOf(now.scene.objects);
  const holds = (facts) =>
    (person.created === undefined || facts.has(theirObject)) &&
    (person.layered === undefined || facts.get(`${person.layered} layer`) === theirLayer);
  const onDisk = [...now.files.values()].some((content) => content.includes(mark));
  return [
    ...(person.disk && !onDisk ? ["the person's edit on disk is lost"] : []),
    ...(holds(inMemory) ? [] : ["the person's edit in the Editor is lost"]),
    ...(person.saved && !holds(factsOf(now.saved ?? [])) ? ["the person's saved edit is lost"] : []),
    ...(inMemory.has(keepsake) ? [] : [`${keepsake} is lost`]),
  ];
}
