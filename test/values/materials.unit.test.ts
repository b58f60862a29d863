import { expect, test } from "vitest";
import { guidOf } from "../scripts/support.ts";
import { openExample } from "../writer/support.ts";
import { materialWith, valueFiles } from "./fixtures.ts";

const target = "Assets/Wall.mat";
const universalLit = "933532a4fcc9baf4fa0491de14d08ed7";
const withMaterial = (text) => openExample({ ...valueFiles, [target]: text });

test("under URP's Lit, whose package is not on disk, _Color is _BaseColor", async () => {
  const { changedLines } = withMaterial(materialWith("Wall", universalLit));
  expect(await changedLines(target, "set_properties", { target, properties: { "_Color.g": 0 } })).toEqual([
    "- - _BaseColor: {r: 1, g: 1, b: 1, a: 1}",
    "- - _Color: {r: 1, g: 1, b: 1, a: 1}",
    "+ - _BaseColor: {r: 1, g: 0, b: 1, a: 1}",
    "+ - _Color: {r: 1, g: 0, b: 1, a: 1}",
  ]);
});

test("a shader that files can't read leaves a stored name as it is, and says so", async () => {
  const { result, read } = withMaterial(materialWith("Wall", "1234567890abcdef1234567890abcdef"));
  const { warnings } = await result("set_properties", { target, properties: { _Color: "#000000" } });
  expect(warnings).toEqual([
    expect.stringMatching(/^Files don't show whether its shader uses _Color.* also stores _BaseColor/),
  ]);
  expect(read(target)).toContain("- _BaseColor: {r: 1, g: 1, b: 1, a: 1}\n    - _Color: {r: 0, g: 0, b: 0, a: 1}");
});

test("by its fileID, a material is written exactly as named", async () => {
  const { changedLines } = withMaterial(materialWith("Wall", universalLit));
  const args = { target, fileId: "2100000", properties: { "m_SavedProperties.m_Colors.Array.data[1].second.r": 0 } };
  expect(await changedLines(target, "set_properties", args)).toEqual([
    "- - _Color: {r: 1, g: 1, b: 1, a: 1}",
    "+ - _Color: {r: 0, g: 1, b: 1, a: 1}",
  ]);
});

test.each([
  [
    "a variant inherits",
    "m_Parent: {fileID: 0}",
    `m_Parent: {fileID: 2100000, guid: ${guidOf("Assets/Lit.mat")}, type: 2}`,
    "from its parent",
  ],
  ["an older form may hold", "- _BaseColor: ", "- first:\n        name: _Rim\n      second: ", "older form"],
])("a property that %s is not added", async (_, old, changed, why) => {
  const text = materialWith("Wall", guidOf("Assets/Lit.shader")).replace(old, changed);
  const { result, read } = withMaterial(text);
  await expect(result("set_properties", { target, properties: { "_Rim.a": 0 } })).rejects.toThrow(why);
  expect(read(target)).toBe(text);
});
