import { ScenewardError } from "../../common/errors.ts";
import { nearestNames } from "../../common/nearest-name.ts";
import { showName, showPath } from "../../common/show-name.ts";
import type { Inspection } from "../../scene/inspection.ts";

function plain(name: string): string {
  return name.replace(/^m_|^_|^<|>k__BackingField$| /g, "").toLowerCase();
}

/**
 * A property path with its first name as Unity has it, where that was typed as set_properties takes it: in another
 * case, or without `m_`. Throws with the near names unless one fits.
 */
export function respelled(propertyPath: string, { objects, path, file }: Inspection): string {
  const [first = "", ...rest] = propertyPath.split(".");
  const names = new Set(objects.flatMap(({ properties }) => properties.map(({ name }) => name)));
  if (names.size === 0 || names.has(first)) return propertyPath;
  const [fitting, other] = [...names].filter((name) => plain(name) === plain(first));
  if (fitting && !other) return [fitting, ...rest].join(".");
  const holding = [...names].filter((name) => plain(name).includes(plain(first)));
  const candidates = [...new Set([...holding, ...nearestNames(first, names, 3)])].slice(0, 10);
  const message = `Nothing in ${showPath(path ?? file)} has the property ${showName(propertyPath)}.`;
  const next = candidates.length > 0 ? "Use one of the candidates, or leave property out to see all." : undefined;
  throw new ScenewardError("PROPERTY_NOT_FOUND", message, { candidates, next });
}
