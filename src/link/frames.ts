import type { Socket } from "node:net";
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { ScenewardError } from "../common/errors.ts";
import { type Envelope, EnvelopeSchema } from "../generated/sceneward/v1/ipc_pb.ts";

export const handshakeFrameLimit = 64 * 1024;
export const frameLimit = 64 * 1024 * 1024;
const headerBytes = 4;

export type Body = Envelope["body"];
export type BodyInit = MessageInitShape<typeof EnvelopeSchema>["body"];

export function encodeFrame(body: BodyInit): Buffer {
  const payload = toBinary(EnvelopeSchema, create(EnvelopeSchema, { body }));
  if (payload.length > frameLimit) {
    throw new ScenewardError("LIMIT_EXCEEDED", `A command to the Editor may have at most ${frameLimit} bytes.`);
  }
  const frame = Buffer.allocUnsafe(headerBytes + payload.length);
  frame.writeUInt32BE(payload.length);
  frame.set(payload, headerBytes);
  return frame;
}

/** The socket's envelopes in order. It throws on a frame that is malformed or longer than `limit()` is then. */
export async function* readFrames(socket: Socket, limit: () => number): AsyncGenerator<Body, void> {
  let chunks: Buffer[] = [];
  let buffered = 0;
  let needed = headerBytes;
  for await (const chunk of socket) {
    chunks.push(chunk);
    buffered += chunk.length;
    // Joined only once a frame is whole, so that a long one is copied once.
    if (buffered < needed) continue;
    let rest = Buffer.concat(chunks, buffered);
    for (needed = headerBytes; rest.length >= headerBytes; needed = headerBytes) {
      const length = rest.readUInt32BE();
      if (length > limit()) throw new Error(`a frame of ${length} bytes is over the limit`);
      needed += length;
      if (rest.length < needed) break;
      yield fromBinary(EnvelopeSchema, rest.subarray(headerBytes, needed)).body;
      rest = rest.subarray(needed);
    }
    chunks = [rest];
    buffered = rest.length;
  }
}
