import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { App } from "../app/app.ts";
import { asScenewardError, type ErrorCode, ScenewardError } from "../common/errors.ts";
import { isRecord, parseJson } from "../common/json.ts";
import type { Answer, Caller } from "../engine/operation.ts";
import { carriesToken } from "./token.ts";

const bodyLimitBytes = 16 * 1024 * 1024;
const loopbackHost = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** A call that was taken is a 200 whatever came of it. These are the ones that were not taken. */
const refusals: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  INVALID_ARGUMENT: 400,
  UNKNOWN_TOOL: 404,
  DENIED: 403,
  READ_ONLY: 403,
  APPROVAL_REQUIRED: 403,
  REQUEST_ID_REUSED: 409,
};

function respond(context: Context, { operation, status, result, error, progress }: Answer): Response {
  const body = { status, log_id: operation, is_complete: status !== "running", result, error, progress };
  return context.json(body, (error && refusals[error.code]) ?? 200);
}

function refuse(context: Context, status: ContentfulStatusCode, error: ScenewardError): Response {
  return context.json({ status: "error", is_complete: true, error: error.report() }, status);
}

export function createRoutes(app: App, token: string, waitMs: number): Hono {
  const routes = new Hono();
  const caller: Caller = { entrance: "rest", name: "rest" };
  app.link.rename(caller.name);

  routes.use(async (context, next) => {
    // A web page can reach a loopback port, by its own origin or by a name that it points here.
    const origin = context.req.header("origin")?.replace(/^https?:\/\//, "");
    if (!loopbackHost.test(context.req.header("host") ?? "") || (origin !== undefined && !loopbackHost.test(origin))) {
      const next = "Call it as localhost, from a program or a page on this machine.";
      return refuse(context, 403, new ScenewardError("DENIED", "That Host or Origin is not this machine.", { next }));
    }
    if (carriesToken(context.req.header("authorization"), token)) return next();
    context.header("WWW-Authenticate", "Bearer");
    return refuse(context, 401, new ScenewardError("UNAUTHENTICATED", "The token is missing or wrong."));
  });

  const tooLarge = new ScenewardError("LIMIT_EXCEEDED", `A request may have at most ${bodyLimitBytes} bytes.`);
  routes.use(bodyLimit({ maxSize: bodyLimitBytes, onError: (context) => refuse(context, 413, tooLarge) }));

  routes.post("/tools", async (context) => {
    const body = parseJson(await context.req.text());
    if (
      !isRecord(body) ||
      typeof body.tool_id !== "string" ||
      Object.keys(body).some((key) => !/^(tool_id|parameters)$/.test(key))
    ) {
      return refuse(
        context,
        400,
        new ScenewardError("INVALID_ARGUMENT", "The body must be JSON: {tool_id, parameters}."),
      );
    }
    return respond(context, await app.engine.call({ tool: body.tool_id, args: body.parameters, caller, waitMs }));
  });

  routes.notFound((context) =>
    refuse(
      context,
      404,
      new ScenewardError("INVALID_ARGUMENT", "There is no such route.", { next: "Use POST /tools." }),
    ),
  );
  routes.onError((error, context) => {
    app.log.write("error", error.message, { operation: "rest", stack: error.stack });
    return refuse(context, 500, asScenewardError("The request could not be handled."));
  });
  return routes;
}
