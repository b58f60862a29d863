import { defineChange, defineRead } from "../../backends/context.ts";
import { readTextFile } from "../files/text-file.ts";
import type { PlayTest } from "./arguments.ts";
import { preparePlayTest } from "./prepare.ts";
import { parseTestFile } from "./test-file.ts";

export const readPlayTest = defineRead({
  name: "read_play_test",
  async run({ file }: { file: string }, context) {
    const { path, content } = await readTextFile({ path: file }, context);
    return parseTestFile(path, content);
  },
  target: ({ file }) => file,
});

export const playTest = defineChange({
  name: "play_test",
  durability: "ledger",
  writesAnywhere: true,
  async prepare(test: PlayTest, context) {
    const change = await preparePlayTest(test, context);
    return { ...change, apply: async () => (await change.apply()).result };
  },
});
