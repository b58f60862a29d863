/* Where a project names an asset by its path or its name, which no GUID follows when the asset moves. */
import { extensionOf, stemOf } from "../../common/asset-path.ts";
import { buildSettingsPath } from "../check/check-settings.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { linesMentioning, resourceNamesOf, scriptsMentioning } from "../scripts/code-search.ts";
import { ScriptIndex } from "../scripts/script-index.ts";
import { ReferenceIndex } from "./reference-index.ts";
import { literalPattern, searchText } from "./text-search.ts";

export interface PathMention {
  path: string;
  /** For a script. */
  line?: number;
  text?: string;
}

/** A name that goes on is another name. */
const endOfName = "(?![\\w-])";

/** The lines of scripts that name `from` in a way that won't fit `to`. For a scene or folder, other assets too. */
export async function mentionsOfOldPath(
  index: AssetIndex,
  { from, to }: { from: string; to: string },
  signal: AbortSignal,
): Promise<PathMention[]> {
  // Code often adds the rest of a path to Application.dataPath.
  const tail = from.replace(/^Assets\/(?=.*\/)/, "");
  const newNames = loadNamesOf(to);
  const strings = loadNamesOf(from).filter((name) => !newNames.includes(name));
  const query = { strings, paths: [tail] };
  const inCode = scriptsMentioning(await ScriptIndex.of(index, signal), query).flatMap((entry) =>
    linesMentioning(entry, query).map((line) => ({ path: entry.path, ...line })),
  );
  if (extensionOf(from) !== ".unity" && !index.entryOf(from)?.isFolder) return inCode;

  // Unity breaks a long text at a space.
  const pattern = new RegExp(literalPattern(from).replaceAll(" ", "\\s+") + endOfName, "g");
  const files = (await ReferenceIndex.of(index).all(signal)).filter(({ entry }) => entry.path !== buildSettingsPath);
  const { matches } = await searchText(files, (text) => Array.from(text.matchAll(pattern), (one) => one.index), signal);
  return [...inCode, ...matches.map(({ file }) => ({ path: file.entry.path }))];
}

/** What SceneManager.LoadScene and Resources.Load take for it. */
function loadNamesOf(path: string): string[] {
  const asScene = [stemOf(path), path.replace(/^Assets\/|\.unity$/g, "")];
  return [...(extensionOf(path) === ".unity" ? asScene : []), ...resourceNamesOf(path)];
}
