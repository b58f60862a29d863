/* Writers of the binary formats, so that their readers are tested in a clone that has no real files. */

const number = (method, size) => (value) => {
  const bytes = Buffer.alloc(size);
  bytes[method](size === 8 ? BigInt(value) : value);
  return bytes;
};
export const u8 = number("writeUInt8", 1);
export const u16 = number("writeUInt16LE", 2);
export const u32 = number("writeUInt32LE", 4);
export const i64 = number("writeBigInt64LE", 8);
export const f32 = number("writeFloatLE", 4);
const big32 = number("writeUInt32BE", 4);
const big64 = number("writeBigUInt64BE", 8);
export const join = (...parts) => Buffer.concat(parts.flat(9).map((part) => Buffer.from(part)));
const zeros = (count) => Buffer.alloc(count);
const padded = (bytes) => join(bytes, zeros(-bytes.length & 3));

/** Each of `objects` is [record, id, name, kind], and each of `connections` [part, owner]. */
export function fbx(form, objects, connections) {
  const sections = [
    ["FBXHeaderExtension", []],
    ["Objects", objects.map(([record, id, name, kind = ""]) => [record, [id, `${record}::${name}`, kind]])],
    ["Connections", connections.map(([part, owner]) => ["C", ["OO", part, owner]])],
  ];
  if (form === "text") {
    const line = ([name, values]) =>
      `\t${name}: ${values.map((value) => JSON.stringify(value)).join(", ")} {\n\t\tVertices: *2 {\n\t\t\ta: 1e-05,\n2\n\t\t}\n\t}\n`;
    const text = sections.map(([name, records]) => `${name}:  {\n${records.map(line).join("")}}\n`);
    return Buffer.from(`; FBX 7.5.0 project file\n${text.join("")}`);
  }
  const offset = form >= 7500 ? i64 : u32;
  const headerSize = 3 * offset(0).length + 1;
  function value(given) {
    if (typeof given === "number") return join("L", i64(given));
    const text = Buffer.from(given.split("::").reverse().join("\0\x01"));
    return join("S", u32(text.length), text);
  }
  function records(list, start) {
    let bytes = zeros(0);
    for (const [name, values, children = []] of list) {
      const own = join(values.map(value));
      const childrenStart = start + bytes.length + headerSize + name.length + own.length;
      const inner = children.length > 0 ? records(children, childrenStart) : zeros(0);
      const sizes = [childrenStart + inner.length, values.length, own.length].map(offset);
      bytes = join(bytes, sizes, u8(name.length), name, own, inner);
    }
    return join(bytes, zeros(headerSize));
  }
  const top = sections.map(([name, children]) => [name, [], children]);
  return join("Kaydara FBX Binary  \0\x1a\0", u32(form), records(top, 27));
}

/** Each of these gives a field: its description, and its bytes. */
const field = (type, name, bytes, children = [], flags = 0, isArray = 0) => ({
  type,
  name,
  bytes,
  children,
  flags,
  isArray,
});
export const int = (name, value) => field("int", name, u32(value));
export const float = (name, value) => field("float", name, f32(value));
export const struct = (type, name, ...fields) => field(type, name, join(fields.map(({ bytes }) => bytes)), fields);
export const pointer = (name, fileId, file = 0) =>
  struct("PPtr<Object>", name, int("m_FileID", file), field("SInt64", "m_PathID", i64(fileId)));
const sequence = (type, name, count, bytes, element) =>
  field(type, name, padded(join(u32(count), bytes)), [
    field("Array", "Array", "", [int("size", 0), element], 0x4000, 1),
  ]);
export const text = (name, value) => sequence("string", name, Buffer.byteLength(value), value, field("char", "data"));
export const list = (name, items, element = items[0]) =>
  sequence("vector", name, items.length, Buffer.concat(items.map(({ bytes }) => bytes)), element);
export const managedData = (...fields) => ({ ...struct("ReferencedObjectData", "data", ...fields), children: [] });

