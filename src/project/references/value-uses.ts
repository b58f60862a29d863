import { someNames } from "../../common/more-lines.ts";
import { showName } from "../../common/show-name.ts";
import { layerNumber } from "../../scene/layers.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { layerNames } from "../scene/settings.ts";
import { typeCatalogOf } from "../scripts/script-index.ts";
import { fieldUses, parseFieldQuery } from "./field-uses.ts";
import type { FoundUses } from "./found-uses.ts";
import { objectUses, parseObjectQuery } from "./object-uses.ts";
import type { ScannedFile } from "./reference-index.ts";
import { layerUses, tagUses } from "./tag-and-layer-uses.ts";
import { type FindInText, searchText } from "./text-search.ts";

/** One of these is given. */
export interface ValueQuery {
  object?: string;
  field?: string;
  tag?: string;
  layer?: string;
  /** The path of the scene or prefab that holds `object`. */
  scene?: string;
  /** The script that declares `field`. */
  guid?: string;
}

interface ValueSearch extends Omit<FoundUses, "lists"> {
  find: FindInText;
  isRelevant?(file: ScannedFile): boolean;
}

/** Where files hold an object, a field, a tag or a layer. */
export async function valueUses(
  index: AssetIndex,
  files: readonly ScannedFile[],
  query: ValueQuery,
  signal: AbortSignal,
): Promise<FoundUses> {
  const { find, isRelevant, notSearched, ...found } = await searchFor(index, query, signal);
  const { matches, unopened } = await searchText(isRelevant ? files.filter(isRelevant) : files, find, signal);
  const missed = unopened.length > 0 ? [`${someNames(unopened, 3)} (can't be opened)`] : [];
  return { ...found, lists: { valueFiles: matches }, notSearched: [...notSearched, ...missed] };
}

async function searchFor(index: AssetIndex, query: ValueQuery, signal: AbortSignal): Promise<ValueSearch> {
  if (query.object !== undefined) {
    const target = await parseObjectQuery(index, query.object, query.scene ?? "");
    const inPrefab = target.object.file.path.endsWith(".prefab");
    return {
      ...objectUses(target),
      subject: target.label,
      code: { strings: [target.object.name, target.object.path].filter(Boolean) },
      notSearched: [
        "uses of its children",
        "animation paths",
        "code that finds it by type or tag",
        ...(inPrefab ? ["its copies in instances of other prefabs that nest this one"] : []),
      ],
    };
  }
  if (query.field !== undefined) {
    const types = await typeCatalogOf(index, signal);
    const field = parseFieldQuery(query.field, types, query.guid ? types.ofScript(query.guid) : undefined);
    return {
      find: fieldUses(index, types, field),
      subject: `the field ${showName(field.name)} of ${field.owner ? showName(field.owner.name) : "any class"}`,
      code: { identifiers: [field.name], strings: field.keys },
      notSearched: ["import settings", "presets", "JSON and other text", "DLLs"],
    };
  }
  if (query.tag !== undefined) {
    return {
      find: tagUses(query.tag),
      subject: `the tag ${showName(query.tag)}`,
      code: { strings: [query.tag] },
      notSearched: ['text fields without "tag" in their name', "tags that code computes", "DLLs"],
    };
  }
  const layers = layerNames(index);
  const layer = layerNumber(query.layer ?? "", layers);
  const name = layers[layer];
  return {
    find: layerUses(layer),
    subject: name ? `the layer ${showName(name)} (${layer})` : `layer ${layer}`,
    code: { strings: name ? [name] : [] },
    notSearched: ["masks set to Everything", "its number in code or in an int field", "DLLs"],
  };
}
