import { extensionOf, stemOf } from "../../../common/asset-path.ts";
import { ScenewardError } from "../../../common/errors.ts";
import { prefabInstanceClass } from "../../../formats/yaml/index.ts";
import { formatOf } from "../../../project/asset-types.ts";
import { Component, GameObject, type Part } from "../../../project/scene/parts.ts";
import { type GivenField, type GivenValue, givenKinds } from "../../../scene/given-value.ts";
import type { ObjectRef } from "../../../scene/object-ref.ts";
import { Refusal } from "../../../scene/refusals.ts";
import type { EditFacts, ParsedEdit } from "../../../scene/scene-edit.ts";
import type { TypeCatalog } from "../../../scene/type-catalog.ts";
import { assetOf, choose, labelOf } from "./find-object.ts";
import type { EditSite } from "./site.ts";
import { checkSourceIsKnown } from "./structure/additions.ts";
import { objectsOfAsset } from "./values/asset-objects.ts";
import { FieldWriter } from "./values/field-writer.ts";
import { holderOfField } from "./values/find-field.ts";
import type { Holder } from "./values/holder.ts";
import { warnIfIneffective } from "./values/ineffective-writes.ts";
import { documentHolder, importerHolder, partHolder, unreadPartHolder } from "./values/open-holder.ts";
import { readValue } from "./values/read-value.ts";

export async function setProperties(edit: ParsedEdit<"set">, site: EditSite): Promise<EditFacts> {
  const { given, values, targets } = edit;
  const [ref] = targets;
  if (!ref) throw new ScenewardError("INVALID_ARGUMENT", "Name a target.");
  if (given.fileId !== undefined) return setByFileId(site, given.fileId, values);
  if (ref.asset) return setInAsset(site, ref, values);
  const target = await site.target(ref);
  const label = labelOf(target);
  if (target.document?.source.origin === "model") checkSourceIsKnown(site, target);
  const isRoot = site.isPrefab && target instanceof GameObject && target.depth === 0;
  const written = await assign(site, target, values, isRoot ? stemOf(site.path) : undefined);
  return site.facts(target, { target: label, values: written });
}

/**
 * Writes values to a GameObject's or component's fields, or to a holder, and returns each as it was and as it is read
 * back. An object that has the name of its file gives that as `fixedName`.
 */
export async function assign(
  site: EditSite,
  target: Part | ((types: TypeCatalog | undefined) => Holder),
  values: readonly GivenField[],
  fixedName?: string,
): Promise<EditFacts["values"]> {
  const parts =
    typeof target === "function" ? [] : target instanceof GameObject ? [target, ...target.attached] : [target];
  const mayBeScript = parts.length === 0 || parts.some((part) => part instanceof Component && part.script);
  const types = mayBeScript || values.some(({ value }) => mayRefer(value)) ? await site.session.types() : undefined;
  const load = (): Holder[] =>
    typeof target === "function"
      ? [target(types)]
      : parts.map((part) => partHolder(site.session, site.view, part, types));

  const [before, holders] = [load(), load()];
  const places: { field: GivenField; path: string; at: number }[] = [];
  for (const field of values) {
    const holder = holderOfField(holders, field.path);
    const path = await new FieldWriter(site, holder, types).write(field);
    const isRenamed = path === "m_Name" && holder === holders[0] && field.value.text !== fixedName;
    if (isRenamed && fixedName !== undefined) throw new Refusal("INVALID_ARGUMENT", "RENAMES_FILE");
    places.push({ field, path, at: holders.indexOf(holder) });
  }
  for (const { path, at } of places) warnIfIneffective(site, holders[at], path);
  const read = (all: Holder[], { field, path, at }: (typeof places)[number]): unknown =>
    readValue(site.session, all[at], path, field.value);
  const old = places.map((place) => read(before, place));
  for (const at of new Set(places.map((place) => place.at))) holders[at]?.save();
  const after = load();
  return places.map((place, index) => ({ key: place.field.key, before: old[index], after: read(after, place) }));
}

function mayRefer({ kind, number, items = [], fields = [] }: GivenValue): boolean {
  return kind === givenKinds.text
    ? number === undefined
    : items.some(mayRefer) || fields.some(({ value }) => mayRefer(value));
}

async function setInAsset(site: EditSite, ref: ObjectRef, values: readonly GivenField[]): Promise<EditFacts> {
  const { session } = site;
  const path = assetOf(session.catalog, ref);
  if (ref.part?.isImporter && !path.startsWith("ProjectSettings/")) {
    const type = importerHolder(session, path).typeName;
    return site.facts(undefined, {
      path,
      type,
      values: await assign(site, () => importerHolder(session, path), values),
    });
  }
  if (!isSerialized(site, path) || extensionOf(path) === ".unity")
    throw new Refusal("INVALID_ARGUMENT", "IMPORTED_ASSET", { path });
  const all = objectsOfAsset(session, path).objects;
  const object = choose(all, ref, "Object", ref.part ? await session.types() : undefined);
  const fixedName = object === all[0] && !path.startsWith("ProjectSettings/") ? stemOf(path) : undefined;
  const holder = (types: TypeCatalog | undefined): Holder => documentHolder(session, path, object.fileId ?? "", types);
  return site.facts(undefined, { path, type: object.type, values: await assign(site, holder, values, fixedName) });
}

/** A package's own kind of asset may be Unity's YAML too. */
function isSerialized({ session }: EditSite, path: string): boolean {
  const format = formatOf(path);
  if (format || !session.catalog.fileOf(path)) return format === "serialized";
  return session.bytesOf(path).subarray(0, 128).includes("%TAG !u!");
}

/** One object by its fileID. As for inspect, that may be the id that an instance's object has only by computation. */
async function setByFileId(site: EditSite, fileId: string, values: readonly GivenField[]): Promise<EditFacts> {
  const { session, path } = site;
  if (!isSerialized(site, path)) throw new Refusal("INVALID_ARGUMENT", "IMPORTED_ASSET", { path });
  const { view, file } = site;
  const document = file.document(fileId);
  const part = document ? view.written.get(fileId) : view.find(fileId);
  const holder = (types: TypeCatalog | undefined): Holder => {
    if (part?.owner) return partHolder(session, site.view, part, types, true);
    return document && !document.stripped
      ? documentHolder(session, path, fileId, types, true)
      : unreadPartHolder(session, site.view, fileId);
  };
  const written = await assign(site, holder, values);
  if (part?.owner) return site.facts(part, { values: written });
  const type = document?.classId === prefabInstanceClass ? document.typeName : holder(undefined).typeName;
  return site.facts(undefined, { path, type, scene: undefined, target: `${path} ${fileId}`, values: written });
}
