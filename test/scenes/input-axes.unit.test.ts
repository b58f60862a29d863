import { expect, test } from "vitest";
import { toolsOn } from "../formats/support.ts";
import { makeProject } from "../support/project.ts";
import { unityYaml } from "./fixtures.ts";

const target = "ProjectSettings/InputManager.asset";
const axes = [
  "m_Name: Horizontal, negativeButton: left, positiveButton: right, altPositiveButton: d, gravity: 3, snap: 1, type: 0",
  "m_Name: Mouse ScrollWheel, gravity: 0, sensitivity: 0.1, type: 1, axis: 2, joyNum: 0",
  "m_Name: Look, dead: 0.19, invert: 1, type: 2, axis: 3, joyNum: 0",
  "m_Name: Steer, type: 2, axis: 0, joyNum: 2",
  "m_Name: Spare, positiveButton: '', type: 0, axis: 0",
];
const settings = unityYaml(`--- !u!13 &1\nInputManager:\n  m_Axes:\n${axes.map((axis) => `  - {${axis}}\n`).join("")}`);

test("the Input Manager's axes are one to a line, and the advice leads to their fields", async () => {
  const tools = toolsOn(makeProject({ [target]: settings }));
  expect((await tools.text("inspect", { target })).split("\n").slice(1, -1)).toEqual([
    "m_Axes[0] Horizontal: negative left, positive right; d (gravity 3, snap)",
    "m_Axes[1] Mouse ScrollWheel: mouse wheel (sensitivity 0.1)",
    "m_Axes[2] Look: axis 4 of any joystick (dead 0.19, invert)",
    "m_Axes[3] Steer: axis 1 of joystick 2",
    "m_Axes[4] Spare: no bindings",
  ]);
  expect(await tools.text("inspect", { target, property: "m_Axes[3]" })).toContain("joyNum: 2");
  expect(await tools.text("inspect", { target, component: "InputManager" })).toContain("negativeButton: left");
});
