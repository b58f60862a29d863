import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import { reportText } from "../../scene/diff/text.ts";
import type * as commands from "./commands.ts";
import { checkQuery, diffInput } from "./query.ts";

const send = senderFor<typeof commands>();

const forCli = (): Promise<typeof import("./for-cli.ts")> => import("./for-cli.ts");

const diff = defineTool({
  name: "diff",
  description:
    "Show what changed in saved scenes, prefabs, materials and settings, by object and value. By default from Git's HEAD to the disk.",
  hazard: "read",
  example: "--before Assets/Prefabs/Coin.prefab --after Assets/Prefabs/Chest.prefab",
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
