import type { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { App } from "../app/app.ts";
import { PublicErrors } from "../app/public-errors.ts";
import { type ErrorCode, ScenewardError } from "../common/errors.ts";
import { isRecord, parseJson } from "../common/json.ts";
import { clip } from "../common/text-budget.ts";
import { isDryRun } from "../engine/dry-run.ts";
import type { Answer, Caller } from "../engine/operation.ts";
import { type HttpContext, type HttpEnv, refuse } from "./context.ts";
import { openApiDocument } from "./openapi.ts";
import { isBound, type ToolRoute, toolRoutes } from "./tool-routes.ts";

type Statuses = Partial<Record<ErrorCode, ContentfulStatusCode>>;

/** POST /tools answers 200 for any call that was accepted, even if it failed. These errors mean that it was not. */
const notAccepted: Statuses = {
  INVALID_ARGUMENT: 400,
  UNKNOWN_TOOL: 404,
  DENIED: 403,
  READ_ONLY: 403,
  POLICY_BROKEN: 403,
  WRONG_STATE: 403,
  RATE_LIMITED: 403,
  APPROVAL_REQUIRED: 403,
  REQUEST_ID_REUSED: 409,
};

/** The other routes answer with a bare result, so there every failure has a status of its own. */
const failures: Statuses = {
  ...notAccepted,
  OPERATION_NOT_FOUND: 404,
  LOG_NOT_FOUND: 404,
  LIMIT_EXCEEDED: 422,
  STORE_FAILED: 507,
  INTERNAL: 500,
};

const finalStatuses: unknown[] = ["success", "error", "cancelled"];

function envelope({
  operation,
  status,
  result,
  error,
  progress,
  caveat,
}: Partial<Record<keyof Answer, unknown>>): object {
  return { status, log_id: operation, is_complete: finalStatuses.includes(status), result, error, progress, caveat };
}

function badRequest(context: HttpContext, message: string): Response {
  return refuse(context, 400, new ScenewardError("INVALID_ARGUMENT", message));
}

export function addRestRoutes(routes: Hono<HttpEnv>, app: App, waitMs: number): void {
  const caller: Caller = { entrance: "rest", name: "rest" };
  const errors = new PublicErrors(app.settings);
  app.link.rename(caller.name);

  async function call(context: HttpContext, tool: string, args: unknown, waitMs: number): Promise<Answer> {
    app.link.rename(caller.name);
    const answer = await app.engine.call({ tool, args, caller, waitMs });
    context.set("operation", answer.operation);
    return errors.answer(answer);
  }

  async function serve(route: ToolRoute, context: HttpContext): Promise<Response> {
    const query = context.req.query();
    const wrong = Object.keys(query).find((key) => isBound(route, key) || context.req.queries(key)?.length !== 1);
    if (wrong !== undefined) return badRequest(context, `${clip(wrong, 80)} is given twice.`);
    const args: Record<string, unknown> = { ...route.defaults, ...query };
    if (route.parameter) args[route.parameter.argument] = context.req.param(route.parameter.name);
    if (route.takesEntries) {
      const body = parseJson(context.var.body);
      if (body === undefined) return badRequest(context, "The body must be JSON: one entry, or a list of them.");
      args.entries = Array.isArray(body) ? body : [body];
    }
    const answer = await call(context, route.tool, args, Number.POSITIVE_INFINITY);
    const { result, error } = answer;
    if (!isRecord(result)) return context.json(envelope(answer), (error && failures[error.code]) ?? 503);
    return context.json(route.gives === "Answer" && !isDryRun(result) ? envelope(result) : result);
  }

  routes.post("/tools", async (context) => {
    const body = parseJson(context.var.body);
    const { tool_id: tool, parameters, ...others } = isRecord(body) ? body : {};
    if (typeof tool !== "string" || Object.keys(others).length > 0)
      return badRequest(context, "The body must be JSON: {tool_id, parameters}.");
    const answer = await call(context, tool, parameters, waitMs);
    return context.json(envelope(answer), (answer.error && notAccepted[answer.error.code]) ?? 200);
  });
  for (const route of toolRoutes) routes.on(route.method, route.path, (context) => serve(route, context));
  routes.get("/openapi.json", async (context) => {
    // Listing brings the project's own tools up to date.
    app.listedTools();
    return context.json(openApiDocument(app.toolbox));
  });
}
