import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../editor/suite.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { withTests } from "../support/with-tests.ts";

const main = "Assets/Scenes/Main.unity";
const prefab = "Assets/Doors/Door.prefab";

const doorTest = `using NUnit.Framework;
using UnityEditor;
using UnityEngine;

public class DoorTests
{
    [Test]
    public void DoorIsSlow()
    {
        var door = AssetDatabase.LoadAssetAtPath<GameObject>("${prefab}").GetComponent<Door>();
        Assert.AreEqual(2f, door.speed);
    }
}
`;

function story(speed) {
  const script = `using UnityEngine;\n\npublic class Door : MonoBehaviour\n{\n    public float speed = ${speed};\n    public Transform opener;\n}\n`;
  return [
    { tool: "write_file", args: { path: "Assets/Doors/Door.cs", content: script } },
    { tool: "write_file", args: { path: "Assets/Doors/Editor/DoorTests.cs", content: doorTest } },
    { tool: "compile" },
    { id: "door", tool: "create_game_object", args: { name: "Door" } },
    { id: "script", tool: "add_component", args: { target: { fromStep: "door.id" }, type: "Door" } },
    { tool: "set_properties", args: { target: { fromStep: "script.id" }, properties: { opener: "Player" } } },
    { tool: "create_prefab", args: { target: { fromStep: "door.id" }, path: prefab } },
    { tool: "save_scene" },
    { id: "tests", tool: "run_tests" },
  ];
}

let project;
let before;

async function state() {
  const { editor } = await project.result("ping");
  const { source, nodes } = await project.result("get_hierarchy");
  return {
    bytes: projectBytes(project.root),
    scenes: editor.scenes,
    compileFailed: editor.compileFailed,
    source,
    nodes,
  };
}

beforeAll(async () => {
  project = await openProject(withTests(), { allow: ["run_tests"] });
  await project.result("open_scene", { path: main });
  before = await state();
});
afterAll(() => project.close());

test("a failed test leaves the project byte for byte as it was, and the Editor on the old scene", async () => {
  const { error, result } = await project.call("run_plan", { steps: story(9) });
  expect(error.code).toBe("STEP_FAILED");
  expect(error.message).toMatch(/tests[\s\S]*DoorIsSlow[\s\S]*Expected: 2/);
  expect(result).toMatchObject({ failedStep: "tests", revert: { complete: true, notReverted: [] } });
  expect(before.scenes).toMatchObject([{ path: main, dirty: false }]);
  expect(await state()).toEqual(before);
  expect((await project.call("add_component", { target: "Player", type: "Door" })).error.code).toBe("TYPE_NOT_FOUND");
});

test("with a passing test all of it stays, until it is reverted", async () => {
  const { error, log_id: operation } = await project.call("run_plan", { steps: story(2) });
  expect(error).toBeFalsy();
  const read = (path) => readFileSync(join(project.root, path), "utf8");
  const guidOf = (path) => /guid: (\w+)/.exec(read(`${path}.meta`))[1];
  expect(read(prefab)).toContain(guidOf("Assets/Doors/Door.cs"));
  expect(read(main)).toContain(guidOf(prefab));
  expect(read(main)).toMatch(/propertyPath: opener\s+value:\s+objectReference: \{fileID: [1-9]/);
  expect((await state()).scenes).toMatchObject([{ path: main, dirty: false }]);

  expect(await project.result("revert", { operation })).toMatchObject({ complete: true });
  expect(await state()).toEqual(before);
});
