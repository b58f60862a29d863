import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { createToolbox } from "../../src/features/index.ts";
import { allTools, usings } from "../custom-tools/fixtures.ts";
import { connectMcp } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { flagClashes, lintTools } from "./lint.ts";

const wordy = `[ToolDescription("${"Rebuilds the level. ".repeat(200)}")]`;
const large = `${usings}
public class Wide { ${Array.from({ length: 40 }, (_, n) => `${wordy} public Vector3 Point${n};`).join("\n")} }
${Array.from({ length: 60 }, (_, n) => `${wordy} public class Large${n} : IUnityTool<Wide> { public object Run(Wide p) => null; }`).join("\n")}`;

const root = makeProject({ ...allTools, "Assets/Editor/Large.cs": large });
const declarations = join(root, "Library/Sceneward/tools.json");
let everything;
let usual;
let builtIn;
let usualBuiltIn;

const listOf = async ({ client }) => (await client.listTools()).tools;
const namesOf = (tools) => tools.map(({ name }) => name);

function expectSmall(tools) {
  expect(tools.length).toBeLessThanOrEqual(24);
  expect(countTokens(JSON.stringify(tools))).toBeLessThanOrEqual(4500);
  expect(namesOf(tools)).toEqual(expect.arrayContaining(["get_tool_details", "call_tool"]));
}

beforeAll(async () => {
  [everything, usual] = await Promise.all([connectMcp(root, { flags: ["--tools", "all"] }), connectMcp(root)]);
  [builtIn, usualBuiltIn] = await Promise.all([listOf(everything), listOf(usual)]);
  await (await startStandin(root)).quit();
});

afterAll(() => Promise.all([everything?.close(), usual?.close()]));

test("no tool falls into a client's trap, and each has its hints", async () => {
  const tools = await listOf(everything);
  expect(namesOf(tools)).toEqual(expect.arrayContaining([...namesOf(builtIn), "echo", "undeclared", "large59"]));
  expect(lintTools(tools)).toEqual([]);
});

test("only a tool that reads says so, since VS Code then asks nobody", async () => {
  const hints = Object.fromEntries((await listOf(everything)).map(({ name, annotations }) => [name, annotations]));
  for (const { tool } of createToolbox().all()) {
    expect(hints[tool.name].readOnlyHint, tool.name).toBe(tool.hazard === "read" && !tool.handOver);
  }
  expect(hints).toMatchObject({
    create_game_object: { destructiveHint: false },
    append_log: { destructiveHint: false },
    delete_objects: { destructiveHint: true },
    write_file: { destructiveHint: true },
    overwrite_log: { destructiveHint: true },
    revert: { destructiveHint: true },
    echo: { readOnlyHint: true },
    make_two: { readOnlyHint: false },
    undeclared: { readOnlyHint: false, destructiveHint: true },
  });
});

test("no argument's flag is one of the CLI's own", () => {
  const globalFlags = [...createProgram().options.map(({ long }) => long), "--help", "--args"];
  expect(globalFlags).toContain("--project");
  // Its `args` is --args itself.
  expect(flagClashes(builtIn, globalFlags)).toEqual(["call_tool --args"]);
});

test("every argument is explained in its subcommand's help", () => {
  const unexplained = createToolbox()
    .all()
    .flatMap((offered) =>
      Object.keys(offered.schema.properties).flatMap((name) =>
        offered.explain(name) ? [] : `${offered.tool.name} ${name}`,
      ),
    );
  expect(unexplained).toEqual([]);
});

test("the default list is small, and has the daily jobs", () => {
  expectSmall(usualBuiltIn);
  expect(namesOf(usualBuiltIn)).toEqual(
    expect.arrayContaining(["get_project_info", "set_properties", "check_project", "diff", "play_test"]),
  );
});

test("it stays small among many large custom tools, and the small ones get places", async () => {
  const tools = await listOf(usual);
  expectSmall(tools);
  expect(namesOf(tools)).toContain("harmless");
});

test("it stays small whatever the custom tools' descriptions are made of", async () => {
  const [template] = JSON.parse(readFileSync(declarations, "utf8")).tools.filter(({ name }) => name === "undeclared");
  const words = (unit) => fc.string({ unit, minLength: 1, maxLength: 700, size: "max" });
  const scripts = [
    "grapheme-ascii",
    "grapheme",
    fc.constantFrom(..."0123456789"),
    fc.constantFrom(..."麒麟鬱薔薇の"),
    fc.constantFrom(...'"\\\n'),
    fc.constant("\u0001"),
  ];
  const descriptions = fc.oneof(...scripts.map((unit) => fc.array(words(unit), { minLength: 30, maxLength: 30 })));
  await fc.assert(
    fc.asyncProperty(descriptions, async (texts) => {
      const tools = texts.map((description, index) => ({ ...template, name: `tool_${index}`, description }));
      writeFileSync(declarations, JSON.stringify({ tools, problems: [] }));
      expectSmall(await listOf(usual));
    }),
    { seed: 1, numRuns: 40, endOnFailure: true },
  );
});
