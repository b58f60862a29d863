import { foldCase } from "../common/asset-path.ts";
import { ScenewardError } from "../common/errors.ts";
import { didYouMean } from "../common/nearest-name.ts";
import { showName } from "../common/show-name.ts";

/** The layer that a caller gave by its name or its number. */
export function layerNumber(layer: string, layers: readonly string[]): number {
  const named = layer === "" ? -1 : layers.findIndex((name) => foldCase(name) === foldCase(layer));
  if (named >= 0) return named;
  if (/^\d+$/.test(layer) && Number(layer) < 32) return Number(layer);
  const names = layers.filter(Boolean);
  throw new ScenewardError("INVALID_ARGUMENT", `No layer is called ${showName(layer)}.${didYouMean(layer, names)}`, {
    next: "Use one of the candidates, or a number from 0 to 31.",
    candidates: names,
  });
}
