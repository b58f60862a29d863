import { expect, test } from "vitest";
import { flagClashes, lintTools } from "./lint.ts";

const text = { type: "string" };
const sound = {
  name: "t",
  description: "Does it.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
};
const withRoot = (more) => ({ ...sound, inputSchema: { ...sound.inputSchema, ...more } });

test("a sound tool passes", () => {
  const properties = { a: { type: "array", items: text }, b: { type: "object", additionalProperties: true } };
  expect(lintTools([withRoot({ properties, required: ["a"] })])).toEqual([]);
});

test.each([
  [{ ...text, $ref: "#/$defs/System.String" }, "reference ($ref)"],
  [{ description: "anything" }, "untyped"],
  [true, "untyped"],
  [{ type: "array" }, "array without items"],
  [{ type: "array", items: {} }, "untyped"],
  [{ type: "array", items: text, prefixItems: [text] }, "tuple"],
  [{ type: ["string", "null"] }, "union (a list of types)"],
  [{ ...text, anyOf: [text] }, "union (anyOf)"],
  [{ ...text, oneOf: [text] }, "union (oneOf)"],
  [{ type: "integer", enum: [1] }, "enum of other than strings"],
  [{ ...text, enum: [] }, "enum of other than strings"],
  [{ ...text, pattern: "^a$" }, "pattern is not described"],
  [{ ...text, format: "uuid" }, "format is not described"],
  [{ ...text, description: "x".repeat(2049) }, "description is cut"],
  [{ type: "object", properties: { 速さ: text } }, "property name 速さ"],
  [{ type: "object", properties: { ["a".repeat(65)]: text } }, "property name a"],
  [{ type: "object", properties: {}, required: ["a"] }, "requires a"],
])("the argument %j is caught at any depth", (trap, fault) => {
  const nested = [trap, { type: "array", items: trap }, { type: "object", properties: { inner: trap } }];
  for (const argument of nested) {
    expect(lintTools([withRoot({ properties: { argument } })])).toEqual([expect.stringContaining(fault)]);
  }
});

test.each([
  ["no object schema", { ...sound, inputSchema: undefined }],
  ["no object schema", { ...sound, inputSchema: { type: "object" } }],
  ["union (allOf)", withRoot({ allOf: [] })],
  ["reference ($defs)", withRoot({ $defs: {} })],
  ["no room for wait_for_previous", withRoot({ additionalProperties: false })],
  ["no room for wait_for_previous", withRoot({ properties: { wait_for_previous: text } })],
  ["tool name", { ...sound, name: "a".repeat(49) }],
  ["tool name", { ...sound, name: "my.tool" }],
  ["no description", { ...sound, description: "" }],
  ["description is cut", { ...sound, description: "x".repeat(2049) }],
  ["outputSchema", { ...sound, outputSchema: { type: "object" } }],
  ["no destructiveHint", { ...sound, annotations: { readOnlyHint: false, openWorldHint: false } }],
  ["no openWorldHint", { ...sound, annotations: { readOnlyHint: true } }],
  ["no readOnlyHint", { ...sound, annotations: { destructiveHint: true, openWorldHint: true } }],
])("a tool is caught for: %s", (fault, tool) => {
  expect(lintTools([tool])).toEqual([expect.stringContaining(fault)]);
});

test("a name that is listed twice is caught", () => {
  expect(lintTools([sound, sound])).toEqual(["t: listed twice"]);
});

test("a flag that the CLI has already is caught", () => {
  const tool = withRoot({ properties: { readOnly: text, noCache: text, a_b: text, aB: text, notes: text } });
  expect(flagClashes([tool], ["--read-only"])).toEqual(["t --read-only", "t --no-cache", "t --a-b"]);
});
