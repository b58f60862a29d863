import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import { reportText } from "../../scene/diff/text.ts";
import type * as commands from "./commands.ts";
import { checkQuery, diffInput } from "./query.ts";

const send = senderFor<typeof commands>();

const forCli = (): Promise<typeof import("./for-cli.ts")> => import("./for-cli.ts");

const diff = defineTool({
  name: "diff",
  description: "Show what changed in saved scenes, prefabs and assets, by object. By default from HEAD to the disk.",
  hazard: "read",
  example: "--before Assets/Prefabs/Coin.prefab --after Assets/Prefabs/Chest.prefab",
  listed: { rank: 3 },
  help: {
    before: "Compare this file with after, in place of revisions",
    after: "The newer of two files to compare",
    text: "Also show line diffs of other files, such as scripts",
    unfold: "List the fields that only one Unity version has",
    full: "Give every detail and each file's hierarchy, with no pages",
  },
  input: diffInput,
  plan(query) {
    checkQuery(query);
    return send("diff", query);
  },
  text: reportText,
  formats: {
    markdown: { args: { full: true }, render: async (report) => (await forCli()).reportMarkdown(report) },
    html: { args: { full: true }, render: async (report) => (await forCli()).reportHtml(report) },
  },
  standalone: {
    takes: ({ before, after }) => before !== undefined && after !== undefined,
    async run(query, project) {
      checkQuery(query);
      return (await forCli()).diffTwoFiles(query, project);
    },
  },
});

export const diffs: Family = {
  tools: () => [diff],
  commands: () => import("./commands.ts"),
};
