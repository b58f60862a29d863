import * as z from "zod";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import { migrationText } from "./migration-text.ts";

const send = senderFor<typeof commands>();

const migrateMember = defineTool({
  name: "migrate_member",
  description:
    "After a serialized field or a called method is renamed in code, carry the saved values, overrides, curves, UnityEvents and animation events over, for subclasses too. With an Editor, compile first and save nothing in between.",
  hazard: "write",
  example: "--script Pickup --from worth --to points",
  input: () =>
    z.object({
      script: z.string().min(1).max(1000).describe("The script's path, or a class's name"),
      from: z.string().min(1).max(500).describe("The old name"),
      to: z.string().min(1).max(500).describe("The name that the code has now"),
    }),
  plan: (args) => send("migrate_member", args),
  text: migrationText,
});

export const migrate: Family = {
  tools: () => [migrateMember],
  commands: () => import("./commands.ts"),
};
