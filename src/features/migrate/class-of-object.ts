import { isModel } from "../../project/asset-types.ts";
import type { ObjectLookup } from "../../project/check/object-lookup.ts";
import type { TypeCatalog, TypeSchema } from "../../scene/type-catalog.ts";

/** The class of an object, also of one in a nested prefab. It is null for one that has no script, and undefined if unknown. */
export function classOfObject(
  objects: ObjectLookup,
  types: TypeCatalog,
  path: string | undefined,
  fileId: string,
): TypeSchema | null | undefined {
  if (path === undefined) return undefined;
  const script = objects.scriptOf(path, fileId);
  if (script) return types.ofScript(script);
  if (isModel(path) || objects.lacks(path, fileId)) return null;
  const origin = objects.placesOf(path, fileId).at(-1);
  const fileIds = origin && objects.savedIn(origin.path)?.fileIds;
  // A key has lost the sign of its fileID.
  return origin && (fileIds?.has(`${origin.key}`) || fileIds?.has(`${origin.key - 2n ** 63n}`)) ? null : undefined;
}
