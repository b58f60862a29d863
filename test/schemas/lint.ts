const types = ["object", "array", "string", "number", "integer", "boolean"];
const unions = ["anyOf", "oneOf", "allOf", "not", "if"];
const references = ["$ref", "$defs", "definitions", "$id"];
/** Gemini CLI allows 63 characters, with "mcp_sceneward_" before the name; Claude 64, with "mcp__sceneward__". */
const toolName = /^[a-z][a-z0-9_]{0,47}$/;
const propertyName = /^[A-Za-z0-9_.-]{1,64}$/;
const longestDescription = 2048;

/** A list's description speaks for its items too. */
function* schemaFaults(schema, at, listDescription) {
  if (typeof schema !== "object" || schema === null) return yield `${at}: untyped`;
  for (const key of references) if (key in schema) yield `${at}: reference (${key})`;
  for (const key of unions) if (key in schema) yield `${at}: union (${key})`;
  if (Array.isArray(schema.type)) yield `${at}: union (a list of types)`;
  else if (!types.includes(schema.type)) yield `${at}: untyped`;
  if (schema.description?.length > longestDescription) yield `${at}: description is cut`;
  if (schema.enum && (schema.enum.length === 0 || schema.enum.some((value) => typeof value !== "string"))) {
    yield `${at}: enum of other than strings`;
  }
  // Codex removes these, and without them the agent can't know what form is meant.
  if ("prefixItems" in schema || Array.isArray(schema.items)) yield `${at}: tuple`;
  for (const key of ["pattern", "format"])
    if (key in schema && !(schema.description ?? listDescription)) yield `${at}: ${key} is not described`;

  if (schema.type === "array") {
    if (schema.items === undefined) yield `${at}: array without items`;
    else if (!Array.isArray(schema.items)) yield* schemaFaults(schema.items, `${at}[]`, schema.description);
  }
  if (typeof schema.additionalProperties === "object") yield* schemaFaults(schema.additionalProperties, `${at}.*`);
  for (const name of schema.required ?? []) {
    if (!Object.hasOwn(schema.properties ?? {}, name)) yield `${at}: requires ${name}, which it lacks`;
  }
  for (const [name, property] of Object.entries(schema.properties ?? {})) {
    if (!propertyName.test(name)) yield `${at}: property name ${name}`;
    yield* schemaFaults(property, `${at}.${name}`);
  }
}

function* hintFaults({ name, annotations = {} }) {
  // MCP gives destructiveHint a meaning only for a tool that changes something.
  const needed = ["readOnlyHint", "openWorldHint", ...(annotations.readOnlyHint ? [] : ["destructiveHint"])];
  for (const hint of needed) if (typeof annotations[hint] !== "boolean") yield `${name}: no ${hint}`;
}

function* toolFaults(tool) {
  const { name, description, inputSchema } = tool;
  if (!toolName.test(name)) yield `${name}: tool name`;
  if (!description) yield `${name}: no description`;
  if (description?.length > longestDescription) yield `${name}: description is cut`;
  // It obliges a tool to give structuredContent, which some clients show in place of the text and the image.
  if ("outputSchema" in tool) yield `${name}: outputSchema`;
  yield* hintFaults(tool);
  if (inputSchema?.type !== "object" || inputSchema.properties === undefined) return yield `${name}: no object schema`;
  // Gemini CLI adds this argument to every tool, and passes it on.
  if (inputSchema.additionalProperties === false || "wait_for_previous" in inputSchema.properties) {
    yield `${name}: no room for wait_for_previous`;
  }
  yield* schemaFaults(inputSchema, name);
}

/** What in the answer to tools/list would make a client refuse, skip or misread a tool. */
export function lintTools(tools) {
  const twice = tools.filter(({ name }, index) => tools.findIndex((other) => other.name === name) < index);
  return [...twice.map(({ name }) => `${name}: listed twice`), ...tools.flatMap((tool) => [...toolFaults(tool)])];
}

const flagOf = (name) => `--${name.replace(/_|(?=[A-Z])/g, "-").toLowerCase()}`;

/** Arguments whose flag the CLI would take for one of its own, or for another's negation. */
export function flagClashes(tools, globalFlags) {
  return tools.flatMap(({ name, inputSchema }) =>
    Object.keys(inputSchema.properties)
      .map(flagOf)
      .filter((flag, index, all) => globalFlags.includes(flag) || flag.startsWith("--no-") || all.indexOf(flag) < index)
      .map((flag) => `${name} ${flag}`),
  );
}
