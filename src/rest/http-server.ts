import { once } from "node:events";
import { createAdaptorServer } from "@hono/node-server";
import type { App } from "../app/app.ts";
import { messageOf, ScenewardError } from "../common/errors.ts";
import { createRoutes } from "./routes.ts";
import { storedToken } from "./token.ts";

const host = "127.0.0.1";

export interface HttpOptions {
  port: number;
  token: string | undefined;
  waitMs: number;
}

/** Starts listening, and returns the lines that tell a person where. */
export async function serveOverHttp(app: App, options: HttpOptions): Promise<string[]> {
  const { token, file } = options.token ? { token: options.token, file: undefined } : storedToken(app.folders.state);
  const server = createAdaptorServer({ fetch: createRoutes(app, token, options.waitMs).fetch });
  try {
    await once(server.listen(options.port, host), "listening");
  } catch (cause) {
    throw new ScenewardError("INVALID_ARGUMENT", `Port ${options.port} can't be used: ${messageOf(cause)}`, {
      next: "Name another with --port; 0 takes any free one.",
    });
  }
  const address = server.address();
  const port = typeof address === "object" ? address?.port : options.port;
  return [`Serving on http://${host}:${port}`, `The bearer token is in ${file ?? "SCENEWARD_TOKEN"}`];
}
