import * as z from "zod";
import { nextPageLine } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import { unreadLine } from "../assets/unread-line.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const notSeen =
  "Not seen: paths and names that code puts together at run time, code in DLLs and in registry packages, " +
  "build scripts outside the project, unsaved changes and other branches. Source files that people keep on purpose are listed too.";

function sizeText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function assetText({ path, bytes }: { path: string; bytes: number }): string {
  return `${oneLine(path)} (${sizeText(bytes)})`;
}

export const findUnusedAssets = defineTool({
  name: "find_unused_assets",
  description:
    "List the assets that nothing reaches from built scenes, Resources, Addressables, bundles, settings or code, largest first. In doubt, an asset counts as used.",
  hazard: "read",
  example: "--limit 20",
  input: () =>
    z.object({ path: z.string().max(1000).optional().describe("List only those in this folder"), ...pageArguments }),
  async *plan({ path, limit, ...args }) {
    const cursor = parseCursor(args.cursor);
    const { assets, ...found } = yield* send("find_unused_assets", { path });
    const list = { cursor, limit, total: assets.length, version: versionOf(assets, ({ path }) => path) };
    const { shown, ...page } = pageOf(assets.slice(cursor?.offset ?? 0), list, assetText);
    const totalBytes = assets.reduce((sum, { bytes }) => sum + bytes, 0);
    return { source: "files", totalAssets: assets.length, totalBytes, assets: shown, ...found, notSeen, ...page };
  },
  text(result) {
    const { totalAssets, totalBytes, assetsConsidered, withheld, builtScenes } = result;
    const heading =
      withheld > 0
        ? `No asset can be called unused: ${plural(withheld, "asset")} may be used by a file that could not be read. Fetch or repair it, then call again.`
        : `${totalAssets} of ${plural(assetsConsidered, "asset")} ${totalAssets === 1 ? "is" : "are"} unused (${sizeText(totalBytes)}). Code, packages and special folders are never listed.`;
    return [
      heading,
      ...result.assets.map(assetText),
      ...nextPageLine(result),
      ...(builtScenes === 0 ? ["The build settings list no scene, so every scene counts as used."] : []),
      ...unreadLine(result.unread),
      ...(totalAssets > 0 ? [result.notSeen] : []),
    ].join("\n");
  },
});
