import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../editor/suite.ts";
import { openExample } from "../writer/support.ts";
import { outlineOf } from "./support.ts";

const editCount = Number(process.env.SCENEWARD_EDITS ?? 100);
let editor;

beforeAll(async () => {
  editor = await openProject();
});
afterAll(() => editor.close());

/** New objects get random ids, files add warnings, and each side rounds in its own way. */
function comparable({ error, result }) {
  if (error) return [error.code];
  const { id, source, warnings, rotation, ...rest } = result;
  const rounded = (value) => Math.round(value * 100) / 100 + 0;
  const angles = rotation?.map((angle) => Math.round(angle * 10) % 3600);
  return JSON.parse(JSON.stringify({ ...rest, angles }, (_, one) => (typeof one === "number" ? rounded(one) : one)));
}

test("random structural edits give the same answers, hierarchy and values on both back ends", async () => {
  const files = openExample();
  const numbers = fc.sample(fc.noBias(fc.nat()), {
    seed: Number(process.env.SCENEWARD_SEED ?? 3),
    numRuns: 20 * editCount,
  });
  const pick = (items) => items[numbers.pop() % items.length];
  const vector = () => [0, 0, 0].map(() => pick([-2, 0, 0.5, 3]));
  const paths = async () => (await files.result("find_game_objects", { scene: "Main", limit: 200 })).objects;
  const made = new Set();
  for (let count = 0; count < editCount; count++) {
    const all = await paths();
    const object = () => `/${pick(all).path}`;
    const name = `Made ${count}`;
    const pose = () => ({
      position: vector(),
      rotation: [0, pick([0, 30, 90]), 0],
      scale: Array(3).fill(pick([1, 2])),
    });
    const [tool, args] = pick([
      () => ["create_game_object", { name, parent: pick([undefined, object()]), ...pose() }],
      () => ["create_game_object", { name, parent: object(), primitive: pick(["Cube", "Sphere", "Quad"]) }],
      () => ["create_game_object", { name, parent: pick([undefined, object()]), prefab: pick(["Coin", "Chest"]) }],
      () => ["add_component", { target: object(), type: pick(["BoxCollider", "Pickup"]) }],
      () => ["add_component", { target: object(), type: "SphereCollider", properties: { radius: 2 } }],
      () => ["move_object", { target: object(), parent: pick(["/", object()]), keepLocal: pick([true, false]) }],
      () => ["move_object", { target: object(), index: pick([0, 1, 9]) }],
      () => ["duplicate_object", { target: object(), name }],
      () => ["delete_objects", { targets: [object() + pick(["", "::BoxCollider", "::MeshRenderer"])] }],
      () => ["create_prefab", { target: object(), path: `Assets/${name}.prefab` }],
    ])();
    const answer = await files.call(tool, args);
    if (answer.error?.code === "UNSUPPORTED") continue;
    const story = `${count}: ${tool} ${JSON.stringify(args)}`;
    expect(comparable(answer), `${story} ${answer.text}`).toEqual(comparable(await editor.call(tool, args)));
    expect(await outlineOf(files, "Main"), story).toEqual(await outlineOf(editor, "Main"));
    if (!answer.error) made.add(tool);
  }
  expect(made.size).toBe(6);
  for (const { path } of await paths()) {
    const edit = { target: `/${path}`, index: 0 };
    const answers = [await files.call("move_object", edit), await editor.call("move_object", edit)];
    expect(comparable(answers[0]), path).toEqual(comparable(answers[1]));
  }
});
