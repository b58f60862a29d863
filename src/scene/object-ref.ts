import { asGuid, isAssetPath, tidyPath } from "../common/asset-path.ts";
import { hasCode } from "../common/errors.ts";

/**
 * The one way to name an object, in every tool: WHERE or WHERE::WHICH. WHERE is an id, a hierarchy path, an asset's
 * path or GUID, or "built-in". WHICH is a component or a sub-asset. The Editor gets this shape as it is.
 */
export interface ObjectRef {
  /** WHERE, as it was typed. */
  text: string;
  /** Eleven letters may be an id or a name, so both of these can be set. The id is tried first. */
  id?: string;
  path?: string;
  /** What follows the dot in a component's id. */
  componentId?: string;
  /** The root of a prefab, or the top level of a scene. */
  isTop?: true;
  asset?: string;
  guid?: string;
  isBuiltIn?: true;
  /** In a batch of a plan's edits, the object that the edit at this index reports. */
  earlierEdit?: number;
  /** In the description of a new tree of GameObjects, the one at this index. */
  newPart?: number;
  part?: ObjectPart;
  /** A name may hold "::" itself, so the whole text is tried as a hierarchy path if this reading finds nothing. */
  otherwise?: ObjectRef;
}

export interface ObjectPart {
  /** WHICH, as it was typed. It may be a sub-asset's name or file id. */
  text: string;
  type: string;
  /** From `Type[1]`: its place among the objects of that type. */
  index?: number;
  isImporter: boolean;
}

const separator = "::";
const idPattern = /^#?([a-z]{11})(?:\.([a-z]{8}))?$/;
const earlierEditMark = "\u0001";

export const topRef: ObjectRef = { text: "/", path: "/", isTop: true };

/** Any text is a reference. A tool's `component` argument is WHICH, and all of `text` is then WHERE. */
export function parseObjectRef(text: string, component?: string): ObjectRef {
  const at = text.lastIndexOf(separator);
  const where = parseWhere(at < 0 ? text : text.slice(0, at));
  // In a hierarchy path, the "::" before a separate component is part of a name.
  if (component) return { ...(where.path === undefined ? where : parseWhere(text)), part: parsePart(component) };
  const which = at < 0 ? "" : text.slice(at + separator.length);
  const ref = which === "" ? where : { ...where, part: parsePart(which) };
  return at < 0 || where.path === undefined ? ref : { ...ref, otherwise: { text, path: text } };
}

export function formatObjectRef({ text, part }: Pick<ObjectRef, "text"> & { part?: { text: string } }): string {
  return part ? text + separator + part.text : text;
}

export function isAssetRef({ asset, guid, isBuiltIn }: ObjectRef): boolean {
  return Boolean(asset || guid || isBuiltIn);
}

/** For a tool that only reads GameObjects, one of which may be called like an asset. */
export function asHierarchyPath(ref: ObjectRef): ObjectRef {
  return isAssetRef(ref) ? { text: ref.text, path: ref.text, part: ref.part } : ref;
}

/** Looks for each reading of a reference in turn. If none is found, the error is that of the first. */
export async function findEitherReading<T>(ref: ObjectRef, find: (reading: ObjectRef) => Promise<T>): Promise<T> {
  try {
    return await find(ref);
  } catch (first) {
    if (!ref.otherwise || !hasCode(first, "OBJECT_NOT_FOUND", "STALE_ID", "AMBIGUOUS")) throw first;
    return find(ref.otherwise).catch((second: unknown) => {
      throw hasCode(second, "OBJECT_NOT_FOUND") ? first : second;
    });
  }
}

function parseWhere(text: string): ObjectRef {
  if (text === "/") return topRef;
  if (text === "built-in") return { text, isBuiltIn: true };
  if (asGuid(text)) return { text, guid: asGuid(text) };
  if (isAssetPath(text)) return { text, asset: tidyPath(text) };
  if (text.startsWith(earlierEditMark) && /^\d{1,9}$/.test(text.slice(1))) {
    return { text, earlierEdit: Number(text.slice(1)) };
  }
  const [, id, componentId] = idPattern.exec(text) ?? [];
  if (id === undefined) return { text, path: text };
  return id === text ? { text, id, path: text } : { text: text.replace("#", ""), id, componentId };
}

function parsePart(text: string): ObjectPart {
  const [, type = text, index] = /^(.+)\[(\d{1,6})\]$/.exec(text) ?? [];
  return { text, type, index: index === undefined ? undefined : Number(index), isImporter: /importer$/i.test(text) };
}
