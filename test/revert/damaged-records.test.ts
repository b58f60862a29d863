import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readEditorEffects, readSavedChanges } from "../../src/project/snapshots/editor-effects.ts";
import { recorded, unpackProject, unpackStore } from "../released/recorded.ts";
import { startRest } from "../support/entrances.ts";
import { projectBytes } from "../support/project-bytes.ts";

const { editor, killed } = recorded("stores");
const state = (root) => join(root, "UserSettings/Sceneward");
const record = (root, name) => join(state(root), "effects", name);

async function serve(root) {
  const server = await startRest(root);
  onTestFinished(() => server.close());
  return server;
}

test("the records that the first release wrote are read whole", () => {
  const folder = state(unpackProject("store-editor"));
  expect(readEditorEffects(folder, `${editor.plan}.21.0.0`)).toMatchObject([
    { kind: "file", path: "Assets/Prefabs/Ground.prefab", before: null, after: expect.stringMatching(/^6f933f1e/) },
    { kind: "file", path: "Assets/Prefabs/Ground.prefab.meta", before: null, after: "any" },
  ]);
  const edits = [16, 21, 31].map((step) => `${editor.plan}.${step}.0.0`);
  expect(readEditorEffects(folder, `${editor.plan}.36.0.0`)).toMatchObject([
    { kind: "file", path: "Assets/Scenes/Main.unity", unsaved: { person: false, changes: edits } },
  ]);
  expect([...readSavedChanges(folder, editor.plan)]).toEqual(edits.map((id) => `${id} Assets/Scenes/Main.unity`));
});

test.each([
  ["a last line that was cut short", '{"kind":"file","path":"Assets/Prefabs/Co'],
  ["an effect of an unknown kind", '{"kind":"teleport"}\n'],
  ["an effect that lacks a field", '{"kind":"file","path":"Assets/A.mat"}\n'],
])("a revert takes back the rest, and names %s", async (_, damage) => {
  const root = unpackStore("store-killed");
  const name = `${killed.plan}.5.0.0.jsonl`;
  appendFileSync(record(root, name), damage);
  const { call } = await serve(root);
  await call("cancel_operation", { operation: killed.plan });
  expect(projectBytes(root)).toEqual(projectBytes(unpackProject("project")));
  const { result } = await call("revert", { operation: killed.plan });
  expect(result.complete).toBe(false);
  expect(result.notReverted).toContainEqual({
    what: "a change that the Editor may have made",
    why: `its record, line 5 of effects/${name}, can't be read`,
  });
});

test.each([
  ["its last line cut short", (text) => text.slice(0, -5)],
  ["a cut line joined to the next", (text) => text.replace("n.unity\n", "")],
])("a revert is not complete when the record of saved edits has %s", async (_, damage) => {
  const root = unpackStore("store-editor");
  const file = record(root, `${editor.plan}.saved`);
  writeFileSync(file, damage(readFileSync(file, "utf8")));
  const { result } = await (await serve(root)).call("revert", { operation: editor.plan });
  expect(result.complete).toBe(false);
  expect(JSON.stringify(result.notReverted)).toContain(`effects/${editor.plan}.saved, can't be read`);
});
