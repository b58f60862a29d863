import { posix } from "node:path";

const takenInEveryMessage = [
  ...["ToBytes", "Parse", "Types", "WireReader", "WireType", "WireWriter"],
  ...["Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"],
];

function pascalCase(name) {
  const joined = name.replace(/(?:^|[^A-Za-z0-9]+|(?<=\d))([a-z]?)/g, (_, letter) => letter.toUpperCase());
  return /^[A-Z]/.test(joined) ? joined : `_${joined}`;
}

export function fileName(file) {
  return `${pascalCase(posix.basename(file.name))}.cs`;
}

/** Nested types live in a class `Types`, where they can't clash with properties. */
export function typeName(type) {
  return type.parent ? `${typeName(type.parent)}.Types.${type.name}` : type.name;
}

export function propertyName(field) {
  const name = pascalCase(field.name);
  return name === field.parent.name || takenInEveryMessage.includes(name) ? `${name}_` : name;
}

/** PLAY_STATE_PAUSED of PlayState is Paused. */
export function enumMemberName(value) {
  const prefix = new RegExp(`^${[...value.parent.name.replaceAll("_", "")].join("_?")}_`, "i");
  return pascalCase(value.name.replace(prefix, "").toLowerCase());
}

export function oneofNames(oneof) {
  const name = pascalCase(oneof.name);
  return { storage: `_${name}`, property: `${name}Case`, enumeration: `${name}OneofCase`, clear: `Clear${name}` };
}

export function oneofCaseName(field) {
  const name = propertyName(field);
  return name === "None" ? "None_" : name;
}

/** The members that tell and reset whether an `optional` scalar or enum is set. Messages use null instead. */
export function presenceNames(field) {
  if (!field.proto.proto3Optional || field.fieldKind === "message") return undefined;
  const name = pascalCase(field.name);
  return { has: `Has${name}`, clear: `Clear${name}` };
}
