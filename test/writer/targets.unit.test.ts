import { expect, test } from "vitest";
import { openExample } from "./support.ts";
import { testTargets } from "./targets.ts";

testTargets(openExample);

const properties = { active: false };
const find = (args) => ({ id: "find", tool: "find_game_objects", args });
const setAll = (fromStep) => ({ tool: "set_properties", args: { targets: { fromStep }, properties } });

test.for([
  ["set_properties", { properties }, "target is required, or targets for several."],
  ["set_properties", { target: "Player", targets: ["Ground"], properties }, "Give target or targets, not both."],
  ["move_object", { targets: ["Ground"], index: 1 }, "index is for one target."],
  ["run_plan", { steps: [{ tool: "duplicate_object" }] }, "No step has run."],
  [
    "run_plan",
    { steps: [find({ limit: 2 }), setAll("find.objects[*].id")] },
    "holds only the first 2 of a longer list",
  ],
  ["run_plan", { steps: [find({ name: "None" }), setAll("find.objects[*].id")] }, "targets: the list is empty."],
  ["run_plan", { steps: [find({}), setAll("find.source[*]")] }, "find.source is no list."],
  ["run_plan", { steps: [find({}), setAll("find.objects[*].iid")] }, "find.objects.0 has no iid."],
])("%s refuses %j", async ([tool, args, message]) => {
  expect((await openExample().call(tool, args)).error.message).toContain(message);
});
