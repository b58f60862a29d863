import { byText, extensionOf, foldCase, isMeta, isWithin, nameOf, stemOf } from "../../common/asset-path.ts";
import { ScenewardError, systemCode } from "../../common/errors.ts";
import { clip } from "../../common/text-budget.ts";
import { spritesOf } from "../../formats/sprites.ts";
import { unlessUnreadable } from "../../formats/yaml/index.ts";
import type { SearchHit, SearchOutcome, SearchProvider, SearchQuery } from "../asset-results.ts";
import { isModel, typeByExtension, typesKnownByExtension } from "../asset-types.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { Entry } from "../index/file-tree.ts";
import { Pacer } from "../index/pacer.ts";
import { resolveScope } from "../index/path-scope.ts";
import { typeOfHolder } from "../references/describe-use.ts";
import { ReferenceIndex } from "../references/reference-index.ts";
import { type Holder, SiteReader } from "../references/site-reader.ts";
import { readImporter } from "../scene/read-asset.ts";
import { subAssetsOf } from "../scene/sub-assets.ts";
import { matchesWildcards, parseQuery, type Term } from "./search-query.ts";

export const fileProvider: SearchProvider = {
  id: "asset",
  name: "Project",
  filterId: "p:",
  active: true,
  priority: 25,
  explicitOnly: false,
};

const assetProviders = ["asset", "adb", "find"];

/** Further names that `t:` takes for a type, as Unity's Project window does. */
const aliases: Record<string, string[]> = {
  sceneasset: ["scene"],
  monoscript: ["script", "textasset"],
  texture2d: ["texture"],
  rendertexture: ["texture"],
  cubemap: ["texture"],
  audioclip: ["audio"],
  videoclip: ["video"],
  animationclip: ["animation"],
  animatorcontroller: ["runtimeanimatorcontroller"],
  animatoroverridecontroller: ["runtimeanimatorcontroller"],
  physicmaterial: ["physicsmaterial"],
  physicsmaterial: ["physicmaterial"],
  assemblydefinitionasset: ["asmdef"],
};

const fullyKnownTypes = new Set([
  ...typesKnownByExtension().map(foldCase),
  ...Object.values(aliases).flat(),
  ...["prefab", "model", "file", "folder", "scriptableobject", "object", "sprite"],
]);

const modelPartTypes = ["mesh", "material", "animationclip", "avatar"];

const mainObjects = new WeakMap<Entry, Holder | undefined>();

/** Answers what names, paths and `.meta` files can, and refuses a filter that needs more. */
export async function searchFiles(index: AssetIndex, search: SearchQuery, signal: AbortSignal): Promise<SearchOutcome> {
  const scope = resolveScope(index, search.path);
  const { alternatives, ignored, otherProvider } = parseQuery(search.query);
  const others = otherProvider ? [otherProvider] : search.providers.filter((id) => !assetProviders.includes(id));
  const warnings: string[] = [];
  if (others.length > 0) {
    warnings.push(
      `Not searched: ${clip(others.join(", "), 200)}. Files answer only the asset provider; find_game_objects searches scenes.`,
    );
    if (otherProvider || others.length === search.providers.length) return { total: 0, hits: [], warnings };
  }
  if (ignored.length > 0) {
    // Hits that ignore a filter would pass for an answer to the whole query.
    const isRef = ignored.some((token) => /^-?ref[:=]/i.test(token));
    const message = `Only the Editor's search can apply ${clip(ignored.join(" "), 200)}. Files answer words, t:, l:, dir:, ext:, name:, a:, - and or.`;
    throw new ScenewardError("UNSUPPORTED", message, {
      next: isRef ? "Use find_references, which answers ref: from files." : "Search without it.",
    });
  }
  const types = search.types.map(foldCase);
  const asked = [...types, ...alternatives.flat().flatMap(({ filter, value }) => (filter === "t" ? value : []))];
  const partlyKnown = asked.filter((type) => !fullyKnownTypes.has(type));
  if (partlyKnown.length > 0) {
    warnings.push(
      `t:${clip(partlyKnown.join(", t:"), 200)} matched only .asset files of exactly that class, and FBX models that hold one. Files don't show subclasses or other sub-assets; for components use find_game_objects.`,
    );
  }

  const wantsSubAssets = asked.some((type) => type === "sprite" || modelPartTypes.includes(type));
  const ranked: { hit: SearchHit; rank: number }[] = [];
  const words = alternatives.flat().filter(({ filter, negated }) => filter === "word" && !negated);
  const phrase = words.map(({ value }) => value).join(" ");
  const pacer = new Pacer(signal);
  for (const entry of [...index.entries()]) {
    if (pacer.due) await pacer.rest();
    const { path, isFolder } = entry;
    if (isMeta(path) || !path.includes("/") || (scope ? !isWithin(path, scope) : path.startsWith("ProjectSettings/")))
      continue;
    if (search.extensions.length > 0 && (isFolder || !search.extensions.includes(extensionOf(path)))) continue;
    const asset = new Candidate(index, entry);
    const possible = alternatives.filter((terms) => terms.every((term) => term.filter === "t" || asset.meets(term)));
    if (possible.length === 0) continue;
    // The type is checked last, since it needs the file to be opened.
    if (!isFolder && extensionOf(path) === ".asset") asset.main = await mainObjectOf(index, entry, signal);
    if (wantsSubAssets && !isFolder) asset.inside = typesInside(index, path, asked);
    if (!possible.some((terms) => terms.every((term) => term.filter !== "t" || asset.meets(term)))) continue;
    if (types.length > 0 && !types.some((type) => asset.typeNames().includes(type))) continue;
    const closeness = asset.stem === phrase ? 0 : asset.stem.startsWith(phrase) ? 1 : 2;
    const name = isFolder ? nameOf(path) : stemOf(path);
    const hit = { provider: fileProvider.id, name, path, type: asset.type() || undefined, guid: index.guidOf(path) };
    ranked.push({ hit, rank: closeness + (entry.immutable ? 3 : 0) });
  }
  ranked.sort((a, b) => a.rank - b.rank || byText(a.hit.path, b.hit.path));
  return { total: ranked.length, hits: ranked.map(({ hit }) => hit), warnings };
}

