import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { version } from "../../src/common/release.ts";
import { RejectCode } from "../../src/generated/sceneward/v1/ipc_control_pb.ts";
import { schemaHashHex } from "../../src/generated/schema-hash.ts";
import { encodeFrame, frameLimit, readFrames } from "../../src/link/frames.ts";
import { protocHash } from "../codec/protoc.ts";
import { startRest } from "../support/entrances.ts";
import { own, sharing } from "./support/cleanup.ts";
import { during } from "./support/gates.ts";
import { endpointOf, endpointPath, linkedProject, openEditor, timesCreated } from "./support/project.ts";
import { startProxy } from "./support/proxy.ts";
import { rawClient } from "./support/raw-client.ts";
import { untilState } from "./support/waiting.ts";

const shortHash = schemaHashHex.slice(0, 8);
const otherHash = Buffer.alloc(32, 0xab);
const share = sharing();
let root = null;
let editor = null;

beforeAll(async () => {
  root = linkedProject();
  editor = await share(openEditor(root));
});

test("the endpoint file names the Editor, and only its owner can read it", () => {
  const token = expect.stringMatching(/^[0-9a-f]{64}$/);
  expect(endpointOf(root)).toMatchObject({ status: "listening", pid: editor.pid, projectRoot: root, token });
  if (process.platform !== "win32") expect(statSync(endpointPath(root)).mode & 0o777).toBe(0o600);
});

test("the Editor proves that it knows the token before it is given it", async () => {
  const client = await own(rawClient(root));
  const nonce = randomBytes(32);
  client.send("challenge", { nonce });
  const { value } = await client.next();
  expect(Buffer.from(value.hmac)).toEqual(createHmac("sha256", endpointOf(root).token).update(nonce).digest());
});

test("a Welcome carries the hash that protoc gives, also while the main thread is held", async () => {
  const client = await own(rawClient(root));
  const { value } = await during("compile", { root, editor }, () => client.hello({ ipcVersion: "1.7" }));
  expect(Buffer.from(value.schemaHash).toString("hex")).toBe(protocHash(join(repositoryRoot, "proto")));
  expect(value).toMatchObject({ serverVersion: version, editorVersion: "2022.3.76f1", runId: endpointOf(root).runId });
});

describe("rejects", () => {
  // Each case also has the faults of all below it, which shows the order of the checks.
  const wrongRoot = { projectRoot: "/another/project" };
  const wrongHash = { ...wrongRoot, schemaHash: otherHash };
  const wrongVersion = { ...wrongHash, ipcVersion: "2.0" };
  const nothing = { serverVersion: "", shortSchemaHash: "" };
  const versionAndHash = { serverVersion: version, shortSchemaHash: shortHash };

  test.each([
    ["no token", { ...wrongVersion, token: "" }, "UNAUTHENTICATED", /token/, nothing],
    ["a wrong token", { ...wrongVersion, token: "0".repeat(64) }, "UNAUTHENTICATED", /token/, nothing],
    ["another major version", wrongVersion, "OUT_OF_RANGE", /1\.0/, { ...nothing, serverVersion: version }],
    ["no hash", { ...wrongRoot, schemaHash: Buffer.alloc(0) }, "FAILED_PRECONDITION", /missing/, versionAndHash],
    ["another hash", wrongHash, "FAILED_PRECONDITION", /abababab/, versionAndHash],
    ["a short hash", { schemaHash: Buffer.from(shortHash, "hex") }, "FAILED_PRECONDITION", /hash/, versionAndHash],
    ["another project", wrongRoot, "FAILED_PRECONDITION", /project root/, nothing],
  ])("%s", async (_name, changes, code, message, revealed) => {
    const client = await own(rawClient(root));
    const { value } = await client.hello(changes);
    const $typeName = "sceneward.v1.Reject";
    expect(value).toEqual({ $typeName, code: RejectCode[code], message: expect.stringMatching(message), ...revealed });
    expect(value.message).not.toMatch(/[0-9a-f]{9}|[/\\]/);
    if (code === "UNAUTHENTICATED") expect(value.message).not.toMatch(/\d/);
    client.send("request", { call: 1, command: { case: "listScenes", value: {} } });
    expect(await client.next()).toBeUndefined();
  });

  test.each([0, 1])("a command in the place of frame %i", async (place) => {
    const client = await own(rawClient(root));
    if (place === 1) {
      client.send("challenge", { nonce: randomBytes(32) });
      await client.next();
    }
    client.send("request", { call: 1, command: { case: "listScenes", value: {} } });
    expect(await client.next()).toMatchObject({
      case: "reject",
      value: { code: RejectCode.UNAUTHENTICATED, ...nothing },
    });
    expect(await client.next()).toBeUndefined();
  });

  test.each([
    ["a browser's request", Buffer.from("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")],
    ["a frame that is no protobuf", Buffer.from([0, 0, 0, 2, 0xff, 0xff])],
  ])("%s gets no answer, and harms no other client", async (_name, bytes) => {
    const client = await own(rawClient(root));
    client.socket.write(bytes);
    expect(await client.next()).toBeUndefined();
    expect(await (await own(rawClient(root))).hello()).toMatchObject({ case: "welcome" });
  });
});

