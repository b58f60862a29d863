import { defineChange, type ProjectContext } from "../../backends/context.ts";
import { admitSavingAll } from "../../backends/implicit-save.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import type { BuildOutcome } from "../../generated/sceneward/v1/build_pb.ts";
import { readLoggedLines } from "../../link/values.ts";
import type { UnsavedChoice } from "../scenes/unsaved.ts";
import { confineBuildOutput, rememberBuildOutput } from "./build-output.ts";

interface Order extends UnsavedChoice {
  target?: string;
  output?: string;
}

export interface PlayerOrder extends Order {
  scenes?: string[];
  development?: boolean;
  defines?: string[];
}

export interface BundleOrder extends Order {
  compression?: "lzma" | "lz4" | "none";
}

type ReportedAsIs = "result" | "target" | "output" | "seconds" | "bytes" | "errors" | "warnings" | "settled";

export interface BuildReport extends Pick<BuildOutcome, ReportedAsIs> {
  success: boolean;
  messages: { type: string; message: string }[];
  targetNotRestored?: string;
  /** From Unity 6: the build profile that was active, which supplies scenes and settings. */
  profile?: string;
  profileNotRestored?: true;
}

/** Admits the output folder. `build` gets the order as the Editor takes it. */
async function prepareBuild<Report>(
  { what, usualFolder, ...order }: Order & { what: string; usualFolder: string },
  context: ProjectContext,
  build: (order: Order & { folderPerTarget: boolean }) => Promise<Report>,
): Promise<PreparedChange<Report>> {
  const output = confineBuildOutput(context.folders, order.output ?? usualFolder);
  await context.admit({ paths: [output] });
  await admitSavingAll(context, order.unsaved);
  const folderPerTarget = order.output === undefined;
  const place = folderPerTarget ? `a folder of ${output}` : output;
  return {
    preview: async () => ({
      changes: [`Build ${what} for ${order.target ?? "the active target"} into ${place}`],
      notRevertible: "The build's output.",
      unchecked: "Whether the target's module is installed, the scenes exist, work is unsaved, and the build succeeds.",
    }),
    apply() {
      rememberBuildOutput(context.folders, output);
      return build({ ...order, output, folderPerTarget });
    },
  };
}

function readOutcome(outcome: BuildOutcome | undefined): BuildReport {
  if (outcome === undefined) throw new ScenewardError("EDITOR_ERROR", "The Editor gave no report of the build.");
  const { result, target, output, seconds, bytes, errors, warnings, settled } = outcome;
  return {
    success: result === "succeeded",
    ...{ result, target, output, seconds, bytes, errors, warnings },
    messages: readLoggedLines(outcome.messages),
    settled,
    targetNotRestored: outcome.targetNotRestored || undefined,
    profile: outcome.profile || undefined,
    profileNotRestored: outcome.profileNotRestored || undefined,
  };
}

export const buildPlayer = defineChange({
  name: "build_player",
  hazard: "danger",
  durability: "ledger",
  writesAnywhere: true,
  async prepare({ scenes: names, development, defines, ...given }: PlayerOrder, context) {
    const catalog = await context.assets();
    const scenes = names?.map((name) => catalog.resolve(name, [".unity"]));
    const what = development ? "a development player" : "a player";
    return prepareBuild({ ...given, what, usualFolder: "Builds" }, context, async (order) => {
      const { outcome } = await context.editor.change("buildPlayer", { order, scenes, development, defines });
      return { ...readOutcome(outcome), scenes: outcome?.scenes ?? [] };
    });
  },
  target: ({ target }) => target,
});

export const buildAssetBundles = defineChange({
  name: "build_asset_bundles",
  hazard: "danger",
  durability: "ledger",
  writesAnywhere: true,
  prepare: ({ compression, ...given }: BundleOrder, context) =>
    prepareBuild({ ...given, what: "the asset bundles", usualFolder: "AssetBundles" }, context, async (order) => {
      const { outcome } = await context.editor.change("buildAssetBundles", { order, compression });
      return { ...readOutcome(outcome), bundles: outcome?.bundles.map(({ name, bytes }) => ({ name, bytes })) ?? [] };
    }),
  target: ({ target }) => target,
});
