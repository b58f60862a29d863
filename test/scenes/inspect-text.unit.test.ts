import { expect, test } from "vitest";
import { toolsOn } from "../formats/support.ts";
import { makeProject } from "../support/project.ts";
import { asset, behaviour, component, external, gameObject, local, unityYaml, yamlAsset } from "./fixtures.ts";

const block = (classId, fileId, type, ...lines) =>
  `--- !u!${classId} &${fileId}\n${type}:\n${lines.map((line) => `  ${line}\n`).join("")}`;
const layers = {
  "ProjectSettings/TagManager.asset": unityYaml(block(78, 1, "TagManager", "layers: [Default, Player, '', Ghost]")),
};
const body = async (files, args) =>
  (await toolsOn(makeProject({ ...layers, ...files })).text("inspect", args)).split("\n").slice(1);

const call = (target, method, mode, state, argument) => [
  `    - m_Target: ${local(target)}`,
  `      m_MethodName: ${method}`,
  `      m_Mode: ${mode}`,
  `      m_Arguments: {m_StringArgument: ${argument}}`,
  `      m_CallState: ${state}`,
];
const gun = {
  ...asset(
    "Assets/Gun.cs",
    `using UnityEngine;
    public enum Mode { Slow, Fast = 5 }
    [System.Flags] public enum Hits { Head = 1, Body = 2, Legs = 4 }
    [System.Serializable] public struct Stage { public Mode mode; public bool loops; }
    public class Gun : MonoBehaviour {
      public bool armed; public int ammo; public Mode mode, stale; public Hits hits; public Stage[] stages;
      public Mode[] order; public LayerMask targets, walls;
    }`,
  ),
  ...yamlAsset(
    "Assets/Main.unity",
    gameObject(1, "Hero", { components: [3, 4], layer: 1 }),
    behaviour(
      "Assets/Gun.cs",
      3,
      1,
      ...[
        "m_Enabled: 1",
        "m_Name: ",
        "armed: 1",
        "ammo: 1",
        "mode: 5",
        "stale: 9",
        "hits: 5",
        "stages:",
        "- mode: 0",
        "  loops: 0",
      ],
      ...["order: 0500000000000000", "targets: {m_Bits: 130}", "walls: {m_Bits: 4294967287}"],
      ...[
        "onFire:",
        "  m_PersistentCalls:",
        "    m_Calls:",
        ...call(3, "Say", 5, 2, "hi"),
        ...call(0, "Stop", 1, 0, "x"),
      ],
    ),
    component(
      "Light",
      4,
      1,
      "m_Enabled: 0",
      "m_Type: 2",
      "m_Shadows: {m_Type: 2}",
      "m_CullingMask: {m_Bits: 4294967295}",
    ),
  ),
};

test("a script's numbers are explained by its fields' types, and what says nothing is left out", async () => {
  expect(await body(gun, { target: "Hero", component: "Gun" })).toEqual([
    "Gun",
    "  armed: true",
    "  ammo: 1",
    "  mode: 5 (Fast)",
    "  stale: 9",
    "  hits: 5 (Head | Legs)",
    "  stages: [{mode: 0 (Slow), loops: false}]",
    "  order: [Fast, Slow]",
    "  targets: 130 (Player, layer 7)",
    "  walls: -9 (Everything but Ghost)",
    '  onFire: [Say("hi") of Gun on this object, Stop() of no target (off)]',
  ]);
});

test("so are those of Unity's own classes", async () => {
  expect(await body(gun, { target: "Hero", component: "Light" })).toEqual([
    "Light",
    "  m_Enabled: false",
    "  m_Type: 2 (Point)",
    "  m_Shadows: {m_Type: 2 (Soft)}",
    "  m_CullingMask: -1 (Everything)",
  ]);
});

test.each([
  ["stages[0].mode", '"stages.Array.data[0].mode": 0 (Slow)'],
  ["stages.size", "stages.Array.size: 1"],
  ["m_Layer", "m_Layer: 1 (Player)"],
  ["Script", "m_Script: Assets/Gun.cs"],
])("the property %s is explained when it is asked for alone", async (property, line) => {
  expect(await body(gun, { target: "Hero", property })).toContain(`  ${line}`);
});

test("JSON keeps every property, with its value as saved", async () => {
  const { objects } = await toolsOn(makeProject(gun)).result("inspect", { target: "Hero", component: "Gun" });
  expect(objects[0].properties.slice(0, 6).map(({ name, value }) => [name, value])).toEqual([
    ["m_Script", undefined],
    ["m_Enabled", "1"],
    ["m_Name", ""],
    ["armed", "1"],
    ["ammo", "1"],
    ["mode", "5"],
  ]);
});

test("the collision matrix names the layers that ignore each other", async () => {
  const matrix = `fffffffff5fffffffffffffffdffffff${"f".repeat(224)}`;
  const files = {
    "ProjectSettings/DynamicsManager.asset": unityYaml(
      block(55, 1, "PhysicsManager", `m_LayerCollisionMatrix: ${matrix}`),
    ),
  };
  expect(await body(files, { target: "DynamicsManager" })).toContain(
    "  m_LayerCollisionMatrix: all named layers collide, except Player with Player, Ghost",
  );
});

