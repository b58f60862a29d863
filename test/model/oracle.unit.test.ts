import { expect, test } from "vitest";
import { keepsake, mark, scenePath, theirLayer } from "./fixture.ts";
import { judgeAmongOthers } from "./history-oracle.ts";
import { judgeChanged, judgeReverted } from "./oracle.ts";

function state(files = {}, door = {}, { modes = {}, ...memory } = {}) {
  const object = (name) => ({
    name,
    scene: scenePath,
    parent: "",
    layer: "0",
    x: "0",
    instance: false,
    components: [],
  });
  const flags = { dirty: false, hasMade: false, playing: false, theirs: "0" };
  const objects = [object(keepsake), { ...object("Door"), ...door }];
  return {
    files: new Map(Object.entries({ [scenePath]: "scene", "Assets/A.txt": "a", ...files })),
    modes: new Map(Object.entries(modes)),
    saved: [object(keepsake), object("Door")],
    memory: { open: [scenePath], active: scenePath, ...flags, objects, ...memory },
  };
}

const edit = { named: /^Set Door layer/, facts: ["Door layer"] };
const plan = { units: [{ steps: [{ edit }] }], end: state({ "Assets/A.txt": "b" }, { layer: "1" }) };

test.each([
  ["nothing", state(), [], {}, []],
  ["a file that is left", state({ "Assets/A.txt": "b" }), [], {}, ["not named: file Assets/A.txt"]],
  ["a stray .meta", state({ "Assets/B.meta": "" }), [], {}, ["not named: file Assets/B.meta"]],
  ["an edit that is left", state({}, { layer: "1" }), [], {}, ["not named: memory Door layer"]],
  [
    "nothing in an exact list",
    state({ "Assets/A.txt": "b" }, { layer: "1" }),
    ["Assets/A.txt", "Set Door layer"],
    {},
    [],
  ],
  ["a needless name", state(), ["Assets/A.txt"], {}, ["named, but no difference: Assets/A.txt (why)"]],
  ["a shrug", state(), ["edit_objects"], {}, ["named, but no difference: edit_objects (why)"]],
  [
    "nothing in a person's edits",
    state({ "Assets/A.txt": `a${mark}` }, { layer: theirLayer }),
    [],
    { disk: true, layered: "Door" },
    [],
  ],
  ["other permissions", state({}, {}, { modes: { "Assets/A.txt": 0o755 } }), [], {}, ["not named: file Assets/A.txt"]],
  ["a game that runs on", state({}, {}, { playing: true }), [], {}, ["not named: memory playing"]],
  ["a scene that stays open", state({}, {}, { open: [scenePath, "B"] }), [], {}, ["not named: memory open scenes"]],
  ["a lost edit of an asset", state(), [], { asset: true }, ["the person's unsaved edit of the asset is lost"]],
  ["a lost edit on disk", state(), [], { disk: true }, ["the person's edit on disk is lost"]],
  ["a lost edit in memory", state(), [], { layered: "Door" }, ["the person's edit in the Editor is lost"]],
])("after a revert the oracle finds %s", (_name, now, named, person, broken) => {
  const report = { complete: named.length === 0, notReverted: named.map((what) => ({ what, why: "why" })) };
  expect(judgeReverted({ start: state(), now, plan, person, report })).toEqual(broken);
});

test("after a success the oracle finds a step that left no trace", () => {
  const judge = (now) => judgeChanged({ start: state(), now, plan, person: {} });
  expect(judge(plan.end)).toEqual([]);
  expect(judge(state())).toEqual([
    "succeeded, but Assets/A.txt is not as planned",
    "succeeded, but Door layer is not as planned",
  ]);
});

test.each([
  ["nothing in a plain revert", "ours", "old", [], []],
  ["nothing when a later version is listed", "theirs", "theirs", ["Assets/A.txt"], []],
  ["a later version that is overwritten", "theirs", "old", [], ["somebody else's Assets/A.txt is lost"]],
  ["a later version that is passed over", "theirs", "theirs", [], ["not named: Assets/A.txt"]],
  ["a refusal with no cause", "ours", "ours", ["Assets/A.txt"], ["left something for no reason"]],
])("among other operations the oracle finds %s", (_name, found, left, named, broken) => {
  const holding = (content) => new Map([["Assets/A.txt", content]]);
  const paths = ["Assets/A.txt"];
  const operation = { before: holding("old"), after: holding("ours"), pending: new Set(paths), paths, edits: [] };
  const report = { complete: named.length === 0, notReverted: named.map((what) => ({ what, why: "why" })) };
  expect(judgeAmongOthers(operation, holding(found), holding(left), report)).toEqual(broken);
});
