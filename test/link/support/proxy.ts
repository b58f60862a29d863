import { once } from "node:events";
import { connect, createServer } from "node:net";
import { encodeFrame, frameLimit, readFrames } from "../../../src/link/frames.ts";
import { endpointOf, timesCreated } from "./project.ts";
import { until } from "./waiting.ts";

export const cutPoints = ["beforeReceipt", "queued", "running", "beforeReply"];

/**
 * Stands between servers, which are given `env`, and the project's Editor. It reads the frames, so it can cut the link
 * at a chosen point in the life of one create_game_object. `rewrite` may replace a frame from the Editor.
 */
export async function startProxy(root, { hasStarted = (name) => timesCreated(root, name) > 0, rewrite } = {}) {
  const plans = new Map();
  const sockets = new Set();

  function keep(socket) {
    sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  }

  function planFor(command) {
    const text = JSON.stringify(command, (_key, value) => (typeof value === "bigint" ? String(value) : value));
    return [...plans.values()].find(({ name }) => text.includes(JSON.stringify(name)));
  }

  async function strike(link, body, { name, point, before, meanwhile, resolve }) {
    const { editor, server } = link;
    link.victim = body.value.call;
    await before?.();
    if (point !== "beforeReceipt") editor.write(encodeFrame(body));
    // The Editor reads the request before it reads the end, and closes when it has dealt with both.
    if (point === "queued") editor.end();
    const reached = { beforeReceipt: () => true, running: () => hasStarted(name) }[point] ?? (() => false);
    await until(() => link.ended || (link.replied && point !== "queued") || reached(), Boolean, 1);
    const found = link.replied ? "beforeReply" : hasStarted(name) ? "running" : "queued";
    const struck = point === "beforeReceipt" ? point : link.ended && point !== "queued" ? "missed" : found;
    editor.destroy();
    await meanwhile?.();
    server.destroy();
    resolve(struck);
  }

  async function carryRequests(link) {
    for await (const body of readFrames(link.server, () => frameLimit)) {
      if (link.victim !== undefined) {
        // However long the cut takes, the server must meet a cut and not an Editor that stands still.
        if (body.case === "probe")
          link.server.write(encodeFrame({ case: "probeReply", value: { call: body.value.call } }));
        continue;
      }
      const plan = body.case === "request" && body.value.change && planFor(body.value.command);
      if (plan) {
        plans.delete(plan.name);
        strike(link, body, plan).catch(plan.reject);
      } else link.editor.write(encodeFrame(body));
    }
  }

  async function carryReplies(link) {
    for await (const body of readFrames(link.editor, () => frameLimit)) {
      if (body.case === "reply" && body.value.call === link.victim) link.replied = true;
      else link.server.write(encodeFrame(rewrite?.(body) ?? body));
    }
  }

  const listener = createServer({ noDelay: true }, (server) => {
    keep(server);
    let port = 0;
    try {
      ({ port } = endpointOf(root));
    } catch {
      // No Editor has the project open.
    }
    if (port === 0) return server.destroy();
    const link = { server, editor: keep(connect({ host: "127.0.0.1", port, noDelay: true })) };
    const requestsEnded = () => link.victim === undefined && link.editor.end();
    const repliesEnded = () => {
      link.ended = true;
      if (link.victim === undefined) server.end();
    };
    carryRequests(link).then(requestsEnded, requestsEnded);
    carryReplies(link).then(repliesEnded, repliesEnded);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  function cutAll() {
    for (const socket of sockets) socket.destroy();
  }

  return {
    env: { UNITY_PORT: String(listener.address().port) },
    /**
     * Cuts the link that carries the creation of `name`. `before` runs before the request is passed on, and `meanwhile`
     * before its server learns of the cut. Resolves to the point at which the change really stood, or to "missed" if the connection ended first.
     */
    cutAt: (name, point, hooks) =>
      new Promise((resolve, reject) => plans.set(name, { name, point, ...hooks, resolve, reject })),
    /** False when the change has passed by already. */
    spare: (name) => plans.delete(name),
    cutAll,
    close() {
      listener.close();
      cutAll();
    },
  };
}
