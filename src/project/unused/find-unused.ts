import { posix } from "node:path";
import { byText, extensionOf, isMeta, isWithin, stemOf, withoutMeta } from "../../common/asset-path.ts";
import type { UnreadFiles } from "../asset-results.ts";
import { formatOf, isModel, typeByExtension } from "../asset-types.ts";
import { baselinePath } from "../check/baseline.ts";
import { buildScenes } from "../check/check-settings.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { Entry } from "../index/file-tree.ts";
import { Pacer } from "../index/pacer.ts";
import { resolveScope } from "../index/path-scope.ts";
import { unreadFiles } from "../references/unread-files.ts";
import type { ScriptFacts } from "../scripts/script-facts.ts";
import { ScriptIndex } from "../scripts/script-index.ts";
import { AssetFinder } from "./asset-finder.ts";
import { type AssetMentions, mentionsOf } from "./asset-mentions.ts";
import { canBeUnused, editorAssemblyFolders, packageResourceFolders, TypeSearches } from "./roots.ts";

export interface UnusedAssets {
  /** The largest come first. */
  assets: { path: string; bytes: number }[];
  /** How many files were of a kind and in a place that can be unused. */
  assetsConsidered: number;
  /** How many are not listed, since a file that is in use could not be read and may use any of them. */
  withheld: number;
  /** Files that are in use and could not be read. Those that withhold assets come first. */
  unread: UnreadFiles;
  /** With no scene in the build settings, every scene counts as used. */
  builtScenes: number;
}

export async function findUnusedAssets(
  index: AssetIndex,
  path: string | undefined,
  signal: AbortSignal,
): Promise<UnusedAssets> {
  const scope = resolveScope(index, path);
  const scripts = await ScriptIndex.of(index, signal);
  const entries = [...index.entries()].filter(({ path }) => !isMeta(path) && path !== baselinePath);
  const reach = new Reach(index, new AssetFinder(entries.filter(({ path }) => path.startsWith("Assets/"))));
  const editorFolders = editorAssemblyFolders(index);
  const searches = new TypeSearches(index, scripts.types, editorFolders);
  const pacer = new Pacer(signal);
  for (const { entry, facts } of scripts.scripts()) {
    if (pacer.due) await pacer.rest();
    if (entry.immutable) continue;
    reach.addScript(entry, facts);
    searches.addScript(facts);
  }
  const builtScenes = buildScenes(index)?.length ?? 0;
  for (const entry of entries) {
    if (pacer.due) await pacer.rest();
    const { path, isFolder, immutable } = entry;
    const meta = immutable ? undefined : metaEntryOf(index, path);
    const asset = extensionOf(path) === ".asset" && canBeUnused(path) ? mentionsOf(entry) : undefined;
    // What can't be read may be a setting or an Addressables group.
    const isFoundAnyway = asset?.isRoot || asset?.unread || asset?.scripts?.some((script) => searches.mayFind(script));
    const isScene = builtScenes === 0 && extensionOf(path) === ".unity";
    if ((!isFolder && !canBeUnused(path)) || isFoundAnyway || isScene || (meta && mentionsOf(meta).isRoot))
      reach.add(path);
  }
  for (const folder of [...editorFolders, ...packageResourceFolders(index)]) reach.add(folder);
  await reach.follow(pacer);

  const considered = entries.filter(
    ({ path, isFolder }) => !isFolder && canBeUnused(path) && (!scope || isWithin(path, scope)),
  );
  const assets = considered
    .filter(({ path }) => !reach.used.has(path))
    .map(({ path, size }) => ({ path, bytes: size }));
  assets.sort((a, b) => b.bytes - a.bytes || byText(a.path, b.path));
  const blind = [
    ...reach.blind,
    ...index.folderProblems().filter(({ cause }) => !/^(the same folder|a link to a folder)/.test(cause)),
  ];
  return {
    assets: blind.length > 0 ? [] : assets,
    assetsConsidered: considered.length,
    withheld: blind.length > 0 ? assets.length : 0,
    unread: unreadFiles([...blind, ...reach.bounded]),
    builtScenes,
  };
}

/** Windows and macOS pair a `.meta` with its asset in any letter case. */
function metaEntryOf(index: AssetIndex, path: string): Entry | undefined {
  const claims = index.entryOf(`${path}.meta`) ? [path] : index.claimsOf(index.guidOf(path) ?? "");
  return index.entryOf(`${claims.find((claim) => index.assetOfMeta(claim) === path)}.meta`);
}

