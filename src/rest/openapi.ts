import { errorCodes } from "../common/errors.ts";
import { version } from "../common/release.ts";
import type { OfferedTool, Toolbox } from "../engine/toolbox.ts";
import { isBound, type ToolRoute, toolRoutes } from "./tool-routes.ts";

const string = { type: "string" };
const integer = { type: "integer" };
const boolean = { type: "boolean" };
const status = { type: "string", enum: ["success", "error", "running", "paused", "cancelled"] };

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const listOf = (items: object): object => ({ type: "array", items });
const json = (schema: object): object => ({ "application/json": { schema } });

function record(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

const schemas: Record<ToolRoute["gives"] | "Error", object> = {
  Error: record(
    { code: { ...string, examples: errorCodes }, message: string, next: string },
    { candidates: listOf(string) },
  ),
  Answer: record(
    { status, is_complete: boolean },
    { log_id: string, result: {}, error: ref("Error"), progress: string, caveat: string },
  ),
  Operations: record(
    {
      operations: listOf(
        record(
          { operation: string, tool: string, status, client: string, startedAt: string, ms: integer },
          { progress: string, error: ref("Error") },
        ),
      ),
    },
    { nextCursor: string },
  ),
  Logs: record(
    { logs: listOf(record({ name: string, totalEntries: integer, bytes: integer, updatedAt: string })) },
    { nextCursor: string, note: string },
  ),
  LogPage: record(
    { name: string, totalEntries: integer, entries: listOf({}), newerCursor: string, hasNewer: boolean },
    { olderCursor: string, note: string },
  ),
  LogSize: record({ name: string, totalEntries: integer }),
  LogDeleted: record({ name: string, deletedEntries: integer }),
};

const failures = {
  400: "An argument or the body is wrong.",
  401: "The token is missing or wrong.",
  403: "The Host or Origin is foreign, or the gate refused the call.",
  404: "There is no such tool, operation or log.",
  413: "The body is too large.",
  429: "Too many requests. Retry-After says when to call again.",
  default: "Another failure; error.code names it.",
};

function responses(description: string, schema: object): object {
  const refusals = Object.keys(failures).map((code) => [code, { $ref: `#/components/responses/${code}` }]);
  return { 200: { description, content: json(schema) }, ...Object.fromEntries(refusals) };
}

/** A tool's schema is embedded in the document, so its internal `$ref`s are rewritten to point there. */
function callSchema({ tool, schema }: OfferedTool): object {
  const home = `#/components/schemas/tool.${tool.name}/properties/parameters`;
  const parameters: unknown = JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "$ref" && typeof value === "string" ? value.replace(/^#/, home) : value,
  );
  return {
    type: "object",
    description: tool.description,
    "x-hazard": tool.hazard,
    required: schema.required?.length ? ["tool_id", "parameters"] : ["tool_id"],
    properties: { tool_id: { type: "string", const: tool.name }, parameters },
    additionalProperties: false,
  };
}

function describeRoute(route: ToolRoute, { schema: { properties } }: OfferedTool): object {
  const { parameter, defaults = {} } = route;
  const inPath = parameter
    ? [{ name: parameter.name, in: "path", required: true, schema: properties[parameter.argument] }]
    : [];
  const inQuery = Object.entries(properties)
    .filter(([name]) => !isBound(route, name))
    .map(([name, { description, ...schema }]) =>
      name in defaults
        ? { name, in: "query", schema: { ...schema, default: defaults[name] } }
        : { name, in: "query", description, schema },
    );
  const entries = { required: true, description: "One JSON entry, or a list of entries.", content: json({}) };
  return {
    operationId: route.tool,
    summary: route.summary,
    parameters: [...inPath, ...inQuery],
    requestBody: route.takesEntries ? entries : undefined,
    responses: responses("Done.", ref(route.gives)),
  };
}

/** OpenAPI 3.1, from the tools' declarations and the table of routes. */
export function openApiDocument(toolbox: Toolbox): object {
  const calls = toolbox.all().map((offered) => ({ name: `tool.${offered.tool.name}`, schema: callSchema(offered) }));
  const paths: Record<string, Record<string, object>> = {
    "/health": {
      get: {
        operationId: "health",
        summary: "Whether the server is up",
        security: [],
        responses: { 200: { description: "It is.", content: json(record({ status: { const: "ok" } })) } },
      },
    },
    "/tools": {
      post: {
        operationId: "post_tools",
        summary: "Call a tool",
        requestBody: { required: true, content: json({ oneOf: calls.map(({ name }) => ref(name)) }) },
        responses: responses("The call was taken; status says what came of it.", ref("Answer")),
      },
    },
  };
  for (const route of toolRoutes) {
    const path = route.path.replace(/:(\w+)/, "{$1}");
    paths[path] = { ...paths[path], [route.method]: describeRoute(route, toolbox.get(route.tool)) };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Sceneward",
      version,
      description: "One Unity project's tools, operations and named logs. MCP is at /mcp.",
    },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      schemas: { ...schemas, ...Object.fromEntries(calls.map(({ name, schema }) => [name, schema])) },
      responses: Object.fromEntries(
        Object.entries(failures).map(([code, description]) => [code, { description, content: json(ref("Answer")) }]),
      ),
    },
  };
}
