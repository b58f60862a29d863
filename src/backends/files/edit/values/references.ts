import { isBuiltInGuid } from "../../../../common/asset-path.ts";
import { ScenewardError } from "../../../../common/errors.ts";
import type { TypedReference } from "../../../../formats/yaml/index.ts";
import { describeIn } from "../../../../project/scene/describe.ts";
import { Component } from "../../../../project/scene/parts.ts";
import { builtInAssets } from "../../../../project/scene/reference-namer.ts";
import { type GivenValue, givenKinds } from "../../../../scene/given-value.ts";
import {
  findEitherReading,
  formatObjectRef,
  isAssetRef,
  type ObjectRef,
  parseObjectRef,
} from "../../../../scene/object-ref.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import type { TypeCatalog } from "../../../../scene/type-catalog.ts";
import { findShader } from "../assets/shaders.ts";
import { assetOf, type Candidate, candidateOf, choose, isA, whichOf, withComponents } from "../find-object.ts";
import type { EditSite } from "../site.ts";
import { objectsOfAsset, referenceTypeOf } from "./asset-objects.ts";
import type { EditedField } from "./edited-field.ts";
import { misfit, type Slot } from "./find-field.ts";
import type { Holder } from "./holder.ts";

/** An object that a field can refer to: a part of the holder's own file, or what `reference` names. */
export interface Referent extends Candidate {
  reference?: TypedReference;
}

export function refer(field: EditedField, referent: Referent | undefined): void {
  const { reference = { fileId: "0" } } = referent ?? {};
  Object.assign(field, {
    text: undefined,
    reference: { ...reference, level: 0 },
    target: referent?.reference ? undefined : referent?.part,
  });
}

/** Finds the objects that a holder's references are to name, and refuses those that don't exist or don't fit. */
export class ReferenceFinder {
  constructor(
    private readonly site: EditSite,
    private readonly holder: Holder,
    private readonly types: TypeCatalog | undefined,
  ) {}

  /** Undefined is null. Without `typeName`, nothing says what the field takes. */
  async find(slot: Slot, value: GivenValue, typeName: string | undefined): Promise<Referent | undefined> {
    const given = value.reference ?? this.#written(slot, value);
    if (!given) return undefined;
    // A shader's name, such as Sprites/Outline, reads like a hierarchy path.
    if (typeName === "Shader" && given.path !== undefined && !given.part) {
      return { type: typeName, reference: findShader(this.site.session.catalog, given.text).reference };
    }
    return findEitherReading(given, async (ref) => {
      const { all, named } = this.candidates(slot, ref);
      const found =
        named && (!typeName || isA(named, typeName, this.types) !== false)
          ? named
          : this.#choose(slot, all, ref, typeName);
      const isChecked = typeName ? isA(found, typeName, this.types) : found.type === this.#presentType(slot.field);
      if (!isChecked)
        this.site.warnings.add(
          `Files don't show whether ${formatObjectRef(ref)} has the type that ${slot.path} takes.`,
        );
      return found;
    });
  }

  /** All that the part before `::` may stand for, and the one of them that an id or a fileID names outright. */
  candidates(slot: Slot, ref: ObjectRef): { all: Referent[]; named?: Referent } {
    const { site, holder } = this;
    const fileId = /^-?\d{1,20}$/.test(ref.part?.text ?? "") ? ref.part?.text : undefined;
    if (ref.isBuiltIn || isBuiltInGuid(ref.guid ?? "")) return this.#builtIn(ref, fileId);
    if (isAssetRef(ref) || !site.hasPlace) return this.#inAsset(ref, fileId);
    const found = site.lookup(ref);
    if (found.owner?.file.path !== holder.path) throw misfit(slot, "REFERENCE_ACROSS_SCENES", { name: ref.text });
    return {
      all: withComponents(found.owner),
      named: found instanceof Component && !ref.part ? candidateOf(found) : undefined,
    };
  }

