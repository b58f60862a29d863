import { chooseSource, type Sourced } from "../../backends/choose.ts";
import { defineRead, type ProjectContext } from "../../backends/context.ts";
import type { EditorAccess } from "../../backends/editor/editor-access.ts";
import { versionOf } from "../../common/paging.ts";
import type { SaveFormat, SearchOutcome, SearchQuery } from "../../project/asset-results.ts";
import { resolveScope } from "../../project/index/path-scope.ts";
import { findDependencies } from "../../project/references/find-dependencies.ts";
import { findReferences, type ReferenceQuery } from "../../project/references/find-references.ts";
import { resolveAssets } from "../../project/references/resolve-assets.ts";
import { fileProvider, searchFiles } from "../../project/search/search-files.ts";
import { editorProviders, searchEditor } from "./editor-search.ts";
import { saveHits } from "./save-hits.ts";

interface SearchArgs extends SearchQuery {
  offset: number;
  limit: number;
  saveAs?: SaveFormat;
}

const stillIndexing = "Unity Search's index is not up to date, so only assets were searched.";

/** Finds at least the first `wanted` hits. */
async function searchEither(
  query: SearchQuery,
  wanted: number,
  context: ProjectContext,
): Promise<Sourced<SearchOutcome>> {
  const files = async (): Promise<SearchOutcome> => searchFiles(await context.assets(), query, context.signal);
  async function editor(access: EditorAccess): Promise<{ found?: SearchOutcome }> {
    const path = query.path === undefined ? undefined : resolveScope(await context.assets(), query.path);
    return { found: await searchEditor(access, { ...query, path }, wanted) };
  }
  // Unity Search has no answer to an empty query, while files can list a folder.
  const listsFolder =
    query.query.trim() === "" && query.types.length + query.extensions.length + query.providers.length === 0;
  if (listsFolder) return { ...(await files()), source: "files" };
  const { found, ...origin } = await chooseSource(context, { editor, files: async () => ({ found: await files() }) });
  return found ? { ...found, ...origin } : { ...(await files()), source: "files", note: stillIndexing };
}

export const search = defineRead({
  name: "search_assets",
  async run({ offset, limit, saveAs, ...query }: SearchArgs, context) {
    const found = await searchEither(query, saveAs ? Number.POSITIVE_INFINITY : offset + limit, context);
    // The Editor is asked only for as many hits as the page needs, so their number must stand for them.
    const keys = found.source === "files" ? found.hits.map(({ path }) => path) : [query.query, String(found.total)];
    return {
      ...found,
      version: versionOf(keys, (key) => key),
      hits: found.hits.slice(offset, offset + limit),
      savedTo: saveAs && (await saveHits(context.folders.root, found.hits, saveAs)),
    };
  },
});

export const providers = defineRead({
  name: "list_search_providers",
  run: (_: undefined, context) =>
    chooseSource(context, {
      editor: async (editor) => ({ providers: await editorProviders(editor) }),
      files: async () => ({ providers: [fileProvider] }),
    }),
});

export const references = defineRead({
  name: "find_references",
  run: async (query: ReferenceQuery, { assets, signal }) => findReferences(await assets(), query, signal),
  target: ({ asset }) => asset,
});

export const dependencies = defineRead({
  name: "find_dependencies",
  run: async ({ asset, recursive }: { asset: string; recursive: boolean }, { assets, signal }) =>
    findDependencies(await assets(), asset, recursive, signal),
  target: ({ asset }) => asset,
});

export const resolve = defineRead({
  name: "resolve_assets",
  run: async (inputs: string[], { assets, signal }) => resolveAssets(await assets(), inputs, signal),
});
