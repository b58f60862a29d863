import { defineChange, defineRead } from "../../backends/context.ts";
import { prepareFileWrites } from "../../backends/files/file-writes.ts";
import { admitPaths } from "../../backends/files/recording.ts";
import { baselineBytes, baselinePath, baselineText } from "../../project/check/baseline.ts";
import { makeBaseline } from "../../project/check/check-project.ts";
import { findUnusedAssets } from "../../project/unused/find-unused.ts";
import { type CheckArgs, checkReport } from "./check-report.ts";

export const check = defineRead({
  name: "check_project",
  run: async (args: CheckArgs, { assets, signal }) => checkReport(await assets(), args, signal),
  target: ({ path }) => path,
});

export const writeBaseline = defineChange({
  name: "write_baseline",
  durability: "write-ahead",
  async prepare(_: undefined, context) {
    await admitPaths(context, [baselinePath]);
    const before = baselineBytes(context.folders.root);
    const baseline = await makeBaseline(await context.assets(), context.signal);
    const text = baselineText(baseline);
    // Git may have checked it out with Windows' line ends.
    const after = Buffer.from(before?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
    const change = await prepareFileWrites(context, { files: [{ path: baselinePath, before: before ?? null, after }] });
    return {
      ...change,
      apply: async () => ({
        path: baselinePath,
        changed: (await change.apply()).changed.length > 0,
        accepted: baseline.findings.length,
        foreignGuids: baseline.packageGuids.length + baseline.unverifiedGuids.length,
      }),
    };
  },
  target: () => baselinePath,
});

export const unused = defineRead({
  name: "find_unused_assets",
  run: async ({ path }: { path?: string }, { assets, signal }) => findUnusedAssets(await assets(), path, signal),
  target: ({ path }) => path,
});
