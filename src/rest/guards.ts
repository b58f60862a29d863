import { isIPv6 } from "node:net";
import { finished } from "node:stream/promises";
import { localhostAllowedHostnames, validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { HttpSettings } from "../app/settings.ts";
import { ScenewardError } from "../common/errors.ts";
import { within } from "../common/waiting.ts";
import { type HttpContext, type HttpEnv, refuse } from "./context.ts";
import { carriesToken } from "./token.ts";
import { TokenBucket } from "./token-bucket.ts";

type Guard = MiddlewareHandler<HttpEnv>;

const bodyLimitMebibytes = 16;
const discardWaitMs = 1000;

export function isWildcard(host: string): boolean {
  return /^[0.:]+$/.test(host);
}

/** A host as it is written in a URL. */
export function bracketed(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}

/** Checks Origin and Host, since a web page can reach a loopback port directly or by DNS rebinding. */
export function knownHosts({ host, allowedHosts }: HttpSettings): Guard {
  const names = [
    ...localhostAllowedHostnames(),
    ...[...allowedHosts, ...(isWildcard(host) ? [] : [host])].map(bracketed),
  ];
  return async (context, next) => {
    const hostIsKnown = validateHostHeader(context.req.header("host"), names).ok;
    if (hostIsKnown && validateOriginHeader(context.req.header("origin"), names).ok) return next();
    const message = `That ${hostIsKnown ? "Origin" : "Host"} is not one of this server's names.`;
    const advice = "Call it as localhost, or ask whoever runs the server to allow the name.";
    return refuse(context, 403, new ScenewardError("DENIED", message, { next: advice }));
  };
}

// Hono's bearerAuth would shut out a token with a character such as "!", and answers another scheme with 400.
export function bearer(token: string): Guard {
  return async (context, next) => {
    if (carriesToken(context.req.header("authorization"), token)) return next();
    context.header("WWW-Authenticate", "Bearer");
    return refuse(context, 401, new ScenewardError("UNAUTHENTICATED", "The token is missing or wrong."));
  };
}

/** It runs after the token check, so that strangers can't use up the limit. */
export function rateLimit(perMinute: number): Guard {
  const bucket = new TokenBucket(perMinute);
  return async (context, next) => {
    const seconds = perMinute === 0 ? 0 : bucket.take();
    if (seconds === 0) return next();
    context.header("Retry-After", String(seconds));
    const message = `This server takes ${perMinute} requests a minute.`;
    return refuse(context, 429, new ScenewardError("RATE_LIMITED", message, { next: `Call again in ${seconds} s.` }));
  };
}

export const sizeLimit: Guard = bodyLimit({
  maxSize: bodyLimitMebibytes * 1024 * 1024,
  async onError(context: HttpContext) {
    // Many clients read nothing until they have sent it all, and would see a broken connection instead of the answer.
    const rest = context.env.incoming.removeAllListeners("data").resume();
    await within(
      discardWaitMs,
      finished(rest).catch(() => {}),
    );
    const message = `A request may have at most ${bodyLimitMebibytes} MiB.`;
    return refuse(context, 413, new ScenewardError("LIMIT_EXCEEDED", message, { next: "Send less at a time." }));
  },
});

/** Refuses what is not UTF-8, which would otherwise be stored with its letters replaced. */
export const readBody: Guard = async (context, next) => {
  try {
    context.set("body", new TextDecoder("utf-8", { fatal: true }).decode(await context.req.arrayBuffer()));
  } catch {
    return refuse(context, 400, new ScenewardError("INVALID_ARGUMENT", "The body is cut short, or is not UTF-8."));
  }
  return next();
};
