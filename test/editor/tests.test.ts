import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { sampleTests } from "../tests/fixtures.ts";
import { openProject } from "./suite.ts";

const { root, result, call, close } = await openProject(sampleTests(), { allow: ["run_tests"] });
afterAll(close);

const openScenes = async () => (await result("ping")).editor.scenes.map(({ path, dirty }) => ({ path, dirty }));
const main = [{ path: "Assets/Scenes/Main.unity", dirty: false }];

test("a mixed suite's counts add up and match the XML, and each failure has its place", async () => {
  const run = await result("run_tests", { xml: true });
  const counts = { total: 8, passed: 4, failed: 2, skipped: 1, inconclusive: 1 };
  expect(run).toMatchObject({ success: false, outcome: "failed", ...counts });
  const file = "Assets/Tests/EditMode/Sums.cs";
  expect(run.failures).toMatchObject([
    { name: "Game.Mixed.Fails", message: expect.stringMatching(/二 and 二.*Expected: 5/s), file, line: 16 },
    { name: "Game.Mixed.Throws", message: expect.stringContaining("boom"), file, line: 17 },
  ]);
  const xml = readFileSync(join(root, run.xml), "utf8");
  const [head] = /<test-run .*?>/s.exec(xml);
  for (const [name, count] of Object.entries(counts)) expect(head).toContain(` ${name}="${count}"`);
  expect(xml.match(/<test-case /g)).toHaveLength(8);
  expect(await openScenes()).toEqual(main);
});

test.each([
  [{ names: ["Game.Sums.Waits", "Game.Sums.IsPositive(2)"] }, 2],
  [{ regex: "Posi.ive", assemblies: ["editmodetests"] }, 2],
  [{ categories: ["Fast"] }, 1],
  [{ names: ["Game.Sums"], categories: ["!Fast"] }, 3],
])("the filter %j runs %i", async (filter, total) => {
  expect(await result("run_tests", filter)).toMatchObject({ success: true, total, passed: total });
});

test("a filter that matches nothing is no pass, and says what was likely meant", async () => {
  const mistyped = await result("run_tests", { names: ["Add"] });
  expect(mistyped).toMatchObject({ success: false, outcome: "no_tests", total: 0 });
  expect(mistyped.hints.near[0]).toBe("Game.Sums.Adds");
  expect((await result("run_tests", { names: ["Frames"] })).hints.inOtherMode).toBe(1);
  expect((await call("run_tests", { regex: "(" })).error.code).toBe("INVALID_ARGUMENT");
});

test("PlayMode tests run across the reload, and what we left unsaved is saved first", async () => {
  await result("create_game_object", { name: "Before the tests" });
  expect(await result("run_tests", { mode: "PlayMode" })).toMatchObject({ success: true, total: 1 });
  expect((await result("ping")).editor.playMode).toBe("editing");
  expect(await openScenes()).toEqual(main);
  expect(readFileSync(join(root, main[0].path), "utf8")).toContain("Before the tests");
});
