import * as z from "zod";
import { someLines } from "../../common/more-lines.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { defineTool, type Family, type ResultOf, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import type { ListedPackage } from "./package-list.ts";

const send = senderFor<typeof commands>();

const packageRisk = "It changes the project's packages, whose code runs with your rights.";

const packageIds = z.array(z.string().trim().min(1)).min(1).max(100);

function packageLine({ name, version, source, direct }: ListedPackage): string {
  const marks = [source !== "registry" && source, !direct && "dependency"].filter(Boolean);
  return `${name} ${clip(version, 200)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
}

const listPackages = defineTool({
  name: "list_packages",
  description: "The project's packages, with their versions. Works with no Editor too.",
  hazard: "read",
  example: "--filter physics",
  input: () => z.object({ filter: z.string().optional().describe("Part of a name") }),
  async *plan({ filter = "" }) {
    const listed = yield* send("list_packages", undefined);
    return { ...listed, packages: listed.packages.filter(({ name }) => name.includes(filter.toLowerCase())) };
  },
  text({ packages, source }) {
    const prefix = "com.unity.modules.";
    const modules = packages.filter(({ name }) => name.startsWith(prefix)).map(({ name }) => name.slice(prefix.length));
    const others = packages.filter(({ name }) => !name.startsWith(prefix));
    return [
      `${plural(packages.length, "package")}, from ${source === "files" ? "files" : "the Editor"}`,
      ...someLines(others.map(packageLine), { budget: 2800, next: "use filter" }),
      ...(modules.length > 0 ? [`${prefix}*: ${clip(modules.join(", "), 1000)}`] : []),
    ].join("\n");
  },
});

function changeText(change: ResultOf<typeof commands.changePackages>): string {
  const lines = [
    ...change.added.map((one) => `Added ${packageLine(one)}`),
    ...change.removed.map((one) => `Removed ${packageLine(one)}`),
  ];
  return [
    ...(lines.length > 0
      ? someLines(lines, { budget: 2800, next: "list_packages lists them" })
      : ["The packages are as they were."]),
    ...(change.compileError ? [`The scripts do not compile now: ${clip(change.compileError, 500)}`] : []),
    ...someLines(change.warnings ?? [], { budget: 600, lineLength: 400, indent: "Warning: " }),
  ].join("\n");
}

const addPackages = defineTool({
  name: "add_packages",
  description:
    "Add or update packages, and wait until their scripts are loaded. With no Editor it writes NAME@VERSION into the manifest.",
  hazard: "danger",
  risk: packageRisk,
  example: "--packages com.unity.cinemachine --dry-run",
  input: () => z.object({ packages: packageIds.describe("NAME, NAME@VERSION, a git URL, or file:PATH from Packages") }),
  plan: ({ packages }) => send("change_packages", { add: packages, remove: [] }),
  text: changeText,
  failed: ({ success }) => !success,
});

const removePackages = defineTool({
  name: "remove_packages",
  description: "Remove packages from the manifest, and wait until the scripts are compiled without them.",
  hazard: "danger",
  risk: packageRisk,
  example: "--packages com.unity.modules.audio --dry-run",
  input: () => z.object({ packages: packageIds.describe("Their names") }),
  plan: ({ packages }) => send("change_packages", { add: [], remove: packages }),
  text: changeText,
  failed: ({ success }) => !success,
});

export const packages: Family = {
  tools: () => [listPackages, addPackages, removePackages],
  commands: () => import("./commands.ts"),
};
