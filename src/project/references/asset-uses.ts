import { extensionOf, stemOf, withoutMeta } from "../../common/asset-path.ts";
import { readText } from "../../common/decode-text.ts";
import { orUndefined } from "../../common/errors.ts";
import { plural } from "../../common/text-budget.ts";
import type { TypeSchema } from "../../scene/type-catalog.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { mayLoad, resourceLoads, resourceNamesOf } from "../scripts/code-search.ts";
import type { ScriptIndex } from "../scripts/script-index.ts";
import { folderUsers } from "./folder-users.ts";
import type { FoundUses } from "./found-uses.ts";
import { type FileMatch, mentionsOf, mergedByFile } from "./matches.ts";
import type { ScannedFile } from "./reference-index.ts";

/** Code can name these without a path. For any other asset the scripts are not read. */
export function isNamedInCode(asset: string): boolean {
  return [".cs", ".unity", ".inputactions"].includes(extensionOf(asset)) || resourceNamesOf(asset).length > 0;
}

/** `asset` is undefined for a GUID that is not on disk. */
export function assetUses(
  index: AssetIndex,
  files: readonly ScannedFile[],
  { asset, guid }: { asset?: string; guid: string },
  scripts: ScriptIndex | undefined,
): FoundUses {
  const elsewhere = (matches: FileMatch[]): FileMatch[] =>
    matches.filter(({ file }) => withoutMeta(file.entry.path) !== asset);
  const lists = {
    files: elsewhere(mentionsOf(files, "references", guid)),
    stringFiles: elsewhere(mentionsOf(files, "strings", guid)),
    folderFiles: asset ? mergedByFile(folderUsers(index, files, asset)) : [],
  };
  if (!asset || !scripts) return { lists, notSearched: ["code, which may load it by a path, a name or an address"] };
  if (extensionOf(asset) === ".cs") {
    const classes = scripts.types.declaredIn(asset);
    const subclasses = subclassesOf(classes, scripts);
    const guids = new Set(subclasses.flatMap((type) => type.guids).filter((other) => other !== guid));
    // A nested type is named through the type around it, and its own name is often a common one.
    const outermost = classes.filter(
      ({ fullName, namespace, name }) => fullName === (namespace ? `${namespace}.${name}` : name),
    );
    const identifiers = outermost.length > 0 ? outermost.map(({ name }) => name) : [stemOf(asset)];
    return {
      lists: {
        ...lists,
        subclassFiles: mergedByFile([...guids].flatMap((other) => mentionsOf(files, "references", other))),
      },
      subclasses,
      code: { identifiers, strings: identifiers, except: asset },
      notSearched: ["calls of its extension methods", "reflection", "DLLs", "[SerializeReference] values"],
    };
  }
  const names = resourceNamesOf(asset);
  const loads = resourceLoads(scripts).filter((load) => names.some((name) => mayLoad(load, name)));
  const blind = loads.filter(({ isComputed, path }) => isComputed && path === "");
  const sceneNames = extensionOf(asset) === ".unity" ? [stemOf(asset), asset.replace(/^Assets\/|\.unity$/g, "")] : [];
  return {
    lists,
    loads: loads.filter((load) => !blind.includes(load)),
    code: { strings: [asset, ...names, ...sceneNames], identifiers: wrapperClassOf(index, asset) },
    notSearched: [
      ...(blind.length > 0 ? [`${plural(blind.length, "Resources.Load call")} with a computed path`] : []),
      ...(sceneNames.length > 0 ? ["loading by build index"] : []),
      "names that code computes or that a field holds as text",
    ],
  };
}

function subclassesOf(classes: readonly TypeSchema[], scripts: ScriptIndex): TypeSchema[] {
  const all = new Set(classes.flatMap((type) => scripts.types.subclassesOf(type)));
  return [...all].filter((type) => !classes.includes(type));
}

/** The class that the Input System generates from an actions asset. Code uses the asset through it. */
function wrapperClassOf(index: AssetIndex, asset: string): string[] {
  const file = extensionOf(asset) === ".inputactions" ? index.fileOf(`${asset}.meta`) : undefined;
  const meta = (file && orUndefined(() => readText(file))) ?? "";
  if (!/generateWrapperCode: 1/.test(meta)) return [];
  return [/wrapperClassName: (\w+)/.exec(meta)?.[1] ?? stemOf(asset).replace(/\W/g, "")];
}
