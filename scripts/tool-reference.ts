// Writes docs/tools.md from the tools' declarations. With --check it fails instead, if that page is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kebabCase } from "../src/cli/tool-command.ts";
import { errorCodes, ScenewardError } from "../src/common/errors.ts";
import { defaultList } from "../src/features/catalog/default-list.ts";
import { createToolbox } from "../src/features/index.ts";
import { repositoryRoot } from "./lib/paths.mjs";

const toolbox = createToolbox();
const listed = new Set(defaultList(toolbox));
const cell = (text = "") => text.replaceAll("|", "\\|").replaceAll("<", "&lt;");

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  if (schema.type === "array") return `list of ${typeOf(schema.items)}`;
  const fields = Object.keys(schema.properties ?? {});
  return fields.length > 0 ? `\`{${fields.join(", ")}}\`` : (schema.type ?? "any JSON");
}

function hazardOf({ hazard, hazardOf: varies, delegates }) {
  if (delegates && hazard !== "read") return "that of the tools it calls";
  return varies ? `\`${hazard}\`, or higher for some arguments` : `\`${hazard}\``;
}

function section(offered) {
  const { tool, schema } = offered;
  const rows = Object.entries(schema.properties)
    .filter(([name]) => name in offered.ownInput.shape)
    .map(([name, property]) => {
      const required = schema.required?.includes(name) ? " (required)" : "";
      return `| \`${name}\`${required} | ${cell(typeOf(property))} | ${cell(offered.explain(name))} |`;
    });
  const { example } = tool;
  return [
    `## ${tool.name}`,
    `${tool.description} Hazard: ${hazardOf(tool)}.${listed.has(offered) ? " Listed by default." : ""}`,
    ...(rows.length > 0 ? [["| Argument | Type | Notes |", "| --- | --- | --- |", ...rows].join("\n")] : []),
    ...(example === undefined ? [] : [`\`\`\`sh\n${`sceneward ${kebabCase(tool.name)} ${example}`.trimEnd()}\n\`\`\``]),
  ].join("\n\n");
}

const page = `${[
  "# Tools",
  "<!-- Written by `npm run docs` from the tools' declarations. -->",
  `Each tool is an MCP tool, a \`tool_id\` for REST, and a CLI subcommand spelled with hyphens. MCP lists ${listed.size} of the
${toolbox.all().length} unless the server has \`--tools all\`; \`get_tool_details\` and \`call_tool\` reach the rest.
[Hazards](safety.md) decide what needs approval.`,
  `Every change also takes [\`dryRun\`](plans.md#a-dry-run) and [\`requestId\`](operations.md#never-twice). An object is named by
its id or hierarchy path. Numbers, booleans, lists and objects may arrive as strings, and an enum in any letter case.`,
  toolbox
    .all()
    .map(({ tool }) => `[${tool.name}](#${tool.name})`)
    .join(" · "),
  ...toolbox.all().map(section),
  "## Errors",
  "An error has a stable code, its cause, and a next step. These are the usual next steps.",
  [
    "| Code | Next step |",
    "| --- | --- |",
    ...errorCodes.map((code) => `| \`${code}\` | ${cell(new ScenewardError(code, "").next)} |`),
  ].join("\n"),
].join("\n\n")}\n`;

const file = join(repositoryRoot, "docs", "tools.md");
if (!process.argv.includes("--check")) writeFileSync(file, page);
else if (readFileSync(file, "utf8") !== page) {
  console.error("docs/tools.md is stale. Run `npm run docs`.");
  process.exit(1);
}
