import { afterAll, expect, test } from "vitest";
import { connectMcp, startRest } from "../support/entrances.ts";
import { schemaBreaks } from "./compatibility.ts";
import { recorded, unpackProject } from "./recorded.ts";

const hazards = ["read", "write", "danger"];
const root = unpackProject("project");
const rest = await startRest(root);
const mcp = await connectMcp(root, { flags: ["--tools", "all"] });
const { tools: listed } = await mcp.client.listTools();
afterAll(() => Promise.all([rest.close(), mcp.close()]));

test.for(Object.entries(recorded("tools")))("%s takes the arguments that it took", async ([name, released]) => {
  const [details] = (await rest.result("get_tool_details", { names: [name] })).tools;
  expect(schemaBreaks(released.inputSchema, details.inputSchema, name)).toEqual([]);
  const overMcp = listed.find((tool) => tool.name === name);
  expect(schemaBreaks(released.mcpSchema ?? released.inputSchema, overMcp?.inputSchema, name)).toEqual([]);
  expect(hazards.slice(0, hazards.indexOf(released.hazard) + 1)).toContain(details.hazard);
});

test("every tool can be called by its name over MCP, whether or not it is listed", async () => {
  const plain = await connectMcp(root);
  for (const name of Object.keys(recorded("tools")))
    expect((await plain.call(name, { noSuchArgument: 1 })).text, name).toMatch(/^INVALID_ARGUMENT/);
  await plain.close();
});

test("by default a page holds the last 50 entries of a named log, or 20 operations", async () => {
  const entries = Array.from({ length: 60 }, (_, n) => n);
  for (const entry of entries) await rest.result("append_log", { name: "a", entries: [entry] });
  expect((await rest.result("get_log_by_name", { name: "a" })).entries).toEqual(entries.slice(10));
  expect((await rest.result("list_operations")).operations).toHaveLength(20);
});

test.for([
  ["sceneward://hierarchy", "Player"],
  ["sceneward://hierarchy/Assets/Scenes/Menu.unity", "Menu"],
  ["sceneward://state", /\w/],
])("the resource %s can be read", async ([uri, text]) => {
  expect((await mcp.client.readResource({ uri })).contents).toMatchObject([{ uri, text: expect.stringMatching(text) }]);
});

test("the resources are listed", async () => {
  const { resources } = await mcp.client.listResources();
  expect(resources.map(({ uri }) => uri)).toEqual(
    expect.arrayContaining(["sceneward://hierarchy", "sceneward://console", "sceneward://state"]),
  );
  const { resourceTemplates } = await mcp.client.listResourceTemplates();
  expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toContain("sceneward://hierarchy/{+scene}");
});

test.for([
  ["fix_compile_errors", {}, "compile"],
  ["diagnose_problem", {}, "get_console_logs"],
  ["diagnose_problem", { symptom: "The door sticks" }, "The door sticks"],
  ["check_asset_use", { asset: "Assets/Gold.mat" }, "Assets/Gold.mat"],
])("the prompt %s takes %j", async ([name, args, text]) => {
  expect((await mcp.client.listPrompts()).prompts.map((prompt) => prompt.name)).toContain(name);
  const { messages } = await mcp.client.getPrompt({ name, arguments: args });
  expect(messages[0].content.text).toContain(text);
});

test("the OpenAPI document has every route, with its parameters, and every error code", async () => {
  const { paths, components } = await (await fetch(`${rest.url}/openapi.json`, { headers: rest.headers })).json();
  const { routes, errorCodes } = recorded("rest");
  for (const { method, path, operationId, parameters } of routes) {
    const route = paths[path]?.[method];
    expect(route?.operationId, `${method} ${path}`).toBe(operationId);
    const present = route.parameters ?? [];
    const schema = {
      properties: Object.fromEntries(present.map(({ name, schema }) => [name, schema])),
      required: present.filter(({ required }) => required).map(({ name }) => name),
    };
    expect(schemaBreaks(parameters, schema, `${method} ${path}`)).toEqual([]);
  }
  expect(components.schemas.Error.properties.code.examples).toEqual(expect.arrayContaining(errorCodes));
});