class Candidate {
  readonly path: string;
  readonly stem: string;
  main: Holder | undefined;
  /** The types of its sub-assets, where the query asks for such a type. */
  inside: string[] = [];

  constructor(
    readonly index: AssetIndex,
    readonly entry: Entry,
  ) {
    this.path = foldCase(entry.path);
    this.stem = entry.isFolder ? nameOf(this.path) : stemOf(this.path);
  }

  type(): string {
    if (this.entry.isFolder) return "DefaultAsset";
    return this.main ? typeOfHolder(this.index, this.main) : typeByExtension(this.path);
  }

  typeNames(): string[] {
    const type = foldCase(this.type());
    const names = [
      "object",
      this.entry.isFolder ? "folder" : "file",
      type,
      ...this.inside,
      ...(Object.hasOwn(aliases, type) ? (aliases[type] ?? []) : []),
    ];
    if (this.entry.isFolder) return names;
    if (extensionOf(this.path) === ".prefab") names.push("prefab");
    else if (isModel(this.path)) names.push("model");
    else if (this.main?.type === "MonoBehaviour") names.push("scriptableobject");
    return names;
  }

  meets(term: Term): boolean {
    return this.#matches(term) !== term.negated;
  }

  #matches({ filter, value, exact }: Term): boolean {
    const { path, stem } = this;
    switch (filter) {
      case "t":
        return this.typeNames().includes(value);
      case "l": {
        const labels = this.index.metaOf(this.entry.path)?.labels?.map(foldCase) ?? [];
        return labels.some((label) => (exact ? label === value : label.startsWith(value)));
      }
      case "dir":
        return `/${path}`.includes(`/${value.replace(/^\/|\/$/g, "")}/`);
      case "ext":
        return !this.entry.isFolder && extensionOf(path) === `.${value.replace(/^\./, "")}`;
      case "a":
        return value === "all" || path.startsWith(`${value}/`);
      case "name":
      case "word":
        if (exact) return value === stem || value === nameOf(path);
        // The extension counts only where one is typed, or "mat" would find every material.
        return matchesWildcards(value.includes("/") ? path : value.includes(".") ? nameOf(path) : stem, value);
    }
  }
}

/** As in Unity's Project window, a texture is found by its sprites, and a model by its meshes, materials and clips. */
function typesInside(index: AssetIndex, path: string, asked: readonly string[]): string[] {
  if (asked.includes("sprite") && typeByExtension(path) === "Texture2D") {
    const importer = unlessUnreadable(() => readImporter(index, path));
    return spritesOf(importer?.value, "").length > 0 ? ["sprite"] : [];
  }
  if (!isModel(path) || !asked.some((type) => modelPartTypes.includes(type))) return [];
  const types = subAssetsOf(index, path)
    .list()
    .map(({ type }) => foldCase(type));
  return modelPartTypes.filter((type) => types.includes(type));
}

async function mainObjectOf(index: AssetIndex, entry: Entry, signal: AbortSignal): Promise<Holder | undefined> {
  if (mainObjects.has(entry)) return mainObjects.get(entry);
  const [file] = await ReferenceIndex.of(index).scan([entry], signal);
  if (!file || file.facts.documents.starts.length === 0) return undefined;
  let reader: SiteReader | undefined;
  try {
    reader = new SiteReader(entry, file.facts);
    mainObjects.set(entry, reader.mainObject());
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  } finally {
    reader?.close();
  }
  return mainObjects.get(entry);
}
