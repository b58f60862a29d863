import { z } from "zod";
import { clip, plural, takeWithinBudget } from "../../common/text-budget.ts";
import { defineTool, type Tool } from "../../engine/tool.ts";
import { type BuildReport, builds } from "./commands.ts";

interface Package {
  name: string;
  version: string;
  source: string;
  direct: boolean;
}

const target = z.string().optional().describe("A BuildTarget, such as StandaloneWindows64; default the active one");
const unsaved = z.enum(["save", "discard"]).optional().describe("For the user's unsaved work");
const packageIds = z.array(z.string().trim().min(1)).min(1).max(100);

function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function withinBudget(lines: string[], budget: number, rest: string): string[] {
  const shown = takeWithinBudget(lines, (line) => line, budget);
  return shown.length < lines.length ? [...shown, `${lines.length - shown.length} more not shown${rest}.`] : shown;
}

function reportText(report: BuildReport, details: string[]): string {
  const { success, result, target, output, seconds, bytes, errors, warnings, messages, targetNotRestored } = report;
  const counts = `${plural(errors, "error")}, ${plural(warnings, "warning")}`;
  return [
    success
      ? `Built ${output} for ${target}: ${size(bytes)} in ${seconds.toFixed(1)} s, ${counts}.`
      : `The build for ${target} ${result === "cancelled" ? "was cancelled" : "failed"}: ${counts}.`,
    ...(targetNotRestored ? [`Unity would not switch back to ${targetNotRestored}.`] : []),
    ...withinBudget(report.settled, 300, ""),
    ...withinBudget(details, 1200, ""),
    ...withinBudget(
      messages.map(({ type, message }) => `${type}: ${clip(message, 400)}`),
      1700,
      "; get_console_logs lists them",
    ),
  ].join("\n");
}

const buildPlayer = defineTool({
  name: "build_player",
  description: "Build a player and return the report. The project's settings and active target stay as they were.",
  hazard: "danger",
  input: z.object({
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
  async *plan(order) {
    return yield* builds.player(order);
  },
  text: (report) => reportText(report, [`Scenes: ${clip(report.scenes.join(", "), 1000)}`]),
  failed: ({ success }) => !success,
});

const buildAssetBundles = defineTool({
  name: "build_asset_bundles",
  description: "Build the asset bundles that the assets' importers name, and return their sizes.",
  hazard: "danger",
  input: z.object({
    target,
    compression: z.enum(["lzma", "lz4", "none"]).optional().describe("Default lzma"),
    output: z.string().optional().describe("A folder in the project; default AssetBundles/TARGET"),
    unsaved,
  }),
  async *plan(order) {
    return yield* builds.bundles(order);
  },
  text: (report) =>
    reportText(
      report,
      report.bundles.map(({ name, bytes }) => `${name}: ${size(bytes)}`),
    ),
  failed: ({ success }) => !success,
});

function packageLine({ name, version, source, direct }: Package): string {
  const marks = [source !== "registry" && source, !direct && "dependency"].filter(Boolean);
  return `${name} ${clip(version, 200)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
}

const listPackages = defineTool({
  name: "list_packages",
  description: "The project's packages, with their versions. Works with no Editor too.",
  hazard: "read",
  input: z.object({ filter: z.string().optional().describe("Part of a name") }),
  async *plan({ filter = "" }) {
    const listed = yield* builds.listPackages(undefined);
    return { ...listed, packages: listed.packages.filter(({ name }) => name.includes(filter.toLowerCase())) };
  },
  text({ packages, source }) {
    const prefix = "com.unity.modules.";
    const modules = packages.filter(({ name }) => name.startsWith(prefix)).map(({ name }) => name.slice(prefix.length));
    const others = packages.filter(({ name }) => !name.startsWith(prefix));
    return [
      `${plural(packages.length, "package")}, from ${source === "files" ? "files" : "the Editor"}`,
      ...withinBudget(others.map(packageLine), 2800, "; use filter"),
      ...(modules.length > 0 ? [`${prefix}*: ${clip(modules.join(", "), 1000)}`] : []),
    ].join("\n");
  },
});

function changeText(change: { success: boolean; added: Package[]; removed: Package[]; compileError?: string }): string {
  const lines = [
    ...change.added.map((one) => `Added ${packageLine(one)}`),
    ...change.removed.map((one) => `Removed ${packageLine(one)}`),
  ];
  return [
    ...(lines.length > 0
      ? withinBudget(lines, 2800, "; list_packages lists them")
      : ["The packages are as they were."]),
    ...(change.compileError ? [`The scripts do not compile now: ${clip(change.compileError, 500)}`] : []),
  ].join("\n");
}

const addPackages = defineTool({
  name: "add_packages",
  description: "Add or update packages, and wait until their scripts are loaded.",
  hazard: "danger",
  input: z.object({ packages: packageIds.describe("NAME, NAME@VERSION, a git URL, or file:PATH from Packages") }),
  async *plan({ packages }) {
    return yield* builds.changePackages({ add: packages, remove: [] });
  },
  text: changeText,
  failed: ({ success }) => !success,
});

const removePackages = defineTool({
  name: "remove_packages",
  description: "Remove packages from the manifest, and wait until the scripts are compiled without them.",
  hazard: "danger",
  input: z.object({ packages: packageIds.describe("Their names") }),
  async *plan({ packages }) {
    return yield* builds.changePackages({ add: [], remove: packages });
  },
  text: changeText,
  failed: ({ success }) => !success,
});

export const buildTools: Tool[] = [buildPlayer, buildAssetBundles, listPackages, addPackages, removePackages];