/** The files that are in use, and all that they may use in turn. */
class Reach {
  /** A Set's loop also visits what is added meanwhile, so this is the queue too. */
  readonly used = new Set<string>();
  /** Unread files that may use any asset. */
  readonly blind: UnreadFiles["files"] = [];
  /** Unread files for which all that they could use was kept. */
  readonly bounded: UnreadFiles["files"] = [];
  readonly #seenNames = new Set<string>();
  #keepsAllMaterials = false;

  constructor(
    readonly index: AssetIndex,
    readonly finder: AssetFinder,
  ) {}

  /** A folder stands for all that is in it. */
  add(path: string): void {
    this.used.add(path);
  }

  addScript(entry: Entry, { identifiers, strings, unread }: ScriptFacts): void {
    const buildsPaths = /\n(dataPath|AssetDatabase)\n/.test(identifiers);
    // A script that the index could not read is searched as plain text.
    if (unread && strings === "") this.#addMentions(entry, mentionsOf(entry));
    for (const text of strings.split("\n")) {
      this.#addName(text);
      for (const guid of text.match(/\b[0-9a-f]{32}\b/gi) ?? []) this.#addGuid(guid.toLowerCase());
      if (buildsPaths) this.#addAll(this.finder.foldersMeantBy(text));
      for (const [, label = ""] of buildsPaths ? text.matchAll(/\bl:(\S+)/g) : []) this.#addLabel(label);
    }
  }

  async follow(pacer: Pacer): Promise<void> {
    for (const path of this.used) {
      if (pacer.due) await pacer.rest();
      const entry = this.index.entryOf(path);
      if (entry?.isFolder) this.#addAll(this.finder.startingWith(`${path}/`));
      if (!entry || entry.isFolder) continue;
      const meta = metaEntryOf(this.index, path);
      if (meta) this.#addMentions(meta, mentionsOf(meta));
      if (extensionOf(path) !== ".cs") this.#addMentions(entry, mentionsOf(entry));
      // Baked lighting, NavMesh and occlusion data lie in a folder with the scene's name.
      if (extensionOf(path) === ".unity") this.add(path.slice(0, -".unity".length));
    }
  }

  #addMentions({ path }: Entry, { guids, names, materialSearch, unread }: AssetMentions): void {
    for (const guid of guids) this.#addGuid(guid);
    for (const name of names) {
      this.#addName(name);
      // Unity takes a texture of that name in any format.
      if (isModel(path) || extensionOf(path) === ".mtl")
        this.#addAll(this.finder.named(stemOf(name)).filter(isTexture));
    }
    if (materialSearch && !this.#keepsAllMaterials) {
      this.#keepsAllMaterials = materialSearch === "everywhere";
      const found =
        materialSearch === "nearby" ? this.#nearby(withoutMeta(path), "Materials") : this.finder.startingWith("");
      this.#addAll(found.filter((it) => extensionOf(it) === ".mat"));
    }
    if (unread) this.#addUnread(path, unread);
  }

  #addUnread(path: string, cause: string): void {
    const folder = `${posix.dirname(path)}/`;
    const isBaked = this.index.entryOf(`${posix.dirname(path)}.unity`) !== undefined;
    if (isModel(path))
      this.#addAll([...this.finder.startingWith(folder), ...this.#nearby(path, "Textures")].filter(isTexture));
    else if (isBaked) this.#addAll(this.finder.startingWith(folder));
    // Such a file is a picture, a sound or the like, which uses nothing.
    else if (!formatOf(path) && !isMeta(path)) return;
    (isModel(path) || (isBaked && extensionOf(path) === ".asset") ? this.bounded : this.blind).push({ path, cause });
  }

  /** The files in every folder of this name that lies beside a model or above it. That is where Unity looks. */
  #nearby(model: string, name: string): string[] {
    const folders = model.split("/").slice(0, -1);
    return folders.flatMap((_, at) => this.finder.startingWith(`${folders.slice(0, at + 1).join("/")}/${name}/`));
  }

  #addGuid(guid: string): void {
    for (const claim of this.index.claimsOf(guid)) this.add(this.index.assetOfMeta(claim) ?? claim);
  }

  #addName(name: string): void {
    if (this.#seenNames.has(name)) return;
    this.#seenNames.add(name);
    this.#addAll(this.finder.meantBy(name));
  }

  #addLabel(label: string): void {
    const has = (path: string): boolean | undefined =>
      this.index.metaOf(path)?.labels?.some((it) => it.toLowerCase().startsWith(label.toLowerCase()));
    this.#addAll(this.index.paths().filter(has));
  }

  #addAll(paths: readonly string[]): void {
    for (const path of paths) this.add(path);
  }
}

function isTexture(path: string): boolean {
  return typeByExtension(path) === "Texture2D";
}
