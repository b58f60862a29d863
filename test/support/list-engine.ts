import { createEngine, defineCommand, defineTool, ScenewardError, z } from "../../src/library/index.ts";

/** An engine with tools over one list in memory, for tests of the engine itself that need no Editor. */
export function engineWithList(project, options = {}) {
  const list = [];
  const runs = [];
  const holding = [];
  const push = defineCommand({
    name: "push",
    hazard: "write",
    async run({ item, held }) {
      runs.push(item);
      if (held) await new Promise((resolve) => holding.push(resolve));
      if (item.startsWith("bad")) throw new ScenewardError("INVALID_ARGUMENT", `${item} is refused.`);
      return { id: item, length: list.push(item) };
    },
    undo: ({ item }) => list.splice(list.lastIndexOf(item), 1),
    preview: ({ item }) => ({ changes: [`length ${list.length} → ${list.length + 1}, adding ${item}`] }),
  });
  const launch = defineCommand({ name: "launch", hazard: "danger", run: ({ item }) => runs.push(`launch ${item}`) });
  const input = z.object({ item: z.string(), held: z.boolean().optional() });
  const toolOf = (name, hazard, command) =>
    defineTool({
      name,
      description: name,
      hazard,
      input,
      async *plan(args) {
        return yield* command(args);
      },
      text: (result) => `${name}: ${JSON.stringify(result)}`,
    });
  const tools = [
    toolOf("push", "write", push),
    toolOf("launch", "danger", launch),
    toolOf("mild_launch", "write", launch),
    toolOf("sly_read", "read", push),
  ];
  const engine = createEngine({ project, tools, commands: [push, launch], ...options });
  return { engine, list, runs, push, launch, letGo: () => holding.shift()() };
}
