import * as z from "zod";
import { nextPageLine } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import { type Finding, type FindingKind, findingKinds } from "../../project/asset-results.ts";
import type * as commands from "./commands.ts";
import { unreadLine } from "./unread-line.ts";

const send = senderFor<typeof commands>();

const cures: Partial<Record<FindingKind, string>> = {
  missingMeta: "import_assets makes Unity write it.",
  orphanedMeta:
    "if its asset is spelled otherwise, rename the asset with move_asset, which keeps the GUID; else delete_assets takes the .meta.",
};

function findingText({ kind, path, line, message }: Finding): string {
  return `${oneLine(path)}${line === undefined ? "" : `:${line}`}: ${kind}: ${oneLine(message, 700)}`;
}

export const checkProject = defineTool({
  name: "check_project",
  description:
    "Find missing scripts, broken references, .meta faults, duplicate GUIDs, merge conflicts and LFS pointers in saved files.",
  hazard: "read",
  example: "",
  input: () =>
    z.object({
      path: z.string().max(1000).optional().describe("Only this folder or file"),
      kinds: z.array(z.enum(findingKinds)).optional(),
      ...pageArguments,
    }),
  async *plan({ path, kinds = [], limit, ...args }) {
    const cursor = parseCursor(args.cursor);
    const offset = cursor?.offset ?? 0;
    const checked = yield* send("check_project", { path });
    const findings = checked.findings.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
    const byKind: Record<string, number> = {};
    for (const { kind } of findings) byKind[kind] = (byKind[kind] ?? 0) + 1;
    const total = findings.length;
    const version = versionOf(findings, ({ path, message }) => path + message);
    const { shown, ...rest } = pageOf(findings.slice(offset), { cursor, limit, total, version }, findingText);
    return { source: "files", totalFindings: total, byKind, ...checked, findings: shown, ...rest };
  },
  text(result) {
    const { totalFindings, filesChecked, unverified, absentPackages } = result;
    const split = Object.entries(result.byKind).map(([kind, count]) => `${count} ${kind}`);
    const why =
      absentPackages.length > 0
        ? `${plural(absentPackages.length, "package is", "packages are")} not on disk (${oneLine(absentPackages.slice(0, 2).join(", "))}${absentPackages.length > 2 ? ", …" : ""}). Check again once Unity has fetched them.`
        : "a file that lists packages can't be read.";
    const doubt = `Not verified: ${plural(unverified.guids, "unknown GUID")} in ${plural(unverified.files, "file")}, since ${why}`;
    return [
      `${totalFindings === 0 ? "No findings" : plural(totalFindings, "finding")} in ${plural(filesChecked, "file")}${split.length > 0 ? `: ${split.join(", ")}` : ""}.`,
      ...result.findings.map(findingText),
      ...nextPageLine(result),
      ...findingKinds.flatMap((kind) => (result.byKind[kind] && cures[kind] ? `To mend ${kind}: ${cures[kind]}` : [])),
      ...(unverified.guids > 0 ? [doubt] : []),
      ...unreadLine(result.unread),
    ].join("\n");
  },
  failed: ({ totalFindings }) => totalFindings > 0,
});
