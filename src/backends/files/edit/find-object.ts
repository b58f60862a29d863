import { hasCode } from "../../../common/errors.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { Component, type GameObject, type Part } from "../../../project/scene/parts.ts";
import { isOfType } from "../../../scene/inspection.ts";
import { objectId } from "../../../scene/object-id.ts";
import type { ObjectRef } from "../../../scene/object-ref.ts";
import { Refusal } from "../../../scene/refusals.ts";
import type { TypeCatalog, TypeSchema } from "../../../scene/type-catalog.ts";

/** A GameObject, a component or an object of an asset, as one of several that a reference may mean. */
export interface Candidate {
  type: string;
  part?: Part;
  /** For a script's object. */
  scriptGuid?: string;
  /** In an asset. */
  name?: string;
  fileId?: string;
}

export function candidateOf(part: Part): Candidate {
  return { type: part.typeName, part, scriptGuid: part instanceof Component ? part.script?.guid : undefined };
}

export function withComponents(object: GameObject): Candidate[] {
  return [object, ...object.attached].map(candidateOf);
}

export function schemaOf({ type, scriptGuid }: Candidate, types: TypeCatalog | undefined): TypeSchema | undefined {
  return scriptGuid
    ? (types?.ofScript(scriptGuid) ?? types?.find(type))
    : (types?.ofUnityClass(type) ?? types?.find(type));
}

/** Whether it is of this class or of one derived from it. Undefined when its base classes are not all known. */
export function isA(candidate: Candidate, typeName: string, types: TypeCatalog | undefined): boolean | undefined {
  const { type, part, scriptGuid } = candidate;
  const isComponent = part instanceof Component;
  const certain = [type, "Object", ...(isComponent ? ["Component"] : [])];
  if (isComponent && scriptGuid) certain.push("Behaviour", "MonoBehaviour");
  if (isComponent && part.isTransform) certain.push("Transform");
  if (certain.some((name) => isOfType(name, typeName))) return true;
  // Nothing is known of an object that was named by its fileID in a file that can't be read.
  if (type === "Object") return undefined;
  const schema = schemaOf(candidate, types);
  if (schema?.bases.some(({ name }) => isOfType(name, typeName))) return true;
  if (type === "GameObject" || (schema && schema.unknownBase === undefined)) return false;
  // A script can derive from no class of Unity's but those above, and none of Unity's derives from a script.
  const wanted = types?.find(typeName);
  if (!scriptGuid) return wanted?.origin === "script" ? false : undefined;
  return types?.ofUnityClass(typeName) &&
    typeName !== "ScriptableObject" &&
    !wanted?.bases.some(({ name }) => name === "MonoBehaviour")
    ? false
    : undefined;
}

/** Its type, with an index if it is not the only one of its kind. */
export function whichOf(one: Candidate, among: readonly Candidate[]): string {
  const alike = among.filter(({ type }) => type === one.type);
  const index = alike.findIndex((other) => other === one || (one.part && other.part === one.part));
  return alike.length > 1 ? `${one.type}[${index}]` : one.type;
}

/** How results and previews name a GameObject or component: `Player/Hand::Light`. */
export function labelOf(part: Part): string {
  const { owner } = part;
  if (!owner || owner === part) return owner?.path ?? "";
  return `${owner.path}::${whichOf(candidateOf(part), withComponents(owner))}`;
}

/** A component's id is its GameObject's, a dot, and eight letters of its own. */
export function idOf(part: Part): string {
  const { owner } = part;
  if (!owner || owner === part) return owner?.id ?? "";
  return `${owner.id}.${objectId(owner.file.guid, part.key.toString()).slice(-8)}`;
}

/**
 * The one of an object's components, or of an asset's objects, that a reference means where `typeName` is wanted. The
 * first is the GameObject or the main object. One whose type can't be told counts only if it was named outright.
 */
export function choose(
  all: readonly Candidate[],
  { text, part, isBuiltIn }: ObjectRef,
  typeName: string,
  types: TypeCatalog | undefined,
): Candidate {
  const fits = (one: Candidate): boolean | undefined => isA(one, typeName, types);
  const [main] = all;
  if (!part && !isBuiltIn && main && (fits(main) ?? all.length === 1)) return main;
  // In a prefab, a type names a component of its root before one of a child.
  const nearest = main?.part ? all.filter((one) => one.part?.owner === main.part) : all;
  function matching(objects: readonly Candidate[]): Candidate[] {
    if (!part) return objects.filter(fits);
    const named = objects.filter(
      (one) => (one.name === part.text && !(one.part instanceof Component)) || one.fileId === part.text,
    );
    const typed = objects
      .filter((one) => isA(one, part.type, types))
      .filter((_, index) => part.index === undefined || index === part.index);
    // A prefab's root often has the name of its script.
    const isScript = typed.some((one) => one.part instanceof Component);
    if (named.some(fits) && !isScript) return named;
    return typed.some(fits) || named.length === 0 ? typed : named;
  }
  const close = matching(nearest);
  const named = close.length === 0 && part ? matching(all) : close;
  const fitting = named.filter((one) => fits(one) !== false);
  if (fitting[0] && fitting.length === 1) return fitting[0];

  const nameOf = (one: Candidate): string => {
    if (!one.part && one.name && all.filter(({ name }) => name === one.name).length === 1) return one.name;
    return nearest.includes(one) ? whichOf(one, nearest) : (one.fileId ?? one.type);
  };
  const fields = { holder: text, part: part?.text ?? typeName };
  if (fitting.length > 1) {
    const candidates = fitting.slice(0, 30).map(nameOf);
    throw new Refusal("AMBIGUOUS", "SEVERAL_PARTS", { ...fields, count: fitting.length }, { candidates });
  }
  if (named[0])
    throw new Refusal("INVALID_ARGUMENT", "PART_OF_WRONG_TYPE", { ...fields, type: named[0].type, needed: typeName });
  throw new Refusal("OBJECT_NOT_FOUND", "NO_SUCH_PART", fields, { candidates: nearest.slice(0, 30).map(nameOf) });
}

/** The path of the asset that a reference names. */
export function assetOf(catalog: AssetCatalog, { asset, guid, text }: ObjectRef): string {
  try {
    return catalog.resolve(guid ?? asset ?? text);
  } catch (error) {
    if (!hasCode(error, "ASSET_NOT_FOUND")) throw error;
    throw new Refusal(
      "ASSET_NOT_FOUND",
      "NO_SUCH_ASSET",
      { kind: "asset", path: text },
      { candidates: error.candidates },
    );
  }
}
