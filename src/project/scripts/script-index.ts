import { byText, extensionOf } from "../../common/asset-path.ts";
import { readText } from "../../common/decode-text.ts";
import { orUndefined, unlessThrown } from "../../common/errors.ts";
import type { Truth } from "../../formats/csharp/conditions.ts";
import type { FileDeclarations } from "../../formats/csharp/declarations.ts";
import { CSharpSource, UnreadableScript } from "../../formats/csharp/source.ts";
import { decodeLines } from "../../formats/yaml/source.ts";
import type { TypeCatalog } from "../../scene/type-catalog.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { FactStore } from "../index/fact-store.ts";
import type { Entry } from "../index/file-tree.ts";
import { Pacer } from "../index/pacer.ts";
import { DeclarationTable } from "./declaration-table.ts";
import { ScriptCatalog, type UnreadScript } from "./script-catalog.ts";
import { readScriptFacts, type ScriptFacts, scriptFactsFormat, unopenedScript } from "./script-facts.ts";

export interface IndexedScript {
  readonly entry: Entry;
  readonly facts: ScriptFacts;
}

const instances = new WeakMap<AssetIndex, ScriptIndex>();

/** What the project's scripts declare, with every change that `index` has seen. */
export async function typeCatalogOf(index: AssetIndex, signal: AbortSignal): Promise<TypeCatalog> {
  return (await ScriptIndex.of(index, signal)).types;
}

/** The declarations, identifiers and strings of every script. Each is read once, and again when it has changed. */
export class ScriptIndex {
  readonly #store: FactStore<ScriptFacts>;
  readonly #scripts = new Map<string, IndexedScript>();
  readonly #table = new DeclarationTable();
  readonly #unread = new Map<string, UnreadScript>();
  /** Scripts that could not be opened, as happens on Windows while another program writes one. */
  readonly #retries = new Set<string>();
  #version: number | undefined;
  #types: TypeCatalog | undefined;

  private constructor(readonly index: AssetIndex) {
    this.#store = index.openStore("scripts", scriptFactsFormat);
  }

  static async of(index: AssetIndex, signal: AbortSignal): Promise<ScriptIndex> {
    const scripts = instances.get(index) ?? new ScriptIndex(index);
    instances.set(index, scripts);
    await scripts.#refresh(signal);
    return scripts;
  }

  get types(): TypeCatalog {
    this.#types ??= new ScriptCatalog(this.index, this.#table, this.unread, editorSymbols(this.index));
    return this.#types;
  }

  /** The types as they would be with these scripts written, for a dry run. */
  async typesWith(assets: AssetCatalog, written: ReadonlyMap<string, Buffer>): Promise<TypeCatalog> {
    const parse = await loadParse();
    const table = new DeclarationTable();
    for (const [path, { facts }] of this.#scripts) table.set(path, facts.declarations);
    const unread = this.unread.filter(({ path }) => !written.has(path));
    for (const [path, bytes] of written) {
      const declarations = unlessThrown(UnreadableScript, () => parse(new CSharpSource(decodeLines(bytes))));
      table.set(path, declarations);
      if (!declarations) unread.push({ path, cause: "its new text can't be parsed" });
    }
    return new ScriptCatalog(assets, table, unread, editorSymbols(this.index));
  }

  get unread(): UnreadScript[] {
    return [...this.#unread.values()].sort((a, b) => byText(a.path, b.path));
  }

  /** In no order. */
  scripts(): Iterable<IndexedScript> {
    return this.#scripts.values();
  }

  /** Calls may overlap or be cancelled. Each step brings one script up to date, so no work is lost or done twice. */
  async #refresh(signal: AbortSignal): Promise<void> {
    const { index } = this;
    const { version } = index;
    if (version === this.#version && this.#retries.size === 0) return;
    const changed = index.changedSince(this.#version);
    const paths = changed ?? [...Array.from(index.entries(), ({ path }) => path), ...this.#scripts.keys()];
    const pacer = new Pacer(signal);
    for (const path of [...paths, ...this.#retries].filter((path) => extensionOf(path) === ".cs")) {
      if (pacer.due) await pacer.rest();
      await this.#update(path);
    }
    if (!changed) this.#store.retain(this.#scripts);
    // GUIDs and Unity's version bear on the catalog too.
    this.#types = undefined;
    this.#version = Math.max(version, this.#version ?? 0);
  }

  async #update(path: string): Promise<void> {
    const entry = this.index.entryOf(path);
    if (entry === this.#scripts.get(path)?.entry && !this.#retries.has(path)) return;
    this.#retries.delete(path);
    const facts = entry && !entry.isFolder ? (this.#store.get(entry) ?? (await this.#read(entry))) : undefined;
    if (entry !== this.index.entryOf(path)) return this.#update(path);
    if (entry && facts) this.#scripts.set(path, { entry, facts });
    else this.#scripts.delete(path);
    if (facts?.unread) this.#unread.set(path, { path, cause: facts.unread });
    else this.#unread.delete(path);
    this.#table.set(path, facts?.declarations);
    this.#types = undefined;
  }

  async #read(entry: Entry): Promise<ScriptFacts> {
    const parse = await loadParse();
    try {
      const facts = readScriptFacts(entry, parse);
      this.#store.set(entry, facts);
      return facts;
    } catch (error) {
      const facts = unopenedScript(error);
      this.#retries.add(entry.path);
      return facts;
    }
  }
}

let parserModule: Promise<typeof import("../../formats/csharp/parser.ts")> | undefined;

/** With a current cache, tree-sitter is never loaded. */
async function loadParse(): Promise<(source: CSharpSource) => FileDeclarations> {
  parserModule ??= import("../../formats/csharp/parser.ts");
  const { loadParser, parseDeclarations } = await parserModule;
  const parser = await loadParser();
  return (source) => parseDeclarations(parser, source);
}

/** What the Editor defines for certain. Symbols for platforms and packages, and the user's own, are unknown. */
function editorSymbols(index: AssetIndex): (symbol: string) => Truth {
  const file = index.fileOf("ProjectSettings/ProjectVersion.txt");
  const [, major, minor] =
    /m_EditorVersion:\s*(\d+)\.(\d+)/.exec((file && orUndefined(() => readText(file))) ?? "") ?? [];
  return (symbol) => {
    const since = /^UNITY_(\d+)_(\d+)_OR_NEWER$/.exec(symbol);
    if (since && major) return (Number(major) - Number(since[1]) || Number(minor) - Number(since[2])) >= 0;
    return symbol === "UNITY_EDITOR" || undefined;
  };
}
