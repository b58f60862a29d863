import { byText, foldCase, nameOf, stemOf, tidyPath } from "../../common/asset-path.ts";
import { orUndefined } from "../../common/errors.ts";
import type { Entry } from "../index/file-tree.ts";
import { mentionsOf } from "./asset-mentions.ts";

/** Finds the assets that a string may mean, in any letter case. */
export class AssetFinder {
  readonly #byName = new Map<string, string[]>();
  readonly #foldersByName = new Map<string, string[]>();
  readonly #sorted: { folded: string; path: string }[];

  constructor(entries: readonly Entry[]) {
    for (const entry of entries) {
      const { path, isFolder } = entry;
      const shaderName = /\.shader$/i.test(path) ? mentionsOf(entry).shaderName : undefined;
      const names = isFolder ? [nameOf(path)] : [nameOf(path), stemOf(path), shaderName ?? stemOf(path)];
      const table = isFolder ? this.#foldersByName : this.#byName;
      for (const name of new Set(names.map(foldCase))) table.get(name)?.push(path) ?? table.set(name, [path]);
    }
    const files = entries.filter(({ isFolder }) => !isFolder);
    this.#sorted = files
      .map(({ path }) => ({ folded: foldCase(path), path }))
      .sort((a, b) => byText(a.folded, b.folded));
  }

  /** The files with that name, with or without its extension, and all whose paths start so. */
  meantBy(text: string): string[] {
    const decoded = text.includes("%") ? (orUndefined(() => decodeURIComponent(text)) ?? text) : text;
    const whole = foldCase(decoded.trim().replace(/\\+/g, "/"));
    const name = nameOf(whole.replace(/[?#].*/, ""));
    // The part of "Shader/Name/PASS" before the pass is a shader's name.
    const names = [whole, nameOf(whole), name, whole.slice(0, Math.max(0, whole.lastIndexOf("/")))];
    // Code adds the rest of a path that ends early, or that has a placeholder.
    const start = /(?:^|\/)(assets\/[^{*]+)/.exec(whole)?.[1];
    return [...new Set(names)].flatMap((it) => this.named(it)).concat(start ? this.startingWith(start) : []);
  }

  named(name: string): string[] {
    return this.#byName.get(foldCase(name)) ?? [];
  }

  /** The folders whose paths end in this text, which code may put after `Application.dataPath`. */
  foldersMeantBy(text: string): string[] {
    const path = foldCase(tidyPath(text.replace(/^\{[^}]*\}/, "").replace(/\/[^/]*[{*].*/, ""))).replace(/^\//, "");
    return (this.#foldersByName.get(nameOf(path)) ?? []).filter((folder) => foldCase(folder).endsWith(`/${path}`));
  }

  startingWith(start: string): string[] {
    const folded = foldCase(start);
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#sorted[middle]?.folded ?? "") < folded) low = middle + 1;
      else high = middle;
    }
    while (this.#sorted[high]?.folded.startsWith(folded)) high++;
    return this.#sorted.slice(low, high).map(({ path }) => path);
  }
}
