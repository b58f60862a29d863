import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ErrorReport, ScenewardError } from "../common/errors.ts";

export interface HttpEnv {
  Bindings: HttpBindings;
  Variables: {
    body: string;
    /** The operation that the request became. */
    operation?: string;
    /** Why it never reached the engine. */
    refusal?: ErrorReport;
  };
}

export type HttpContext = Context<HttpEnv>;

export function refuse(context: HttpContext, status: ContentfulStatusCode, error: ScenewardError): Response {
  context.set("refusal", error.report());
  return context.json({ status: "error", is_complete: true, error: error.report() }, status);
}
