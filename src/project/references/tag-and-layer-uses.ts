import { foldCase } from "../../common/asset-path.ts";
import { asText } from "./event-calls.ts";
import type { FindInText } from "./text-search.ts";

/** A key or an override's path with the word "tag" in its last name, and then its value or its list of values. */
const tagField =
  /(?:Tag|(?<![a-z])tag)[\w>]{0,80}(?:\.Array\.data\[\d+\]'?)?(?:'?\r?\n +value)?:( .*|(?:\r?\n *- .*){1,500})/g;

/** Objects with the tag, and string fields for tags that hold it. */
export function tagUses(tag: string): FindInText {
  const wanted = foldCase(tag);
  return (text, { entry }) => {
    if (entry.path === "ProjectSettings/TagManager.asset") return [];
    return [...text.matchAll(tagField)].flatMap(({ 0: whole, 1: values = "", index }) =>
      [...values.matchAll(/(?<=^ |\n *- )\S.*/g)]
        .filter(([value]) => foldCase(asText(value)) === wanted)
        .map((value) => index + whole.length - values.length + value.index),
    );
  };
}

const layerField = /(?<=[ .])m_(Layer|Bits|LayerCollisionMatrix)(?:'?\r?\n +value)?: (-?[\da-f]+)(?=[\r\n}])/g;

/** Objects on the layer, masks that include it, and a collision matrix that makes an exception for it. */
export function layerUses(layer: number): FindInText {
  function isUse(key: string | undefined, value: string): boolean {
    if (key === "Layer") return Number(value) === layer;
    // A mask that is set to Everything says nothing of any one layer.
    if (key === "Bits") return (Number(value) | 0) !== -1 && ((Number(value) >>> layer) & 1) === 1;
    return /[^f]/.test(value.slice(layer * 8, layer * 8 + 8));
  }
  return (text) =>
    [...text.matchAll(layerField)]
      .filter(([, key, value = ""]) => isUse(key, value))
      .map(({ 0: whole, 2: value = "", index }) => index + whole.length - value.length);
}
