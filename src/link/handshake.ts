import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { connect, type Socket } from "node:net";
import { messageOf } from "../common/errors.ts";
import { compareVersions, version } from "../common/release.ts";
import { type Reject, RejectCode, type Welcome } from "../generated/sceneward/v1/ipc_control_pb.ts";
import { schemaHashHex } from "../generated/schema-hash.ts";
import type { Endpoint } from "./endpoint.ts";
import { type Body, encodeFrame, frameLimit, handshakeFrameLimit, readFrames } from "./frames.ts";
import { shortSchemaHash } from "./own-schema.ts";
import type { LinkStatus } from "./status.ts";

export const ipcVersion = "1.0";
const timeoutMs = 1500;
const beatMs = 250;

export type Address = Pick<Endpoint, "port" | "token" | "projectRoot"> & { host: string };

export interface Authenticated {
  socket: Socket;
  frames: AsyncGenerator<Body, void>;
  welcome: Welcome;
}

export type Handshake =
  | ({ outcome: "welcome" } & Authenticated)
  /** It is our Editor, but one half rejected the other. */
  | { outcome: "rejected"; status: LinkStatus }
  /** Nothing listens, or something that doesn't know the token. */
  | { outcome: "absent" | "silent"; cause: string };

export async function shakeHands(address: Address, clientName: string): Promise<Handshake> {
  const socket = connect({ host: address.host, port: address.port, noDelay: true });
  // The frame reader reports every socket error, and one that comes after it has finished doesn't matter.
  socket.on("error", () => {});
  let silent = false;
  // The timeout counts timer ticks, so that a stall of this process isn't blamed on the Editor.
  let beats = 0;
  const timer = setInterval(() => {
    silent = ++beats * beatMs >= timeoutMs;
    if (silent) socket.destroy(new Error(`no answer within ${timeoutMs} ms`));
  }, beatMs);
  try {
    const handshake = await exchangeHello(socket, address, clientName);
    if (handshake.outcome !== "welcome") socket.destroy();
    return handshake;
  } catch (error) {
    socket.destroy();
    return { outcome: silent ? "silent" : "absent", cause: messageOf(error) };
  } finally {
    clearInterval(timer);
  }
}

async function exchangeHello(socket: Socket, { token, projectRoot }: Address, clientName: string): Promise<Handshake> {
  let limit = handshakeFrameLimit;
  const frames = readFrames(socket, () => limit);

  const nonce = randomBytes(32);
  socket.write(encodeFrame({ case: "challenge", value: { nonce } }));
  const { value: proof } = await frames.next();
  const expected = createHmac("sha256", token).update(nonce).digest();
  if (
    proof?.case !== "proof" ||
    proof.value.hmac.length !== expected.length ||
    !timingSafeEqual(proof.value.hmac, expected)
  ) {
    throw new Error("the listener did not prove that it knows the token");
  }

  const schemaHash = Buffer.from(schemaHashHex, "hex");
  const hello = { token, ipcVersion, schemaHash, projectRoot, clientName, clientVersion: version };
  socket.write(encodeFrame({ case: "hello", value: hello }));
  const { value: answer } = await frames.next();
  if (answer?.case === "reject") return { outcome: "rejected", status: explainReject(answer.value) };
  if (answer?.case !== "welcome") throw new Error("the listener ended the handshake");
  const welcome = answer.value;
  if (!schemaHash.equals(welcome.schemaHash)) {
    const shortHash = Buffer.from(welcome.schemaHash.subarray(0, 4)).toString("hex");
    return { outcome: "rejected", status: mismatch(welcome.serverVersion, shortHash) };
  }
  limit = frameLimit;
  return { outcome: "welcome", socket, frames, welcome };
}

function explainReject({ code, message, serverVersion, shortSchemaHash }: Reject): LinkStatus {
  if (code === RejectCode.OUT_OF_RANGE || shortSchemaHash !== "") return mismatch(serverVersion, shortSchemaHash);
  return { state: "refused", message: `The Editor refused the connection: ${message}` };
}

function mismatch(packageVersion: string, packageHash: string): LinkStatus {
  const server = `server ${version} (schema ${shortSchemaHash})`;
  const editor = `Unity package ${packageVersion} (schema ${packageHash || "unknown"})`;
  const order = compareVersions(version, packageVersion);
  if (order < 0) {
    const next = `Ask the user to update Sceneward to ${packageVersion} or newer and restart this server.`;
    return { state: "schema_mismatch", message: `The ${server} is older than the ${editor}.`, next };
  }
  const message = order > 0 ? `The ${editor} is older than the ${server}.` : `The ${editor} and the ${server} differ.`;
  return { state: "schema_mismatch", message };
}
