/* Edits of several targets, which must fare alike on both back ends. `open` gives the example project. */
import { expect, test } from "vitest";
import { projectBytes } from "../support/project-bytes.ts";

const [coin, chest, menu] = ["Assets/Prefabs/Coin.prefab", "Assets/Prefabs/Chest.prefab", "Assets/Scenes/Menu.unity"];
const tagManager = "ProjectSettings/TagManager.asset";

export function testTargets(open) {
  /** `undo` reverts an answer's operation, and holds the files and the open scene to what they were. */
  async function project() {
    const game = open();
    const state = async () => [
      projectBytes(game.root),
      (await game.result("find_game_objects", { scene: "Main", limit: 200 })).objects,
      (await game.result("get_hierarchy", { scene: "Main", maxDepth: 9 })).nodes,
    ];
    const before = await state();
    const expectUnchanged = async () => expect(await state()).toEqual(before);
    async function undo({ operation, text }) {
      expect(await game.result("revert", { operation }), text).toMatchObject({ complete: true });
      await expectUnchanged();
    }
    const count = async (filter) => (await game.result("find_game_objects", { scene: "Main", ...filter })).totalMatches;
    return { ...game, undo, expectUnchanged, count };
  }

  test("a plan gives a step's whole list to targets, in open and closed scenes and in prefabs", async () => {
    const game = await project();
    const all = (path) => ({ fromStep: path });
    const answer = await game.call("run_plan", {
      steps: [
        {
          id: "find",
          tool: "find_game_objects",
          args: { everywhere: true, name: "^(Ground|Lid|Coin|Play.*)$", match: "regex" },
        },
        { id: "add", tool: "add_component", args: { targets: all("find.objects[*].id"), type: "Pickup" } },
        { tool: "set_properties", args: { targets: all("add.results[*].id"), properties: { points: 77 } } },
      ],
    });
    expect(answer.error, answer.text).toBeUndefined();
    const [found, added, set] = answer.result.steps.map(({ result }) => result);
    expect(new Set(found.objects.map(({ scene }) => scene)).size).toBeGreaterThanOrEqual(3);
    expect(added.results.map(({ owner }) => owner)).toEqual(found.objects.map(({ path }) => path));
    expect(set.results.map(({ values }) => values)).toEqual(found.objects.map(() => ({ points: 77 })));
    await game.undo(answer);
  });

  test("one bad target changes none, also in a plan that keeps its changes, and a dry run says so", async () => {
    const game = await project();
    const { id: closed } = (await game.result("find_game_objects", { scene: menu })).objects[0];
    const args = { targets: ["First Coin", coin, closed], properties: { points: 9 } };
    const message = `No target was changed. For ${closed}: `;
    const steps = [{ tool: "set_properties", args }];
    expect((await game.call("set_properties", { ...args, dryRun: true })).text).toContain(message);
    expect((await game.call("run_plan", { steps, onFailure: "keep" })).text).toContain(message);
    await game.expectUnchanged();
  });

  test("objects are moved, copied and reverted together, with one short answer", async () => {
    const game = await project();
    const targets = ["First Coin", "Big Coin"];
    const dryRun = await game.call("set_properties", { targets, properties: { points: 31 }, dryRun: true });
    expect(dryRun.result.steps[0].changes.filter((line) => line.includes("→ 31"))).toHaveLength(2);
    const answer = await game.call("run_plan", {
      steps: [
        { tool: "set_properties", args: { targets, properties: { points: 31 } } },
        { tool: "revert_overrides", args: { targets, property: "points" } },
        { id: "copy", tool: "duplicate_object", args: { targets, name: "Copy" } },
        { tool: "move_object", args: { targets: { fromStep: "copy.results[*].id" }, parent: "Ground" } },
      ],
    });
    expect(answer.text).toMatch(
      /Set 2 objects in \S+Main.unity.*Reverted 2 overrides.*Copied 2 objects.*Moved 2 objects/s,
    );
    expect(await game.count({ name: "Ground/Copy", match: "path" })).toBe(2);
    await game.undo(answer);
  });

  test("delete_objects takes targets in several files", async () => {
    const game = await project();
    const { objects } = await game.result("find_game_objects", { scene: chest, name: "Lid" });
    const answer = await game.call("delete_objects", { targets: [`${coin}::Pickup`, objects[0].id] });
    expect(answer.text).toMatch(/^Deleted 2 in 2 files. All is saved./);
    expect(await game.count({ name: "Lid" })).toBe(0);
    await game.undo(answer);
  });

  test("replacing a tag or a layer that is in use warns, and adding one doesn't", async () => {
    const game = await project();
    const replace = { target: tagManager, properties: { "tags[0]": "Loot" } };
    const warning = /Warning: The tag "Pickup" is gone, but it is in use in .*Coin.prefab/;
    expect((await game.call("set_properties", { ...replace, dryRun: true })).text).toMatch(warning);
    const set = (target, properties) => ({ tool: "set_properties", args: { target, properties } });
    const answer = await game.call("run_plan", {
      steps: [
        set(tagManager, { "tags[+]": "Spare", "layers[20]": "Loot", "layers[21]": "Unused" }),
        set(chest, { layer: 20 }),
        set(tagManager, { "tags[0]": "Loot", "layers[20]": "", "layers[21]": "" }),
      ],
    });
    expect(
      answer.result.steps.map(({ result }) => result.warnings),
      answer.text,
    ).toEqual([
      undefined,
      undefined,
      [
        expect.stringContaining('The tag "Pickup" is gone'),
        expect.stringContaining('Layer 20, "Loot", has no name now, but it is in use in Chest.prefab.'),
      ],
    ]);
    await game.undo(answer);
  });

  test("a renamed asset gets its new name, which is the only one that set_properties takes", async () => {
    const game = await project();
    const target = "Assets/Materials/Brass.mat";
    const answer = await game.call("move_asset", { from: "Gold.mat", to: target });
    expect((await game.result("set_properties", { target, properties: { name: "Brass" } })).values).toEqual({
      name: "Brass",
    });
    expect((await game.call("set_properties", { target, properties: { name: "Gold" } })).text).toContain(
      "move_asset renames both",
    );
    await game.undo(answer);
  });
}
