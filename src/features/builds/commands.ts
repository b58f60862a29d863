import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { type CommandContext, defineCommand } from "../../engine/command.ts";
import type { BuildOutcome, InstalledPackage } from "../../generated/sceneward/v1/build_pb.ts";
import type { ListedPackage } from "../packages/package-list.ts";

interface Order {
  target?: string;
  output?: string;
  unsaved?: "save" | "discard";
}

export interface PlayerOrder extends Order {
  scenes?: string[];
  development?: boolean;
  defines?: string[];
}

export interface BundleOrder extends Order {
  compression?: "lzma" | "lz4" | "none";
}

export interface BuildReport {
  success: boolean;
  result: string;
  target: string;
  output: string;
  seconds: number;
  bytes: number;
  errors: number;
  warnings: number;
  messages: { type: string; message: string }[];
  /** What was saved or discarded first. */
  settled: string[];
  targetNotRestored?: string;
}

export interface PackageChange {
  add: string[];
  remove: string[];
}

const packageFiles = ["Packages/manifest.json", "Packages/packages-lock.json"];

async function admitOutput({ output }: Order, fallback: string, context: CommandContext): Promise<string> {
  const { confineBuildOutput } = await import("./build-output.ts");
  const path = confineBuildOutput(context.folders, output ?? fallback);
  await context.admit({ paths: [path] });
  return path;
}

async function placeOrder(
  order: Order,
  fallback: string,
  context: CommandContext,
): Promise<Order & { folderPerTarget: boolean }> {
  const { rememberBuildOutput } = await import("./build-output.ts");
  const output = await admitOutput(order, fallback, context);
  rememberBuildOutput(context.folders, output);
  return { target: order.target, unsaved: order.unsaved, output, folderPerTarget: order.output === undefined };
}

async function previewBuild(what: string, order: Order, fallback: string, context: CommandContext): Promise<Preview> {
  const folder = await admitOutput(order, fallback, context);
  const place = order.output === undefined ? `a folder of ${folder}` : folder;
  return {
    changes: [`Build ${what} for ${order.target ?? "the active target"} into ${place}`],
    notRevertible: "The build's output.",
    unchecked: "Whether the target's module is installed, the scenes exist, work is unsaved, and the build succeeds.",
  };
}

async function readOutcome(outcome: BuildOutcome | undefined): Promise<BuildReport> {
  const { readLoggedLines } = await import("../../link/logged-lines.ts");
  if (outcome === undefined) throw new ScenewardError("EDITOR_ERROR", "The Editor gave no report of the build.");
  const { result, target, output, seconds, bytes, errors, warnings, settled } = outcome;
  return {
    success: result === "succeeded",
    ...{ result, target, output, seconds, bytes, errors, warnings },
    messages: readLoggedLines(outcome.messages),
    settled,
    targetNotRestored: outcome.targetNotRestored || undefined,
  };
}

function byName(packages: (InstalledPackage | ListedPackage)[]): ListedPackage[] {
  return packages
    .map(({ name, version, source, direct }) => ({ name, version, source, direct }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function admitPackages({ add, remove }: PackageChange, { admit, folders }: CommandContext): Promise<void> {
  const { namesOwnPackage } = await import("../packages/own-package.ts");
  if ([...add, ...remove].some((id) => namesOwnPackage(id, folders.root))) {
    throw new ScenewardError("DENIED", "No tool may change Sceneward's own package.", {
      next: "Leave that to the user.",
    });
  }
  await admit({ paths: packageFiles });
}

export const builds = {
  player: defineCommand({
    name: "build_player",
    hazard: "danger",
    writesAnywhere: true,
    target: ({ target }: PlayerOrder) => target,
    async run({ scenes: names, development, defines, ...rest }: PlayerOrder, context) {
      const catalog = await context.assets();
      const scenes = names?.map((name) => catalog.resolve(name, [".unity"]));
      const order = await placeOrder(rest, "Builds", context);
      const { outcome } = await context.editor.change("buildPlayer", { order, scenes, development, defines });
      return { ...(await readOutcome(outcome)), scenes: outcome?.scenes ?? [] };
    },
    preview: (order, context) =>
      previewBuild(order.development ? "a development player" : "a player", order, "Builds", context),
  }),

  bundles: defineCommand({
    name: "build_asset_bundles",
    hazard: "danger",
    writesAnywhere: true,
    target: ({ target }: BundleOrder) => target,
    async run({ compression, ...rest }: BundleOrder, context) {
      const order = await placeOrder(rest, "AssetBundles", context);
      const { outcome } = await context.editor.change("buildAssetBundles", { order, compression });
      const bundles = outcome?.bundles.map(({ name, bytes }) => ({ name, bytes })) ?? [];
      return { ...(await readOutcome(outcome)), bundles };
    },
    preview: (order, context) => previewBuild("the asset bundles", order, "AssetBundles", context),
  }),

  listPackages: defineCommand({
    name: "list_packages",
    hazard: "read",
    run: (_args: undefined, { editor, folders }) =>
      editor.readEither({
        editor: async () => ({ packages: byName((await editor.read("listPackages", {})).packages) }),
        async files() {
          const { listPackagesFromFiles } = await import("../packages/package-list.ts");
          return { packages: byName(listPackagesFromFiles(folders.root)) };
        },
      }),
  }),

  changePackages: defineCommand({
    name: "change_packages",
    hazard: "danger",
    target: ({ add, remove }: PackageChange) => [...add, ...remove].join(", "),
    async run(change: PackageChange, context) {
      await admitPackages(change, context);
      const { added, removed, compileError } = await context.editor.change("changePackages", change);
      return {
        success: compileError === "",
        added: byName(added),
        removed: byName(removed),
        compileError: compileError || undefined,
      };
    },
    async preview(change, context) {
      await admitPackages(change, context);
      return {
        changes: [
          ...change.add.map((id) => `Add the package ${id}`),
          ...change.remove.map((id) => `Remove the package ${id}`),
        ],
        unchecked: "Whether the Package Manager can resolve them, what they depend on, and what their scripts do.",
      };
    },
  }),
};
