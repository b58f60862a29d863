import type { EditorAccess } from "../../backends/editor/editor-access.ts";
import { extensionOf, isWithin } from "../../common/asset-path.ts";
import { fieldsOf } from "../../link/values.ts";
import type { SearchHit, SearchOutcome, SearchProvider, SearchQuery } from "../../project/asset-results.ts";

/** Unity loads an asset to describe it, so no search asks for more hits than this. */
const hitLimit = 5000;

function anyOf(filter: string, values: readonly string[]): string {
  const terms = values.map((value) => `${filter}:${value}`);
  return terms.length > 1 ? `(${terms.join(" or ")})` : (terms[0] ?? "");
}

/**
 * Runs the query in Unity Search, for at least its first `wanted` hits. `search.path` must be an exact path.
 * Undefined when Unity's index of assets is missing or out of date.
 */
export async function searchEditor(
  editor: EditorAccess,
  search: SearchQuery,
  wanted: number,
): Promise<SearchOutcome | undefined> {
  const { providers, types, extensions, path } = search;
  const plainExtensions = extensions.map((extension) => extension.slice(1));
  const filters = [anyOf("t", types), anyOf("ext", plainExtensions)].filter(Boolean);
  // A provider's prefix must stay in front, and a filter must hold for both sides of an "or".
  const [, prefix = "", text = ""] = /^\s*((?:p|h|m|adb|find):)?(.*)$/is.exec(search.query) ?? [];
  const grouped = filters.length > 0 && /\sor\s|\|/i.test(text) ? `(${text})` : text;
  const query = prefix + [grouped.trim(), ...filters].filter(Boolean).join(" ");

  // Unity's `dir:` matches a folder's name anywhere, and not every provider knows `ext:`.
  const filtersHere = path !== undefined || extensions.length > 0;
  const limit = filtersHere ? hitLimit : Math.min(wanted, hitLimit);
  const reply = await editor.read("search", { query, providers, limit });
  if (reply.indexing) return undefined;
  const hits = reply.hits
    .filter((hit) => path === undefined || isWithin(hit.path, path))
    .filter((hit) => extensions.length === 0 || extensions.includes(extensionOf(hit.path)))
    .map(
      ({ provider, name, path, type, guid, id }): SearchHit => ({
        provider,
        name,
        path,
        type: type || undefined,
        guid: guid || undefined,
        id: id || undefined,
      }),
    );
  const warnings = reply.queryErrors.map((error) => `Unity Search: ${error}`);
  if (reply.cutByUnity)
    warnings.push("This version of Unity stops at 2,999 assets, so hits are missing; narrow the query.");
  const isCut = limit === hitLimit && reply.total > hitLimit;
  if (isCut) warnings.push(`Only the first ${hitLimit} of Unity's ${reply.total} hits were read; narrow the query.`);
  return { total: filtersHere || isCut ? hits.length : reply.total, hits, warnings };
}

export async function editorProviders(editor: EditorAccess): Promise<SearchProvider[]> {
  const { providers } = await editor.read("listSearchProviders", {});
  return providers.map(fieldsOf).sort((a, b) => a.priority - b.priority);
}