function typeTree(root, format) {
  let names = "";
  const nameOffset = (name) => {
    names += `${name}\0`;
    return names.length - name.length - 1;
  };
  const rows = ({ type, name, flags, isArray, children }, depth) => [
    join(
      u16(1),
      u8(depth),
      u8(isArray),
      u32(nameOffset(type)),
      u32(nameOffset(name)),
      zeros(8),
      u32(flags),
      zeros(format >= 19 ? 8 : 0),
    ),
    ...children.flatMap((inner) => rows(inner, depth + 1)),
  ];
  const all = rows(root, 0);
  return join(u32(all.length), u32(names.length), all, names);
}

/** Each of `objects` is [classId, fileId, struct], and each of `managed` [namespace, struct]. Formats 17 and 22. */
export function serializedFile(format, objects, { guids = [], managed = [] } = {}) {
  const type = (classId, root) =>
    join(u32(classId), u8(0), u16(0xffff), zeros(classId === 114 ? 32 : 16), typeTree(root, format));
  const described = objects.map(([classId, , root]) =>
    join(type(classId, root), zeros(format >= 21 ? 4 : 0)).toString("hex"),
  );
  const types = [...new Set(described)];
  const head = padded(
    join(
      "2022.3.1f1\0",
      u32(0),
      u8(1),
      u32(types.length),
      types.map((hex) => Buffer.from(hex, "hex")),
      u32(objects.length),
    ),
  );
  let start = 0;
  const table = objects.map(([, fileId, { bytes }], index) => {
    start += bytes.length;
    return join(
      i64(fileId),
      (format >= 22 ? i64 : u32)(start - bytes.length),
      u32(bytes.length),
      u32(types.indexOf(described[index])),
    );
  });
  const externals = guids.map((guid) => join("\0", Buffer.from(guid.replace(/(.)(.)/g, "$2$1"), "hex"), u32(3), "\0"));
  const managedTypes = managed.map(([namespace, root]) => join(type(0, root), `${root.type}\0${namespace}\0Game\0`));
  const metadata = padded(
    join(
      head,
      table,
      u32(0),
      u32(guids.length),
      externals,
      format >= 21 ? [u32(managed.length), managedTypes] : [],
      "\0",
    ),
  );
  const dataStart = metadata.length + (format >= 22 ? 48 : 20);
  const header =
    format >= 22
      ? [
          zeros(8),
          big32(format),
          zeros(8),
          big32(metadata.length),
          big64(dataStart + start),
          big64(dataStart),
          zeros(8),
        ]
      : [big32(metadata.length), big32(dataStart + start), big32(format), big32(dataStart), zeros(4)];
  return join(
    header,
    metadata,
    objects.map(([, , { bytes }]) => bytes),
  );
}

/** A .NET assembly with nothing but the names of its classes, each [namespace, name]. */
export function assembly(classes) {
  const strings = `\0${classes.map(([namespace, name]) => `${name}\0${namespace}\0`).join("")}`;
  const rows = classes.map(([namespace, name]) => {
    const at = strings.indexOf(`\0${name}\0${namespace}\0`) + 1;
    return join(u32(1), u16(at), u16(at + name.length + 1), zeros(6));
  });
  const tables = join(zeros(8), i64(4), zeros(8), u32(classes.length), rows);
  const streams = join(u32(56), u32(tables.length), "#~\0\0", u32(56 + tables.length), u32(0), "#Strings\0\0\0\0");
  const metadata = join("BSJB", zeros(8), u32(4), "v4\0\0", u16(0), u16(2), streams, tables, strings);
  const section = join(zeros(8), u32(0x2010), zeros(4), metadata);
  const optionalHeader = join(u16(0x10b), zeros(206), u32(0x2000), zeros(12));
  const sectionHeader = join(zeros(12), u32(0x2000), u32(section.length), u32(352), zeros(16));
  return join(
    "MZ",
    zeros(58),
    u32(64),
    "PE\0\0",
    zeros(2),
    u16(1),
    zeros(12),
    u16(224),
    zeros(2),
    optionalHeader,
    sectionHeader,
    section,
  );
}
