import { ScenewardError } from "../common/errors.ts";
import { nearestNames } from "../common/nearest-name.ts";
import { showName, showPath } from "../common/show-name.ts";
import { type Inspection, type InspectQuery, isOfType } from "./inspection.ts";
import { selectParts } from "./locate-object.ts";
import type { ObjectPart } from "./object-ref.ts";
import { foldFieldName, namesOf, parsePropertyPath, resolvePropertyPath, serializedPath } from "./property-path.ts";

/** Reads one GameObject or asset from one back end. */
export type Inspector = (query: InspectQuery) => Promise<Inspection>;

export function queryFor(type?: string, propertyPath?: string): InspectQuery {
  return { type, propertyPath, maxDepth: 8, maxChildren: propertyPath ? 10_000 : 200, maxProperties: 50_000 };
}

/** Inspects only a component or sub-asset, or only a property. Back ends need know only exact types and paths. */
export async function inspectSelection(inspector: Inspector, part?: ObjectPart, typed?: string): Promise<Inspection> {
  async function read(propertyPath?: string, type = part?.type): Promise<Inspection> {
    const whole = await inspector({ ...queryFor(type, propertyPath), withImporter: part?.isImporter });
    if (!part) return whole;
    const objects = selectParts(whole.path ?? whole.file, whole.objects, part);
    const found = objects[0]?.type ?? "";
    // One that was chosen by its name had its properties left out, since its type was not known.
    return type === part.type && type !== found && !isOfType(found, type)
      ? read(propertyPath, found)
      : { ...whole, objects };
  }
  async function readProperty(path: string): Promise<Inspection | undefined> {
    const whole = await read(path);
    const objects = whole.objects.filter(({ properties }) => properties.length > 0);
    return objects.length > 0 ? { ...whole, objects } : undefined;
  }

  const property = typed?.trim();
  if (!property) return read();
  const exact = await readProperty(serializedPath(property));
  if (exact) return exact;
  const { objects, path, file } = await read();
  const properties = objects.flatMap((object) => object.properties);
  const steps = parsePropertyPath(property);
  const resolved = resolvePropertyPath(steps, properties);
  const found = resolved && (await readProperty(resolved));
  if (found) return found;

  const names = resolved ? [] : namesOf(properties);
  const holding = names.filter((name) => foldFieldName(name).includes(steps[0]?.plain ?? ""));
  const candidates = [...new Set([...holding, ...nearestNames(steps[0]?.name ?? "", names, 3)])].slice(0, 10);
  const message = `Nothing in ${showPath(path ?? file)} has the property ${showName(serializedPath(property))}.`;
  const next = candidates.length > 0 ? "Use one of the candidates, or leave property out to see all." : undefined;
  throw new ScenewardError("PROPERTY_NOT_FOUND", message, { candidates, next });
}
