const lowerBounds = ["minimum", "minLength", "minItems"];
const upperBounds = ["maximum", "maxLength", "maxItems"];
const restrictions = ["pattern", "const", "format", "multipleOf", "exclusiveMinimum", "exclusiveMaximum", "$ref"];

/** The ways in which the JSON Schema `present` refuses, or reads differently, a value that `released` took. */
export function schemaBreaks(released, present, path) {
  if (present === undefined) return [`${path} is gone`];
  const alternatives = (present.anyOf ?? present.oneOf)?.map((one) => schemaBreaks(released, one, path));
  if (alternatives) return alternatives.some((breaks) => breaks.length === 0) ? [] : alternatives.flat();

  const narrowed = [
    ...lowerBounds.filter((key) => key in present && !(present[key] <= released[key])),
    ...upperBounds.filter((key) => key in present && !(present[key] >= released[key])),
    ...restrictions.filter((key) => key in present && present[key] !== released[key]),
  ];
  if (!takesType(present.type, released.type)) narrowed.push("type");
  if (present.enum && !released.enum?.every((value) => present.enum.includes(value))) narrowed.push("enum");
  if (present.required?.some((name) => !released.required?.includes(name))) narrowed.push("required");
  if ("default" in released && JSON.stringify(released.default) !== JSON.stringify(present.default))
    narrowed.push("default");
  if (released.additionalProperties === true && ![true, undefined].includes(present.additionalProperties))
    narrowed.push("additionalProperties");

  return [
    ...narrowed.map(
      (key) => `${path}: ${key} was ${JSON.stringify(released[key])}, is ${JSON.stringify(present[key])}`,
    ),
    ...Object.entries(released.properties ?? {}).flatMap(([name, schema]) =>
      schemaBreaks(schema, present.properties?.[name], `${path}.${name}`),
    ),
    ...(present.items ? schemaBreaks(released.items ?? {}, present.items, `${path}[]`) : []),
  ];
}

function takesType(present, released) {
  if (present === undefined) return true;
  const taken = [present].flat();
  return [released].flat().every((type) => taken.includes(type) || (type === "integer" && taken.includes("number")));
}

/** A value's keys and types. A list's shape holds each different shape of its items once. */
export function shapeOf(value) {
  if (value === null) return "null";
  if (Array.isArray(value))
    return [...new Set(value.map((item) => JSON.stringify(shapeOf(item))))].map((shape) => JSON.parse(shape));
  if (typeof value !== "object") return typeof value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shapeOf(item)]));
}

const kindOf = (shape) => (Array.isArray(shape) ? "list" : typeof shape === "object" ? "object" : shape);

/** What the shape `released` has and the shape `present` lacks. */
export function shapeBreaks(released, present, path) {
  if (present === undefined) return [`${path} is gone`];
  if (kindOf(released) !== kindOf(present)) return [`${path} was ${kindOf(released)}, is ${kindOf(present)}`];
  if (typeof released === "string") return [];
  if (!Array.isArray(released))
    return Object.entries(released).flatMap(([key, shape]) => shapeBreaks(shape, present[key], `${path}.${key}`));
  return released.flatMap((item) => {
    const tries = present.map((one) => shapeBreaks(item, one, `${path}[]`));
    return tries.sort((a, b) => a.length - b.length)[0] ?? [`${path} is empty`];
  });
}
