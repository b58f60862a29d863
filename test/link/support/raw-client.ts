import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import { schemaHashHex } from "../../../src/generated/schema-hash.ts";
import { encodeFrame, frameLimit, readFrames } from "../../../src/link/frames.ts";
import { endpointOf } from "./project.ts";

/** A socket to the project's Editor that says only what the test tells it to. */
export function rawClient(root) {
  const { port, token, projectRoot } = endpointOf(root);
  const socket = connect({ host: "127.0.0.1", port, noDelay: true }).on("error", () => {});
  const frames = readFrames(socket, () => frameLimit);
  const send = (kind, value) => socket.write(encodeFrame({ case: kind, value }));

  /** Undefined once the Editor has closed the connection. */
  const next = () =>
    frames.next().then(
      ({ value }) => value,
      () => undefined,
    );

  async function nextOf(wanted) {
    for (let body = await next(); body; body = await next()) if (wanted(body)) return body.value;
    throw new Error("The Editor closed the connection");
  }

  /** The answer to a Hello that is right but for `changes`. */
  async function hello(changes = {}) {
    send("challenge", { nonce: randomBytes(32) });
    await next();
    const features = ["compile", "console", "scene"];
    const schemaHash = Buffer.from(schemaHashHex, "hex");
    send("hello", { token, ipcVersion: "1.0", features, schemaHash, projectRoot, clientName: "raw", ...changes });
    return next();
  }

  let calls = 0;
  async function request(command, value = {}, change = undefined) {
    const call = ++calls;
    send("request", { call, change, command: { case: command, value } });
    return (await nextOf((body) => body.case === "reply" && body.value.call === call)).result;
  }

  return { socket, send, next, nextOf, hello, request, close: () => socket.destroy() };
}
