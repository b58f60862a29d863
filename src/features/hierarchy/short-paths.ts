import { nameOf } from "../../common/asset-path.ts";
import type { InspectedObject, Inspection, Property } from "../../scene/inspection.ts";

/**
 * For the text of one page: an asset's folder is given only the first time, and never for the inspected file itself.
 * Two assets of the same name both keep their folders. A reference to the inspected GameObject loses its path.
 */
export function withShortPaths({ file, id, objects }: Inspection): InspectedObject[] {
  const pathsByName = new Map([[nameOf(file), new Set([file])]]);
  function collect({ reference, children }: Property): void {
    const asset = reference?.asset;
    if (asset) pathsByName.set(nameOf(asset), (pathsByName.get(nameOf(asset)) ?? new Set<string>()).add(asset));
    children?.forEach(collect);
  }
  for (const { properties } of objects) properties.forEach(collect);

  const given = new Set([file]);
  function shorten(property: Property): Property {
    const { reference, children, implied } = property;
    if (children) return { ...property, children: children.map(shorten) };
    if (id && reference?.id === id) return { ...property, reference: { ...reference, path: undefined } };
    if (!reference?.asset || implied) return property;
    const name = nameOf(reference.asset);
    const isKnown = given.has(reference.asset) && pathsByName.get(name)?.size === 1;
    given.add(reference.asset);
    return isKnown ? { ...property, reference: { ...reference, asset: name } } : property;
  }
  return objects.map((object) => ({ ...object, properties: object.properties.map(shorten) }));
}
