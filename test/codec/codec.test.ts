import { join } from "node:path";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { runNUnit } from "../../scripts/lib/dotnet.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { EmptySchema } from "../../src/generated/sceneward/v1/common_pb.ts";
import { EnvelopeSchema } from "../../src/generated/sceneward/v1/ipc_pb.ts";
import { ListedSceneSchema } from "../../src/generated/sceneward/v1/scene_pb.ts";
import { schemaHashHex } from "../../src/generated/schema-hash.ts";
import { arbitraryMessage, mutated } from "./arbitraries.ts";
import { startCSharpCodec } from "./csharp-codec.ts";
import { propertiesOf } from "./object-text.ts";
import { protocHash } from "./protoc.ts";
import { linkMessages, testMessage, testMessages } from "./schemas.ts";

const csharp = startCSharpCodec();
afterAll(() => csharp.stop());

const [Singulars, Lists, UnpackedLists, Tree] = ["Singulars", "Lists", "UnpackedLists", "Tree"].map(testMessage);
const fromHex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const toHex = (bytes) => Buffer.from(bytes).toString("hex");
const forAll = (numRuns, arbitrary, check) => fc.assert(fc.asyncProperty(arbitrary, check), { seed: 7, numRuns });
const bytesOf = (schema) => arbitraryMessage(schema).map((message) => toBinary(schema, message));
const readByProtobufEs = (schema, bytes) => propertiesOf(schema, fromBinary(schema, bytes));
const withEveryKind = test.each([EnvelopeSchema, ...testMessages].map((schema) => [schema.name, schema]));

async function expectSameReading(schema, bytes) {
  expect(await csharp.parse(schema, bytes)).toBe(readByProtobufEs(schema, bytes));
}

test("the compiled C# and the TypeScript hold the hash that protoc gives", async () => {
  const hash = protocHash(join(repositoryRoot, "proto"));
  expect(await csharp.hash()).toBe(hash);
  expect(schemaHashHex).toBe(hash);
});

test("the generated classes pass their NUnit tests", () => {
  const { status, stdout } = runNUnit(csharp.assembly);
  expect(stdout).toMatch(/Test Count: ([1-9]\d*), Passed: \1,/);
  expect(status).toBe(0);
});

describe("C# and protobuf-es agree", () => {
  test.each([...linkMessages, ...testMessages].map((schema) => [schema.typeName, schema]))("on %s", (_, schema) =>
    forAll(10 + 10 * schema.fields.length, arbitraryMessage(schema), async (message) => {
      const expected = propertiesOf(schema, message);
      const fromTypeScript = toBinary(schema, message);
      expect(await csharp.parse(schema, fromTypeScript)).toBe(expected);
      const fromCSharp = await csharp.encode(schema, message);
      expect(readByProtobufEs(schema, fromCSharp)).toBe(expected);
      // The order of map entries is free, but both leave out defaults and pack the same lists.
      expect(fromCSharp.length).toBe(fromTypeScript.length);
    }),
  );

  withEveryKind("on merging two of %s", (_, schema) =>
    forAll(30, fc.tuple(bytesOf(schema), bytesOf(schema)), (parts) => expectSameReading(schema, Buffer.concat(parts))),
  );

  test.each([
    ["packed lists where unpacked ones are declared", Lists, UnpackedLists],
    ["unpacked lists where packed ones are declared", UnpackedLists, Lists],
    ["unknown fields of every kind", Singulars, EmptySchema],
  ])("on %s", (_, written, read) => forAll(50, bytesOf(written), (bytes) => expectSameReading(read, bytes)));

  test.each([
    ["an unknown group before a known field", Singulars, "a306 0801 1314 a406 1805"],
    ["a map entry with no key and no value", Tree, "1a00"],
    ["a map entry with its value first, twice, and an unknown field", Tree, "1a0d 12020a00 1801 12021200 0a0161"],
    ["an int32 sent as 64 bits", Singulars, "18 8580808010"],
  ])("on %s", (_, schema, bytes) => expectSameReading(schema, fromHex(bytes)));

  test.each([120, 16_376, 2_097_142])("on nested lengths that grow by a byte near %i", async (size) => {
    for (let length = size; length < size + 10; length += size > 1e6 ? 9 : 1) {
      const envelope = create(EnvelopeSchema, {
        body: { case: "proof", value: { hmac: Buffer.alloc(length, "abc") } },
      });
      const bytes = await csharp.encode(EnvelopeSchema, envelope);
      expect(Buffer.compare(bytes, toBinary(EnvelopeSchema, envelope))).toBe(0);
    }
  });

  test("on a scene of 100,000 objects", async () => {
    const objects = Array.from({ length: 100_000 }, (_, depth) => ({ depth }));
    const scene = create(ListedSceneSchema, { objects });
    const bytes = await csharp.encode(ListedSceneSchema, scene);
    expect(Buffer.compare(bytes, toBinary(ListedSceneSchema, scene))).toBe(0);
  });

  test("that a lone surrogate is sent as U+FFFD", () =>
    forAll(100, fc.string({ unit: fc.constantFrom("\ud83c", "\udfae", "a") }), async (oneString) => {
      const bytes = await csharp.encode(Singulars, create(Singulars, { oneString }));
      expect(fromBinary(Singulars, bytes).oneString).toBe(oneString.toWellFormed());
    }));
});

