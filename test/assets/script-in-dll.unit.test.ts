import { expect, test } from "vitest";
import { toolsOn } from "../formats/support.ts";
import { asset, component, external, gameObject, yamlAsset } from "../scenes/fixtures.ts";
import { makeProject } from "../support/project.ts";

test("a use names a class in a DLL as inspect does", async () => {
  const inputField = "m_Script: {fileID: 575553740, guid: f5f67c52d1564df4a8936ccd202a3bd8, type: 3}";
  const files = {
    ...asset("Assets/Caret.png"),
    ...yamlAsset(
      "Assets/Console.prefab",
      gameObject(10, "Input", { components: [20] }),
      component("MonoBehaviour", 20, 10, inputField, `caret: ${external("Assets/Caret.png", 2800000)}`),
    ),
  };
  const tools = toolsOn(makeProject(files));
  expect(await tools.text("inspect", { target: "Console.prefab" })).toContain("InputField");
  expect(await tools.text("find_references", { asset: "Caret.png" })).toContain("InputField.caret");
});
