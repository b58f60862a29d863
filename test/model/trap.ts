import { once } from "node:events";
import { connect, createServer } from "node:net";
import { encodeFrame, frameLimit, readFrames } from "../../src/link/frames.ts";
import { endpointOf } from "../link/support/project.ts";

/** Stands between servers, which are given `env`, and the Editor. It can hold one frame back while something happens. */
export async function startTrap(root) {
  const sockets = new Set();
  let trap;

  function keep(socket) {
    sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  }

  /** All else waits behind a held frame, the link's end too, so that what follows doesn't depend on timing. */
  async function carry(from, to, link, inspect) {
    let turn = Promise.resolve();
    try {
      for await (const body of readFrames(from, () => frameLimit)) {
        // However long the hold takes, the server must not meet an Editor that stands still.
        if (body.case === "probe" && link.holding)
          from.write(encodeFrame({ case: "probeReply", value: { call: body.value.call } }));
        else turn = turn.then(() => inspect(body)).then(() => to.write(encodeFrame(body)));
      }
    } catch {
      // A killed process resets its connection.
    }
    await turn;
    to.end();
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
    const editor = keep(connect({ host: "127.0.0.1", port, noDelay: true }));
    const link = { holding: false };
    const onReply = new Map();
    void carry(server, editor, link, async ({ case: kind, value }) => {
      if (kind !== "request" || !trap?.matches(value.command.case)) return;
      const sprung = trap;
      const { side, meanwhile, resolve, reject } = trap;
      trap = undefined;
      const held = { operation: value.correlationId, command: value.command.case, cut: () => server.destroy() };
      async function spring() {
        link.holding = true;
        await meanwhile(held).then(() => resolve(held), reject);
        link.holding = false;
      }
      if (side === "request") await spring();
      else {
        // A compile is answered in the next domain, which is asked again.
        trap = { ...sprung, matches: (command) => command === held.command };
        onReply.set(value.call, () => {
          trap = undefined;
          return spring();
        });
      }
    });
    void carry(editor, server, link, ({ case: kind, value }) => kind === "reply" && onReply.get(value.call)?.());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  return {
    env: { UNITY_PORT: String(listener.address().port) },
    /** Holds the first request whose command `matches`, or its reply, while `meanwhile` runs. Resolves after that. */
    hold: (matches, side, meanwhile) =>
      new Promise((resolve, reject) => {
        trap = { matches, side, meanwhile, resolve, reject };
      }),
    /** True when no frame had matched. */
    disarm() {
      const unsprung = trap !== undefined;
      trap = undefined;
      return unsprung;
    },
    close() {
      listener.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
