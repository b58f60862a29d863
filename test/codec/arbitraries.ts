import { create, ScalarType } from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import fc from "fast-check";

/** Of every width, since a varint's length turns on it. */
function integer(bits, signed) {
  const nearPowerOfTwo = fc
    .tuple(fc.bigInt(0n, BigInt(bits)), fc.bigInt(-1n, 1n), fc.constantFrom(1n, -1n))
    .map(([power, offset, sign]) => sign * 2n ** power + offset);
  return fc
    .oneof(nearPowerOfTwo, fc.bigInt(0n, 2n ** BigInt(bits) - 1n))
    .map((value) => (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value)))
    .map((value) => (bits === 32 ? Number(value) : value));
}

const oddNumbers = fc.constantFrom(0, -0, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY);

const scalars = {
  [ScalarType.DOUBLE]: fc.oneof(fc.double(), oddNumbers),
  [ScalarType.FLOAT]: fc.oneof(fc.float(), oddNumbers),
  [ScalarType.INT32]: integer(32, true),
  [ScalarType.SINT32]: integer(32, true),
  [ScalarType.SFIXED32]: integer(32, true),
  [ScalarType.UINT32]: integer(32, false),
  [ScalarType.FIXED32]: integer(32, false),
  [ScalarType.INT64]: integer(64, true),
  [ScalarType.SINT64]: integer(64, true),
  [ScalarType.SFIXED64]: integer(64, true),
  [ScalarType.UINT64]: integer(64, false),
  [ScalarType.FIXED64]: integer(64, false),
  [ScalarType.BOOL]: fc.boolean(),
  [ScalarType.STRING]: fc.oneof(
    fc.string(),
    fc.string({ unit: "binary" }),
    fc.constantFrom("", "\0", "\uFEFFtext", "\uFFFD\uFFFF", "ゲーム\r\n🎮", "a".repeat(127), "é".repeat(64)),
  ),
  [ScalarType.BYTES]: fc.uint8Array(),
};

function value(field, depth) {
  if (field.message) return arbitraryMessage(field.message, depth - 1).map((child) => reflect(field.message, child));
  if (field.enum) return fc.oneof(fc.constantFrom(...field.enum.values.map(({ number }) => number)), integer(32, true));
  return scalars[field.scalar];
}

/** Functions that each fill in this field of a reflected message. */
function filler(field, depth) {
  if (field.message && depth === 0) return fc.constant(() => {});
  if (field.fieldKind === "list") {
    return fc.array(value(field, depth), { maxLength: 4 }).map((items) => (message) => {
      for (const item of items) message.get(field).add(item);
    });
  }
  if (field.fieldKind === "map") {
    const entry = fc.tuple(scalars[field.mapKey], value(field, depth));
    return fc.array(entry, { maxLength: 3 }).map((entries) => (message) => {
      for (const [key, item] of entries) message.get(field).set(key, item);
    });
  }
  return value(field, depth).map((item) => (message) => message.set(field, item));
}

/** Any message of a schema, with up to `depth` levels of messages below it. */
export function arbitraryMessage(schema, depth = 4) {
  const members = schema.members.map((member) =>
    fc.option(fc.oneof(...(member.fields ?? [member]).map((field) => filler(field, depth)))),
  );
  return fc.tuple(...members).map((fillers) => {
    const message = create(schema);
    for (const fill of fillers) fill?.(reflect(schema, message));
    return message;
  });
}

/** Valid bytes, with a few of them changed, added or dropped. */
export function mutated(validBytes) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0x80, 0xff));
  const edit = fc.record({ at: fc.nat(), drop: fc.nat(1), add: fc.array(byte, { maxLength: 2 }) });
  return fc.tuple(validBytes, fc.array(edit, { minLength: 1, maxLength: 2 })).map(([valid, edits]) => {
    const bytes = [...valid];
    for (const { at, drop, add } of edits) bytes.splice(at % (bytes.length + 1), drop, ...add);
    return Uint8Array.from(bytes);
  });
}
