import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { nextPageLine } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor } from "../../common/paging.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import { type SearchHit, type SearchProvider, saveFormats } from "../../project/asset-results.ts";
import { typeByExtension } from "../../project/asset-types.ts";
import { linesByFolder } from "./by-folder.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const defaultHits = 50;

/** These go into a query, so they may hold none of its syntax. */
const words = z
  .array(
    z
      .string()
      .refine(
        (word) => /^(?:\*?\.)?[\p{L}\p{N}_][\p{L}\p{N}_.]{0,99}$/u.test(word),
        "expected one name, without spaces",
      ),
  )
  .max(50);

function hitText({ name, path, type, id }: SearchHit, shortPath = path): string {
  const label = path.includes(name) ? oneLine(shortPath) : `${oneLine(name, 100)}: ${oneLine(shortPath)}`;
  const saysMore = type && type !== "GameObject" && type !== typeByExtension(path);
  return [label, id && `#${id}`, saysMore && `(${oneLine(type, 100)})`].filter(Boolean).join(" ");
}

function origin({ source, note }: { source: string; note?: string }): string {
  return `from ${source === "editor" ? "the editor" : "files"}.${note ? ` ${oneLine(note, 500)}` : ""}`;
}

export const unitySearch = defineTool({
  name: "unity_search",
  description:
    'Search with Unity Search, as in "door t:prefab l:hero". With no Editor: assets by name, t:, l: and path.',
  hazard: "read",
  example: '--query "coin t:prefab"',
  help: {
    query: "Words and filters, in Unity Search's syntax",
    types: "Only assets of these types, such as prefab",
    extensions: "Only files with these extensions",
  },
  listed: { rank: 1 },
  input: () =>
    z.object({
      query: z.string().max(1000).optional(),
      providers: words.optional().describe("Ids from get_provider_details"),
      types: words.optional(),
      extensions: words.optional(),
      path: z.string().max(1000).optional().describe("Only in this folder"),
      saveAs: z.enum(saveFormats).optional().describe("Also write all hits to a file"),
      ...pageArguments,
    }),
  async *plan({ query = "", providers = [], types = [], extensions: typed = [], path, saveAs, limit, ...args }) {
    if (query.trim() === "" && types.length + typed.length === 0 && !path) {
      throw new ScenewardError("INVALID_ARGUMENT", "Give a query, or types, extensions or a path.");
    }
    const cursor = parseCursor(args.cursor);
    const offset = cursor?.offset ?? 0;
    const extensions = typed.map((extension) => `.${extension.replace(/^\*?\./, "").toLowerCase()}`);
    const search = { query, providers, types, extensions, path, saveAs, offset, limit: limit ?? defaultHits };
    const { source, note, total, hits, warnings, savedTo, version } = yield* send("search_assets", search);
    const { shown, ...rest } = pageOf(hits, { cursor, limit, total, version }, (hit) => hitText(hit));
    return { source, note, totalHits: total, hits: shown, warnings, savedTo, ...rest };
  },
  text: (result) =>
    [
      `${plural(result.totalHits, "hit")} ${origin(result)}`,
      ...result.warnings.slice(0, 4).map((warning) => oneLine(warning, 400)),
      ...linesByFolder(result.hits, ({ id, path }) => (id ? undefined : path), hitText),
      ...nextPageLine(result, result.savedTo ? "" : ", or saveAs for all in a file"),
      ...(result.savedTo ? [`All hits are in ${result.savedTo}`] : []),
    ].join("\n"),
});

function providerText({ id, name, filterId, active, explicitOnly }: SearchProvider): string {
  const notes = [filterId && `prefix ${filterId}`, !active && "inactive", explicitOnly && "only when named"];
  return oneLine(`${id}: ${[name, ...notes].filter(Boolean).join(", ")}`, 150);
}

export const getProviderDetails = defineTool({
  name: "get_provider_details",
  description: "List unity_search's providers.",
  hazard: "read",
  example: "",
  input: () => z.object({ provider: z.string().max(100).optional().describe("Only this id") }),
  async *plan({ provider }) {
    const { source, note, providers } = yield* send("list_search_providers", undefined);
    const wanted = providers.filter(({ id }) => provider === undefined || id.toLowerCase() === provider.toLowerCase());
    if (provider !== undefined && wanted.length === 0) {
      const where = source === "editor" ? "The Editor has" : "Without the Editor there is";
      const candidates = providers.map(({ id }) => id);
      throw new ScenewardError("INVALID_ARGUMENT", `${where} no search provider "${provider}".`, { candidates });
    }
    return { source, note, providers: wanted };
  },
  text: (result) =>
    [
      `${plural(result.providers.length, "provider")} ${origin(result)}`,
      ...result.providers.map(providerText),
      ...(result.source === "files"
        ? ['Files answer words, "phrases", *, t:, l:, dir:, ext:, name:, a:, - and or. The rest needs the Editor.']
        : []),
    ].join("\n"),
});