test("an Animator Controller is its states and transitions", async () => {
  const condition = (mode, name, threshold = 0) =>
    `- {m_ConditionMode: ${mode}, m_ConditionEvent: ${name}, m_EventTreshold: ${threshold}}`;
  const clip = external("Assets/Walk.anim", 7400000);
  const files = {
    ...asset("Assets/Walk.anim"),
    ...yamlAsset(
      "Assets/Hero.controller",
      block(
        91,
        9100000,
        "AnimatorController",
        "m_AnimatorParameters: [{m_Name: Speed, m_Type: 1}, {m_Name: Hit, m_Type: 9}]",
        `m_AnimatorLayers: [{m_Name: Base, m_StateMachine: ${local(1)}}]`,
      ),
      block(
        1107,
        1,
        "AnimatorStateMachine",
        "m_Name: Base",
        `m_ChildStates: [{m_State: ${local(2)}}]`,
        `m_ChildStateMachines: [{m_StateMachine: ${local(7)}}]`,
        `m_AnyStateTransitions: [${local(5)}]`,
        `m_DefaultState: ${local(2)}`,
      ),
      block(
        1102,
        2,
        "AnimatorState",
        "m_Name: Move",
        "m_Speed: 1",
        `m_Transitions: [${local(4)}]`,
        `m_Motion: ${local(6)}`,
      ),
      block(1102, 3, "AnimatorState", "m_Name: Fall", "m_Speed: 2", `m_Motion: ${local(0)}`),
      block(
        1101,
        4,
        "AnimatorStateTransition",
        "m_Conditions:",
        condition(3, "Speed", 0.5),
        condition(2, "Hit"),
        `m_DstStateMachine: ${local(7)}`,
        "m_HasExitTime: 1",
        "m_ExitTime: 0.7512",
      ),
      block(
        1101,
        5,
        "AnimatorStateTransition",
        "m_Conditions:",
        condition(1, "Hit"),
        `m_DstState: ${local(3)}`,
        "m_TransitionDuration: 0.25",
        "m_HasFixedDuration: 1",
      ),
      block(
        206,
        6,
        "BlendTree",
        `m_Childs: [{m_Motion: ${clip}, m_Threshold: 1}, {m_Motion: ${local(6)}, m_Threshold: 2}]`,
        "m_BlendParameter: Speed",
        "m_BlendType: 0",
      ),
      block(1107, 7, "AnimatorStateMachine", "m_Name: Air", `m_ChildStates: [{m_State: ${local(3)}}]`),
    ),
  };
  expect((await body(files, { target: "Hero.controller" })).slice(0, -1)).toEqual([
    "Parameters: Speed (float), Hit (trigger)",
    "Layer Base",
    "  Any State -> Fall if Hit (blend 0.25 s)",
    "  Move (default): blend tree on Speed [1: Walk.anim, 2: blend tree]",
    "    -> Air if Speed > 0.5 and not Hit (exit time 0.75)",
    "  State machine Air",
    "    Fall (speed 2): no motion",
  ]);
  expect(await body(files, { target: "Hero.controller", component: "Air" })).toContain("  Fall (speed 2): no motion");
  expect(await body(files, { target: "Hero.controller", component: "Fall" })).toContain("  m_Speed: 2");
});

test("input actions are their maps and bindings", async () => {
  const bindings = [
    { path: "2DVector", action: "Move", isComposite: true },
    { name: "up", path: "<Keyboard>/w", action: "Move", groups: ";Keys", isPartOfComposite: true },
    { path: "<Gamepad>/leftStick", action: "Move", processors: "Invert" },
  ];
  const actions = [
    { name: "Move", type: "Value", expectedControlType: "Vector2" },
    { name: "Jump", type: "Button", interactions: "Hold" },
  ];
  const files = asset(
    "Assets/Controls.inputactions",
    JSON.stringify({ maps: [{ name: "Player", actions, bindings }] }),
  );
  expect(await body(files, { target: "Controls.inputactions" })).toEqual([
    "Map Player",
    "  Move (Value, Vector2): 2DVector [up <Keyboard>/w] (Keys); <Gamepad>/leftStick (Invert)",
    "  Jump (Button, Hold): no bindings",
  ]);
});

test.each([
  "Assets/Gun.cs",
  "Assets/New.txt",
  "ProjectSettings/ProjectVersion.txt",
  "ProjectSettings/XRSettings.asset",
  "Packages/manifest.json",
])("for the text file %s the advice is read_file, which works", async (target) => {
  const tools = toolsOn(makeProject({ ...gun, "Assets/New.txt": "new", "ProjectSettings/XRSettings.asset": "{}" }));
  expect(await tools.text("inspect", { target }).catch(({ message }) => message)).toContain("read_file");
  expect((await tools.result("read_file", { path: target })).content).not.toBe("");
});
