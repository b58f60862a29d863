import * as z from "zod";
import { clip } from "../../common/text-budget.ts";
import type { Tool } from "../../engine/tool.ts";
import { customTool } from "./tools.ts";

/** With "mcp_sceneward_" before it, the longest that every client takes. */
const toolName = /^[a-z][a-z0-9_]{0,47}$/;
const parameterName = /^[A-Za-z_][A-Za-z0-9_]{0,63}$/;
/** The engine adds the first two to every change, and Gemini CLI the last to every tool. */
const reservedParameters = ["requestId", "dryRun", "wait_for_previous"];
/** Clients cut a description at 2,048 characters. */
const longestDescription = 1800;
const longestDefault = 60;

const shapeSchema = z.object({
  kind: z.enum(["boolean", "integer", "number", "string", "enum", "flags", "reference", "vector", "list", "object"]),
  type: z.string(),
  /** An enum's names, or those of a vector's parts, with spaces between. */
  names: z.string().default(""),
  name: z.string().default(""),
  description: z.string().default(""),
  required: z.boolean().default(false),
  initial: z.string().default(""),
  get item() {
    return z.array(shapeSchema).optional();
  },
  get parameters() {
    return z.array(shapeSchema).optional();
  },
});

const fileSchema = z.object({
  tools: z.array(
    z.intersection(shapeSchema, z.object({ class: z.string(), hazard: z.enum(["read", "write", "danger"]) })),
  ),
  problems: z.array(z.object({ class: z.string(), why: z.string() })),
});

type Shape = z.output<typeof shapeSchema>;
type Declaration = z.output<typeof fileSchema>["tools"][number];

export interface Declared {
  tools: Tool[];
  /** Differs exactly when a client would see other tools. */
  signature: string;
  problems: string[];
}

/** What unity/Commands/CustomTools/Declarations.cs has written. Undefined if it is anything else. */
export function readDeclarations(json: unknown, isBuiltIn: (name: string) => boolean): Declared | undefined {
  const file = fileSchema.safeParse(json).data;
  if (file === undefined) return undefined;
  const byName = new Map<string, Declaration[]>();
  for (const tool of file.tools) byName.set(tool.name, [...(byName.get(tool.name) ?? []), tool]);
  const problems = [...file.problems];
  const sound = file.tools.filter((tool) => {
    const why = nameFault(tool, byName.get(tool.name) ?? [], isBuiltIn) ?? parameterFault(tool, "");
    if (why !== undefined) problems.push({ class: tool.class, why });
    return why === undefined;
  });
  sound.sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    tools: sound.map(toolOf),
    signature: JSON.stringify(
      sound.map(({ name, description, hazard, parameters }) => [name, description, hazard, parameters]),
    ),
    problems: problems.map((problem) => clip(`${problem.class}: ${problem.why}`.replace(/\s+/g, " "), 400)),
  };
}

function nameFault(
  tool: Declaration,
  namesakes: Declaration[],
  isBuiltIn: (name: string) => boolean,
): string | undefined {
  if (!toolName.test(tool.name)) {
    return `its name "${clip(tool.name, 80)}" is not up to 48 of a-z, 0-9 and _, starting with a letter. Give it a [ToolName].`;
  }
  if (isBuiltIn(tool.name)) return `${tool.name} is a built-in tool's name. Give it another [ToolName].`;
  const other = namesakes.find((one) => one !== tool);
  return other && `${other.class} is named ${tool.name} too. Give one of them another [ToolName].`;
}

function parameterFault({ kind, names, item = [], parameters = [] }: Shape, path: string): string | undefined {
  if ((kind === "enum" || kind === "flags") && names === "") return `its parameter ${path} is an enum with no values.`;
  for (const parameter of parameters) {
    const { name } = parameter;
    const inner = path === "" ? name : `${path}.${name}`;
    if (!parameterName.test(name))
      return `the name of its parameter ${clip(inner, 100)} is not up to 64 of A-Z, a-z, 0-9 and _.`;
    if (name in Object.prototype || (path === "" && reservedParameters.includes(name))) {
      return `a parameter can't be called ${name}.`;
    }
    if (parameters.some((other) => other !== parameter && other.name === name))
      return `it has two parameters ${inner}.`;
    const fault = parameterFault(parameter, inner);
    if (fault !== undefined) return fault;
  }
  return item[0] && parameterFault(item[0], path);
}

function toolOf(declaration: Declaration): Tool {
  const { name, hazard } = declaration;
  const description = clip(declaration.description.trim(), longestDescription) || "A tool of this project's own.";
  return customTool({ name, hazard, description }, () => objectOf(declaration));
}

function objectOf({ parameters = [] }: Shape): z.ZodObject {
  return z.object(
    Object.fromEntries(
      parameters.map((parameter) => {
        const type = parameter.required ? typeOf(parameter) : typeOf(parameter).optional();
        const description = describe(parameter);
        return [parameter.name, description === "" ? type : type.describe(description)];
      }),
    ),
  );
}

function typeOf(shape: Shape): z.ZodType {
  const names = shape.names.split(" ");
  const item = shape.item?.[0];
  const items = (): z.ZodArray => z.array(item ? typeOf(item) : z.string());
  switch (shape.kind) {
    case "boolean":
      return z.boolean();
    case "integer":
      return z.int();
    case "number":
      return z.number();
    case "string":
    case "reference":
      return z.string();
    case "enum":
      return z.enum(names);
    case "flags":
      return z.array(z.enum(names));
    case "vector":
      return items()
        .min(shape.type === "Color" ? 3 : names.length)
        .max(names.length);
    case "list":
      return items();
    case "object":
      return objectOf(shape);
  }
}

/** In words, since Codex drops `default` and bounds from a schema. */
function describe(parameter: Shape): string {
  const { description, initial } = parameter;
  const sentences = [
    clip(description.trim(), longestDescription),
    formOf(parameter),
    initial && `Default ${clip(initial, longestDefault)}`,
  ].filter(Boolean);
  return sentences.map((one, index) => (index < sentences.length - 1 ? one.replace(/\.$/, "") : one)).join(". ");
}

function formOf({ kind, type, names, item }: Shape): string {
  if (kind === "reference") return `${clip(type, longestDefault)}, by #id, hierarchy path or asset path`;
  if (kind === "vector") return `${type === "Quaternion" ? "Euler angles " : ""}[${names.split(" ").join(", ")}]`;
  const inner = item?.[0] ? formOf(item[0]) : "";
  return inner && `Each: ${inner}`;
}