describe("malformed messages", () => {
  test.each([
    ["a string that claims 2 GB", "72 f0ffffff07 61", "truncated"],
    ["bytes that claim 1 GB", "7a 8080808004 61", "truncated"],
    ["a length that is negative as an int", "7a ffffffff0f", "truncated"],
    ["a length of 2^32", "7a 8080808010", "truncated"],
    ["an unknown field that claims 2^64 - 1 bytes", "a206 ffffffffffffffffff01", "truncated"],
    ["a field that runs past its own message", "8a01 02 1202 0801", "truncated"],
    ["a varint of 11 bytes", "18 8080808080808080808001", "longer than 10 bytes"],
    ["field number 0", "00 00", "tag is invalid"],
    ["wire type 7", "0f", "tag is invalid"],
    ["a tag over 32 bits", "9880808010 01", "tag is invalid"],
    ["a known field with another wire type", "1d 00000000", "wire type Fixed32, not Varint"],
    ["a group that never ends", "a306", "truncated"],
    ["a group that ends as another", "a306 ac06", "without having started"],
    ["a stray continuation byte", "7201 80", "UTF-8"],
    ["an overlong character", "7202 c080", "UTF-8"],
    ["an encoded surrogate", "7203 eda080", "UTF-8"],
    ["a character past U+10FFFF", "7204 f4908080", "UTF-8"],
    ["half a character", "7202 e382", "UTF-8"],
  ])("%s is refused", async (_, bytes, cause) => {
    expect(await csharp.parse(Singulars, fromHex(bytes))).toMatch(new RegExp(`^refused: .*${cause}`));
  });

  test("an Envelope is refused wherever it is cut", () =>
    forAll(40, bytesOf(EnvelopeSchema), async (bytes) => {
      for (let length = 1; length < bytes.length; length += 1 + (length >> 5)) {
        expect(await csharp.parse(EnvelopeSchema, bytes.subarray(0, length))).toMatch(/^refused: .*truncated/);
      }
    }));

  withEveryKind("a mutated %s is refused, or read as protobuf-es reads it", async (_, schema) => {
    const outcomes = new Set();
    await forAll(250, mutated(bytesOf(schema)), async (bytes) => {
      const answer = await csharp.parse(schema, bytes);
      const isRefused = answer.startsWith("refused: ");
      outcomes.add(isRefused);
      if (!isRefused) expect(answer).toBe(readByProtobufEs(schema, bytes));
    });
    expect(outcomes.size).toBe(2);
  });
});

describe("nesting", () => {
  /** Field `path[0]` around field `path[1]` and so on, round and round, as valid protobuf of any depth. */
  function nested(path, times) {
    const headers = [];
    let length = 0;
    for (let level = path.length * times - 1; level >= 0; level--) {
      const header = new BinaryWriter()
        .tag(path[level % path.length], WireType.LengthDelimited)
        .uint32(length)
        .finish();
      headers.push(header);
      length += header.length;
    }
    return Buffer.concat(headers.reverse());
  }

  test.each([
    ["messages", (times) => nested([1], times)],
    ["map values", (times) => nested([3, 2], times)],
    ["unknown groups", (times) => fromHex("7b".repeat(times) + "7c".repeat(times))],
  ])("of %s ends at the same depth in both codecs", async (_, below) => {
    await expectSameReading(Tree, below(99));
    expect(() => fromBinary(Tree, below(100))).toThrow(/recursion/);
    expect(await csharp.parse(Tree, below(100))).toMatch(/^refused: .*100 levels/);
    expect(await csharp.parse(Tree, below(20_000))).toMatch(/^refused: .*100 levels/);
  });

  test("C# writes nothing deeper than protobuf-es reads", async () => {
    const deepest = fromBinary(Tree, nested([1], 99));
    expect(toHex(await csharp.encode(Tree, deepest))).toBe(toHex(nested([1], 99)));
    await expect(csharp.encode(Tree, create(Tree, { child: deepest }))).rejects.toThrow(/^refused: .*100 levels/);
  });
});

describe("frames", () => {
  function frame(payload, length = payload.length) {
    const header = Buffer.alloc(4);
    header.writeUInt32BE(length);
    return Buffer.concat([header, payload]);
  }

  test("an encoded frame is a big-endian length and the Envelope", () =>
    forAll(50, arbitraryMessage(EnvelopeSchema), async (envelope) => {
      const expected = frame(await csharp.encode(EnvelopeSchema, envelope));
      expect(toHex(await csharp.encodeFrame(EnvelopeSchema, envelope))).toBe(toHex(expected));
    }));

  test("frames are read whole however the stream splits them", () => {
    const payloads = fc.array(fc.uint8Array({ maxLength: 600, size: "max" }), { maxLength: 4 });
    return forAll(50, fc.tuple(payloads, fc.integer({ min: 1, max: 9 })), async ([sent, chunk]) => {
      const stream = Buffer.concat(sent.map((payload) => frame(payload)));
      expect(await csharp.readFrames(stream, { chunk, maxBytes: 600 })).toEqual([...sent.map(toHex), "end"]);
    });
  });

  test("a frame is refused wherever it is cut, and the one before it is kept", async () => {
    const whole = frame(fromHex("010203"));
    for (let length = 1; length < whole.length; length++) {
      const read = await csharp.readFrames(Buffer.concat([whole, whole.subarray(0, length)]), { maxBytes: 3 });
      expect(read).toEqual(["010203", expect.stringMatching(/^refused: .*truncated/)]);
    }
  });

  test.each([65_537, 2 ** 30, 2 ** 31, 2 ** 32 - 1])("a length of %i is refused before allocating", async (length) => {
    expect(await csharp.readFrames(frame(fromHex("00"), length), { maxBytes: 65_536 })).toEqual([
      `refused: A frame of ${length} bytes is over the limit of 65536.`,
    ]);
  });

  test("these tests would notice a large allocation", async () => {
    const [outcome] = await csharp.readFrames(frame(fromHex("00"), 2 ** 30), { maxBytes: 2 ** 30 });
    expect(outcome).toMatch(/^crashed: System.OutOfMemoryException/);
  });
});
