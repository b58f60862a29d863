import type { Sourced } from "../../backends/editor/editor-access.ts";
import { versionOf } from "../../common/paging.ts";
import { defineCommand } from "../../engine/command.ts";
import type { SaveFormat, SearchOutcome, SearchQuery } from "../../project/asset-results.ts";
import type { ReferenceQuery } from "../../project/references/find-references.ts";

interface SearchArgs extends SearchQuery {
  offset: number;
  limit: number;
  saveAs?: SaveFormat;
}

const search = defineCommand({
  name: "search_assets",
  hazard: "read",
  async run({ offset, limit, saveAs, ...query }: SearchArgs, context) {
    async function files(): Promise<SearchOutcome> {
      const { searchFiles } = await import("../../project/search/search-files.ts");
      return searchFiles(await context.assets(), query, context.signal);
    }
    async function editor(): Promise<SearchOutcome> {
      const { searchEditor } = await import("./editor-search.ts");
      const { resolveScope } = await import("../../project/index/path-scope.ts");
      const path = query.path === undefined ? undefined : resolveScope(await context.assets(), query.path);
      return searchEditor(context.editor, { ...query, path }, saveAs ? Number.POSITIVE_INFINITY : offset + limit);
    }
    // Unity Search has no answer to an empty query, while files can list a folder.
    const listsFolder =
      query.query.trim() === "" && query.types.length + query.extensions.length + query.providers.length === 0;
    const found: Sourced<SearchOutcome> = listsFolder
      ? { ...(await files()), source: "files" }
      : await context.editor.readEither({ editor, files });
    // The Editor is asked only for as many hits as the page needs, so their number must stand for them.
    const keys = found.source === "files" ? found.hits.map(({ path }) => path) : [query.query, String(found.total)];
    const page = { ...found, version: versionOf(keys, (key) => key), hits: found.hits.slice(offset, offset + limit) };
    if (!saveAs) return { ...page, savedTo: undefined };
    const { saveHits } = await import("./save-hits.ts");
    return { ...page, savedTo: await saveHits(context.folders.root, found.hits, saveAs) };
  },
});

const providers = defineCommand({
  name: "list_search_providers",
  hazard: "read",
  run: (_: undefined, { editor }) =>
    editor.readEither({
      editor: async () => ({ providers: await (await import("./editor-search.ts")).editorProviders(editor) }),
      files: async () => ({ providers: [(await import("../../project/search/search-files.ts")).fileProvider] }),
    }),
});

const references = defineCommand({
  name: "find_references",
  hazard: "read",
  target: ({ asset }: ReferenceQuery) => asset,
  async run(query: ReferenceQuery, context) {
    const { findReferences } = await import("../../project/references/find-references.ts");
    return findReferences(await context.assets(), query, context.signal);
  },
});

const dependencies = defineCommand({
  name: "find_dependencies",
  hazard: "read",
  target: ({ asset }: { asset: string; recursive: boolean }) => asset,
  async run({ asset, recursive }, context) {
    const { findDependencies } = await import("../../project/references/find-dependencies.ts");
    return findDependencies(await context.assets(), asset, recursive, context.signal);
  },
});

const resolve = defineCommand({
  name: "resolve_assets",
  hazard: "read",
  async run(inputs: string[], context) {
    const { resolveAssets } = await import("../../project/references/resolve-assets.ts");
    return resolveAssets(await context.assets(), inputs, context.signal);
  },
});

const check = defineCommand({
  name: "check_project",
  hazard: "read",
  target: ({ path }: { path?: string }) => path,
  async run({ path }, context) {
    const { checkProject } = await import("../../project/check/check-project.ts");
    return checkProject(await context.assets(), path, context.signal);
  },
});

export const assets = { search, providers, references, dependencies, resolve, check };