  /** Null, or `{fileID, guid}` as a file has it. */
  #written(slot: Slot, { kind, fields = [] }: GivenValue): ObjectRef | undefined {
    if (kind === givenKinds.null) return undefined;
    const fileId = fields.find(({ key }) => key === "fileID")?.value.whole;
    if (!fileId || fields.length > 1) throw misfit(slot, "NEEDS_REFERENCE");
    return fileId === "0" ? undefined : parseObjectRef(this.holder.path, fileId);
  }

  #builtIn({ guid, part }: ObjectRef, fileId: string | undefined): { all: Referent[]; named?: Referent } {
    const all = builtInAssets.map((asset) => ({
      ...asset,
      reference: { fileId: asset.fileId, guid: asset.guid, type: "0" },
    }));
    if (guid && fileId) {
      const known = all.find((one) => one.guid === guid && one.fileId === fileId);
      const named = known ?? { type: "Object", fileId, reference: { fileId, guid, type: "0" } };
      return { all: [named], named };
    }
    if (all.some(({ name }) => name === part?.text)) return { all };
    throw needsUnity(`Of Unity's own assets, files know only ${all.map(({ name }) => name).join(", ")}.`);
  }

  #inAsset(ref: ObjectRef, fileId: string | undefined): { all: Referent[]; named?: Referent } {
    const { session } = this.site;
    const path = assetOf(session.catalog, ref);
    const isOwn = path === this.holder.path;
    if (isOwn && fileId) {
      const view = session.view(path);
      const part = view.find(fileId);
      const type = session.file(path).document(fileId) && describeIn(view, fileId)?.type;
      const named = part?.isPresent ? candidateOf(part) : type && !part ? { type, reference: { fileId } } : undefined;
      if (named) return { all: [{ ...named, fileId }], named };
    }
    const guid = session.catalog.guidOf(path);
    if (!guid && !isOwn) throw needsUnity(`${path} has no .meta yet, so nothing can refer to it.`);
    const referenceTo = (id = "0"): TypedReference =>
      isOwn && !path.endsWith(".unity") ? { fileId: id } : { fileId: id, guid, type: referenceTypeOf(path) };
    const { objects, isComplete } = objectsOfAsset(session, path);
    const all = objects.map((one): Referent => {
      const own = isOwn && one.part && session.view(path).find(one.fileId ?? "0");
      return own ? { ...one, part: own } : { ...one, reference: referenceTo(one.fileId) };
    });
    const known = fileId === undefined ? undefined : all.find((one) => one.fileId === fileId);
    if (known || (isComplete && all.length > 0)) return { all, named: known };
    if (fileId) {
      this.site.warnings.add(`Files don't show whether ${path} has an object ${fileId}.`);
      const named = { type: "Object", fileId, reference: referenceTo(fileId) };
      return { all: [named], named };
    }
    if (all.length > 0) return { all };
    throw needsUnity(`Files don't show the objects of ${path}. Name one by its fileID, after ::.`);
  }

  #choose(slot: Slot, all: Referent[], ref: ObjectRef, typeName: string | undefined): Referent {
    const wanted = typeName ?? (ref.part || all.length === 1 ? "Object" : this.#presentType(slot.field));
    if (wanted) return choose(all, ref, wanted, this.types);
    const [main] = all;
    const nearest = all.filter(({ part }) => part?.owner === main?.part);
    // The objects inside an asset of Unity's own format are rarely meant.
    if (main && main.reference?.type === "2") return main;
    throw new ScenewardError(
      "AMBIGUOUS",
      `No script on disk says what ${slot.path} takes, and ${ref.text} holds several objects.`,
      {
        candidates: nearest
          .slice(0, 30)
          .map((one) => formatObjectRef({ text: ref.text, part: { text: whichOf(one, nearest) } })),
      },
    );
  }

  /** The type of what the field refers to now. */
  #presentType(field: EditedField): string | undefined {
    const { reference } = field;
    if (!reference?.guid) return this.holder.partOf(field)?.typeName;
    const { catalog } = this.site.session;
    const path = catalog.pathOf(reference.guid);
    const objects = path ? objectsOfAsset(this.site.session, path).objects : builtInAssets;
    return objects.find(({ fileId }) => fileId === reference.fileId)?.type;
  }
}