test("the features that both know are accepted, and a command outside them is UNSUPPORTED", async () => {
  const client = await own(rawClient(root));
  const { value } = await client.hello({ features: ["console", "teleport"] });
  expect(value.features).toEqual(["console"]);
  expect(await client.request("readConsole", { limit: 1 })).toMatchObject({ case: "readConsole" });
  const change = { id: "unsupported", firstSent: value.ledger };
  const unsupported = { case: "failure", value: { code: "UNSUPPORTED" } };
  expect(await client.request("compile", {}, change)).toMatchObject(unsupported);
  expect(await client.request(undefined)).toMatchObject(unsupported);
});

test.each([
  ["0.0.1", /^The Unity package 0\.0\.1 \(schema abababab\) is older than the server/, /sceneward init/],
  ["99.0.0", /^The server .* is older than the Unity package 99\.0\.0 \(schema abababab\)/, /update Sceneward/],
])(
  "the server refuses a Welcome of %s with another hash, and files still answer",
  async (serverVersion, message, next) => {
    const rewrite = (body) =>
      body.case === "welcome" ? { ...body, value: { ...body.value, serverVersion, schemaHash: otherHash } } : body;
    const proxy = await own(startProxy(root, { rewrite }));
    const server = await own(startRest(root, { env: proxy.env }));
    const refusal = {
      code: "SCHEMA_MISMATCH",
      message: expect.stringMatching(message),
      next: expect.stringMatching(next),
    };
    expect(await untilState(server, "schema_mismatch")).toMatchObject(refusal);
    await expect(server.result("clear_console")).rejects.toMatchObject(refusal);
    const asked = { code: "APPROVAL_REQUIRED" };
    await expect(server.result("create_game_object", { name: "Mismatched" })).rejects.toMatchObject(asked);
    expect(await server.result("get_hierarchy")).toMatchObject({ source: "files", totalObjects: 17 });
    expect(timesCreated(root, "Mismatched")).toBe(0);
  },
);

describe("a listener that is not the Editor", () => {
  /** Answers a Challenge with a guess, and keeps all that it hears. */
  async function stranger(port) {
    const heard = [];
    const listener = createServer(async (socket) => {
      socket.on("error", () => {});
      try {
        for await (const body of readFrames(socket, () => frameLimit)) {
          heard.push(body.case);
          socket.write(encodeFrame({ case: "proof", value: { hmac: randomBytes(32) } }));
        }
      } catch {
        // The server hangs up on it.
      }
    });
    await once(listener.listen(port, "127.0.0.1"), "listening");
    onTestFinished(() => void listener.close());
    return { heard, port: listener.address().port };
  }

  test("hears nothing when it takes the old port during a reload", async () => {
    // The system keeps a port for a while after connections to it, so this takes one that has had none.
    await editor.send("reload 0");
    const { made, heard } = await during("reload", { root, editor }, async () => {
      const { heard } = await stranger(endpointOf(root).port);
      const server = await own(startRest(root));
      const made = server.result("create_game_object", { name: "Moved" });
      await untilState(server, "reloading");
      return { made, heard };
    });
    expect(await made).toMatchObject({ name: "Moved" });
    expect(heard).toEqual([]);
  });

  test("is named at once when UNITY_PORT leads to it, and hears only nonces", async () => {
    const { heard, port } = await stranger(0);
    const server = await own(startRest(root, { env: { UNITY_PORT: String(port) } }));
    await expect(server.result("clear_console")).rejects.toMatchObject({
      code: "LINK_REFUSED",
      message: expect.stringContaining(`127.0.0.1:${port}`),
      next: expect.stringContaining("UNITY_PORT"),
    });
    expect(new Set(heard)).toEqual(new Set(["challenge"]));
  });

  test("hears only nonces on the port of an Editor that has died", async () => {
    await editor.kill();
    const { heard } = await stranger(endpointOf(root).port);
    const server = await own(startRest(root));
    await expect(server.result("clear_console")).rejects.toMatchObject({ code: "EDITOR_DIED" });
    expect(new Set(heard)).toEqual(new Set(["challenge"]));
  });
});
