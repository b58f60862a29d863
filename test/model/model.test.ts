import { expect, test } from "vitest";
import { keepsake, mark, scenePath, theirLayer } from "./fixture.ts";
import { runCases } from "./model-run.ts";
import { faults, places } from "./one-case.ts";
import { judgeChanged, judgeReverted } from "./oracle.ts";

test("random plans end wholly changed, wholly restored or exactly listed, whatever strikes and wherever", async () => {
  const { failures, struck } = await runCases(
    1,
    Array.from({ length: 25 }, (_, number) => number),
  );
  expect(failures.join("\n\n")).toBe("");
  const wanted = faults.flatMap((fault) => places.map((place) => `${fault} ${place}`));
  expect(Object.keys(struck)).toEqual(expect.arrayContaining(wanted));
}, 300_000);

function state(files = {}, door = {}) {
  const object = (name) => ({ name, parent: "", layer: "0", x: "0", instance: false, components: [] });
  return {
    files: new Map(Object.entries({ [scenePath]: "scene", "Assets/A.txt": "a", ...files })),
    scene: {
      open: scenePath,
      dirty: false,
      hasMade: false,
      objects: [object(keepsake), { ...object("Door"), ...door }],
    },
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
