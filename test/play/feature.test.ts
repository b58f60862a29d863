import { afterAll, expect, test } from "vitest";
import { connectMcp } from "../support/entrances.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { startStandin } from "../support/standin.ts";
import { projectWithInput } from "./game.ts";

// As in CI, the Editor has no window and no keyboard.
const root = projectWithInput({}, { "com.unity.ugui": "1.0.0" });
const flags = ["--batch", "--tick", "10", "--quirk", "reload-on-stop", "--quirk", "no-game-start-hook"];
const editor = await startStandin(root, { flags, env: { SCENEWARD_BATCH: "1" } });
const { call, close } = await connectMcp(root);
afterAll(() => close().then(editor.quit));

const wallet = ({ awake = "", buy = "coins -= 3; swords++;" }) => `using UnityEngine;
using UnityEngine.InputSystem;

public class Wallet : MonoBehaviour
{
    public int coins, swords;

    void Awake() { ${awake} }

    void Update()
    {
        if (Keyboard.current.spaceKey.wasPressedThisFrame) coins += 5;
    }

    public void Buy() { ${buy} }
}
`;

const is = (field, equals) => ({
  expect: { query: `GameObject.Find("Till").GetComponent<Wallet>().${field}`, equals },
});

function buildFeature(script) {
  const button = {
    ui: "Button",
    name: "Buy",
    components: { Button: { onClick: [{ target: "Till", method: "Buy" }] } },
  };
  const steps = [{ press: "space" }, is("coins", 5), { click: "Buy" }, is("swords", 1), is("coins", 2)];
  return call("run_plan", {
    steps: [
      { tool: "write_file", args: { path: "Assets/Scripts/Wallet.cs", content: wallet(script) } },
      { tool: "compile" },
      { tool: "create_game_object", args: { name: "Till", components: { Wallet: {} } } },
      { tool: "create_game_object", args: button },
      { id: "play", tool: "play_test", args: { steps } },
      { tool: "save_scene" },
    ],
  });
}

const state = async () => ({ bytes: projectBytes(root), scene: (await call("get_hierarchy")).text });

test.each([
  [{ buy: "coins -= 4; swords++;" }, /Failed at step 5 of 5, frame \d+\. .*coins is 1, not 2\./],
  [
    { awake: 'throw new System.Exception("no purse");' },
    /Failed, frame 0\. An error was logged as the game started\.\n.*no purse.*Wallet\.cs:8/,
  ],
])("with the bug %j, the plan fails at its play test and leaves the project as it was", async (bug, failure) => {
  const before = await state();
  const { text, isError } = await buildFeature(bug);
  expect([isError, text]).toEqual([true, expect.stringContaining("Step play (play_test) failed")]);
  expect(text).toMatch(failure);
  expect(await state()).toEqual(before);
  expect((await call("ping")).text).toMatch(/editing\nOpen: Assets\/Scenes\/Main\.unity \(active\)$/m);
});

test("one plan writes a feature, builds its button, plays it with a key and a click, and saves", async () => {
  const { text, isError } = await buildFeature({});
  expect([isError, text]).toEqual([false, expect.stringContaining("play play_test: Passed: 5 steps")]);
  expect(text).toMatch(/Delivered: press space \(frames 1-2\), clicked Canvas\/Buy/);
  expect(text).toContain("only after the scene's Awake");
  expect((await call("read_file", { path: "Assets/Scripts/Wallet.cs" })).isError).toBe(false);
  expect((await call("find_references", { method: "Buy" })).text).toContain("Assets/Scenes/Main.unity");
  expect((await call("ping")).text).not.toContain("unsaved");
});
