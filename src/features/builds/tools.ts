import * as z from "zod";
import { someLines } from "../../common/more-lines.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import type { BuildReport } from "./commands.ts";

const send = senderFor<typeof commands>();

const buildRisk = "A build runs the project's build code and replaces its output, and can't be cancelled or reverted.";

const target = z.string().optional().describe("A BuildTarget, such as StandaloneWindows64; default the active one");
const unsaved = z.enum(["save", "discard"]).optional().describe("For the user's unsaved work");

function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function reportText(report: BuildReport, details: string[]): string {
  const { success, result, target, output, seconds, bytes, errors, warnings, messages, targetNotRestored } = report;
  const counts = `${plural(errors, "error")}, ${plural(warnings, "warning")}`;
  return [
    success
      ? `Built ${output} for ${target}: ${size(bytes)} in ${seconds.toFixed(1)} s, ${counts}.`
      : `The build for ${target} ${result === "cancelled" ? "was cancelled" : "failed"}: ${counts}.`,
    ...(targetNotRestored ? [`Unity would not switch back to ${targetNotRestored}.`] : []),
    ...(report.profile ? [`The active build profile was ${report.profile}.`] : []),
    ...(report.profileNotRestored ? ["Unity would not activate that profile again."] : []),
    ...someLines(report.settled, { budget: 300 }),
    ...someLines(details, { budget: 1200 }),
    ...someLines(
      messages.map(({ type, message }) => `${type}: ${clip(message, 400)}`),
      { budget: 1700, next: "get_console_logs lists them" },
    ),
  ].join("\n");
}

const buildPlayer = defineTool({
  name: "build_player",
  description: "Build a player and return the report. The project's settings and active target stay as they were.",
  hazard: "danger",
  risk: buildRisk,
  example: "--development --dry-run",
  help: { development: "Make a development build" },
  input: () =>
    z.object({
      target,
      scenes: z
        .array(z.string())
        .optional()
        .describe("Paths or names, first scene first; default those of the build settings"),
      development: z.boolean().optional(),
      defines: z
        .array(z.string().regex(/^[A-Za-z_][A-Za-z0-9_]*$/))
        .optional()
        .describe("Extra scripting defines, for this build only"),
      output: z.string().optional().describe("A folder in the project; default Builds/TARGET"),
      unsaved,
    }),
  plan: (order) => send("build_player", order),
  text: (report) => reportText(report, [`Scenes: ${clip(report.scenes.join(", "), 1000)}`]),
  failed: ({ success }) => !success,
});

const buildAssetBundles = defineTool({
  name: "build_asset_bundles",
  description: "Build the asset bundles that the assets' importers name, and return their sizes.",
  hazard: "danger",
  risk: buildRisk,
  example: "--compression lz4 --dry-run",
  input: () =>
    z.object({
      target,
      compression: z.enum(["lzma", "lz4", "none"]).optional().describe("Default lzma"),
      output: z.string().optional().describe("A folder in the project; default AssetBundles/TARGET"),
      unsaved,
    }),
  plan: (order) => send("build_asset_bundles", order),
  text: (report) =>
    reportText(
      report,
      report.bundles.map(({ name, bytes }) => `${name}: ${size(bytes)}`),
    ),
  failed: ({ success }) => !success,
});

export const builds: Family = {
  tools: () => [buildPlayer, buildAssetBundles],
  commands: () => import("./commands.ts"),
};
