import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { pageArguments } from "../../common/paging.ts";
import { plural } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import { findingKinds } from "../../project/asset-results.ts";
import { checkText } from "./check-text.ts";
import type * as commands from "./commands.ts";
import { toSarif } from "./sarif.ts";

const send = senderFor<typeof commands>();

export const checkProject = defineTool({
  name: "check_project",
  description: "Find missing scripts, broken references, dead listeners and other faults in saved files.",
  hazard: "read",
  example: "",
  listed: { rank: 2 },
  help: {
    kinds: "Only these kinds of finding",
    includeAccepted: "Also show what the baseline accepts",
  },
  input: () =>
    z.object({
      path: z.string().max(1000).optional().describe("Only this folder or file"),
      kinds: z.array(z.enum(findingKinds)).optional(),
      strict: z.boolean().optional().describe("Also fail on warnings, and on anything unverified or unread"),
      since: z.string().max(200).optional().describe("Only findings that this Git revision didn't have"),
      baseline: z.boolean().optional().describe("Accept today's findings: it calls write_baseline instead"),
      includeAccepted: z.boolean().optional(),
      ...pageArguments,
    }),
  handOver({ baseline, path, kinds = [], since }) {
    if (!baseline) return undefined;
    if (!path && !since && kinds.length === 0) return { tool: "write_baseline" };
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      "A baseline covers the whole project, so it takes no path, kinds or since.",
    );
  },
  plan: ({ kinds = [], baseline: _, ...args }) => send("check_project", { ...args, kinds }),
  text: checkText,
  // A result that an earlier release journaled has no `passed`.
  failed: ({ passed, totalFindings }) => !(passed ?? totalFindings === 0),
  formats: { sarif: { args: { limit: 10_000 }, render: toSarif } },
});

export const writeBaseline = defineTool({
  name: "write_baseline",
  description:
    "Accept all of check_project's present findings, and list the GUIDs that belong to packages, in a file to commit. Later checks report only what is new.",
  hazard: "write",
  example: "--dry-run",
  input: () => z.object({}),
  plan: () => send("write_baseline", undefined),
  text: ({ path, changed, accepted, foreignGuids }) =>
    `${changed ? `Wrote ${path}; commit it` : `${path} is up to date`}. It accepts ${plural(accepted, "finding")}, and lists ${plural(foreignGuids, "GUID")} from outside the project.`,
});
