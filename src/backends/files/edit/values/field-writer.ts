import { type GivenField, type GivenValue, givenKinds, parseValue } from "../../../../scene/given-value.ts";
import { type PropertyPath, parsePropertyPath } from "../../../../scene/property-path.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import { quaternionOfAngles } from "../../../../scene/rotation.ts";
import type { TypeCatalog } from "../../../../scene/type-catalog.ts";
import { fieldNamed } from "../../inspect/fields.ts";
import type { EditSite } from "../site.ts";
import { type EditedField, isPartlyAssumed, memberOf } from "./edited-field.ts";
import { FieldFinder, longestList, misfit, type Slot } from "./find-field.ts";
import type { Holder } from "./holder.ts";
import { isAnchored } from "./ineffective-writes.ts";
import { bindListener, parseListener } from "./listeners.ts";
import { byPropertyName, pathsInMaterial } from "./material-properties.ts";
import { ReferenceFinder, refer } from "./references.ts";
import { layerMaskText, realNumber, scalarText, wholeNumber } from "./scalars.ts";
import { valueTypes } from "./shapes.ts";

type Given = NonNullable<EditedField["given"]>;

const callsPath = parsePropertyPath("m_PersistentCalls.m_Calls");

/** Writes values into a holder's fields. The file changes only when the holder is saved. */
export class FieldWriter {
  readonly #finder: FieldFinder;
  readonly #references: ReferenceFinder;

  constructor(
    private readonly site: EditSite,
    private readonly holder: Holder,
    private readonly types: TypeCatalog | undefined,
  ) {
    this.#finder = new FieldFinder(holder, true);
    this.#references = new ReferenceFinder(site, holder, types);
  }

  /** Returns the serialized path of the property that was written. */
  async write({ path, value }: GivenField): Promise<string> {
    if (this.holder.typeName !== "Material" || this.holder.isSerialized) return this.#write(path, value);
    const [main = path, ...copies] = pathsInMaterial(this.site, this.holder, path);
    for (const copy of copies) await this.#write(copy, value);
    return byPropertyName(this.holder, await this.#write(main, value));
  }

  async #write(path: PropertyPath, value: GivenValue): Promise<string> {
    const top = this.#finder.find(path.slice(0, 1));
    const written = await this.#setBelow(top, path.slice(1), value, "named");
    const { shape, inherits, typeName } = this.holder;
    if (shape.isComplete && !memberOf(shape, top.field.name)) {
      this.site.warnings.add(`${typeName} no longer declares ${top.path}, so Unity will drop it.`);
    }
    if (!inherits && isPartlyAssumed(top.field)) {
      throw needsUnity(
        `${top.path} is not in the file yet, and only running its script would give the rest of it. Set all of it.`,
      );
    }
    return written;
  }

  async #setBelow(start: Slot, path: PropertyPath, value: GivenValue, given: Given): Promise<string> {
    const parent = this.#finder.below(start, path.slice(0, -1));
    if (path.at(-1)?.isAppend && isEvent(parent)) {
      await this.#addListener(parent, value);
      return parent.path;
    }
    const slot = this.#finder.below(parent, path.slice(-1));
    await this.#set(slot, value, given);
    return slot.path;
  }

  async #set(slot: Slot, typed: GivenValue, given: Given): Promise<void> {
    const { field, shape, sizeOf } = slot;
    if (isAnchored(this.holder, slot.path) && !this.holder.isSerialized) {
      throw new Refusal("INVALID_ARGUMENT", "POSITION_IS_ANCHORED");
    }
    const isEarlier = typed.reference?.earlierEdit !== undefined;
    const value =
      isEarlier && typed.reference ? { ...typed, text: this.site.withEarlierId(typed.reference).text } : typed;
    if (sizeOf) this.#finder.resize(sizeOf, Number(wholeNumber(slot, value, 0n, BigInt(longestList))));
    else if (shape.kind === "managed") return this.#setManaged(slot, value);
    else if (shape.kind === "struct") return this.#setStruct(slot, value, given);
    else if (shape.kind === "list") return this.#setList(slot, value);
    else if (shape.kind === "reference" || (shape.kind === "unknown" && mayBeReference(this.holder, field, value))) {
      refer(field, await this.#references.find(slot, value, shape.kind === "reference" ? shape.type : undefined));
    } else if (shape.kind === "unknown" && value.kind === givenKinds.list && /^[\da-f]*$/.test(field.text ?? "")) {
      throw needsUnity(`If ${slot.path} is a list, no script on disk says how many bytes an element has.`);
    } else Object.assign(field, { text: scalarText(this.site, this.holder, slot, value), reference: undefined });
    Object.assign(field, { given, isAssumed: false });
  }

  async #setManaged(slot: Slot, value: GivenValue): Promise<void> {
    const { field: object } = this.#finder.behind(slot);
    const { kind, typeName, fields = [] } = value;
    if (kind !== givenKinds.null && (kind !== givenKinds.fields || !(typeName ?? object.label)))
      throw misfit(slot, "NEEDS_TYPE_NAME");
    // A value as it was read has the object's type and all of its fields, so no new object is needed for it.
    const isWhole =
      typeName === object.label?.replaceAll("/", ".") &&
      object.children?.every((inner) => fields.some(({ key }) => key === inner?.name));
    if (kind === givenKinds.null || (typeName !== undefined && !isWhole)) {
      throw needsUnity(`Only Unity can make or drop the object in ${slot.path}. Its fields can be set.`);
    }
    for (const inner of value.fields ?? []) await this.#setBelow(slot, inner.path, inner.value, "named");
  }

  async #setList(slot: Slot, { kind, items = [] }: GivenValue): Promise<void> {
    if (kind !== givenKinds.list || items.length > longestList) throw misfit(slot, "NEEDS_LIST", { most: longestList });
    // Emptied first, so that no element keeps fields of the one that had its place.
    this.#finder.resize(slot, 0);
    this.#finder.resize(slot, items.length);
    for (const [index, item] of items.entries()) await this.#set(this.#finder.elementOf(slot, index), item, "part");
  }

  async #setStruct(slot: Slot, value: GivenValue, given: Given): Promise<void> {
    const { field, shape } = slot;
    const inner = (name: string): Slot => this.#finder.below(slot, parsePropertyPath(name));
    if (value.kind === givenKinds.fields && value.typeName === undefined && !value.reference) {
      for (const one of value.fields ?? []) await this.#setBelow(slot, one.path, one.value, given);
    } else if (shape === valueTypes.LayerMask) {
      await this.#set(inner("m_Bits"), parseValue(layerMaskText(this.site, slot, value)), given);
    } else if (value.kind === givenKinds.list && isEvent(slot)) {
      this.#finder.resize(this.#finder.below(slot, callsPath), 0);
      for (const listener of value.items ?? []) await this.#addListener(slot, listener);
    } else if (fieldNamed(field, "m_Texture")?.reference) {
      await this.#set({ ...inner("m_Texture"), shape: { kind: "reference", type: "Texture" } }, value, given);
    } else if (shape === valueTypes.Color32) {
      if (!value.color?.every((part) => part >= 0 && part <= 1)) throw misfit(slot, "NEEDS_COLOR");
      const bytes = value.color.map((part) => Math.round(255 * part));
      await this.#set(inner("rgba"), parseValue(Buffer.from(bytes).readUInt32LE()), given);
    } else await this.#setParts(slot, value);
  }

  /** A vector, color or rectangle as a list of its numbers. */
  async #setParts(slot: Slot, value: GivenValue): Promise<void> {
    const { shape, path } = slot;
    const parts = this.#finder.childrenOf(slot);
    const names = parts.map(({ field }) => field.name).join(", ");
    if (shape.kind !== "struct" || !shape.tuple) throw misfit(slot, "NEEDS_FIELDS", { names });
    let items =
      shape === valueTypes.Color && value.color ? value.color.map((part) => parseValue(part)) : (value.items ?? []);
    if (shape === valueTypes.Quaternion && items.length === 3) {
      const angles = items.map((item) => realNumber(this.holder, slot, item));
      // The Inspector shows the hint, and so the angles as they were given.
      const hasHint = this.holder.isPartial || fieldNamed(this.holder.fields.root, "m_LocalEulerAnglesHint");
      if (path === "m_LocalRotation" && hasHint && this.holder.typeName.endsWith("Transform")) {
        await this.#set(this.#finder.find(parsePropertyPath("m_LocalEulerAnglesHint")), value, "part");
      }
      items = quaternionOfAngles(angles).map((part) => parseValue(part));
    }
    if (items.length !== parts.length) throw misfit(slot, "NEEDS_TUPLE", { names, count: parts.length });
    for (const [index, part] of parts.entries()) await this.#set(part, items[index] ?? value, "part");
  }

  async #addListener(event: Slot, value: GivenValue): Promise<void> {
    const { session } = this.site;
    const listener = parseListener(event, value);
    const named = await this.#references.find(event, listener.target, "Object");
    const ref = listener.target.reference;
    if (!named || !ref) throw misfit(event, "NEEDS_LISTENERS");
    const others = named.type === "GameObject" && !ref.part ? this.#references.candidates(event, ref).all : [named];
    const targets = others.filter(({ part }) => part?.owner === named.part?.owner);
    const { target, values, argument } = bindListener(event, listener, targets, {
      types: this.types,
      catalog: session.catalog,
    });

    // The new call must not start as a copy of the last one.
    const calls = this.#finder.below(event, callsPath);
    const kept = calls.field.children ?? [];
    this.#finder.resize(calls, 0);
    this.#finder.resize(calls, 1);
    calls.field.children = [...kept, ...(calls.field.children ?? [])];
    const call = this.#finder.elementOf(calls, kept.length);
    const inner = (name: string): Slot => this.#finder.below(call, parsePropertyPath(name));
    refer(inner("m_Target").field, target);
    for (const one of values) await this.#setBelow(call, one.path, one.value, "part");
    if (argument && listener.argument) {
      const slot = inner(`m_Arguments.${argument.field}`);
      await this.#set(
        argument.type ? { ...slot, shape: { kind: "reference", type: argument.type } } : slot,
        listener.argument,
        "part",
      );
    }
    if (!session.version.isAtLeast(2020)) {
      call.field.children = call.field.children?.filter((one) => one?.name !== "m_TargetAssemblyTypeName");
    }
  }
}

function isEvent({ shape }: Slot): boolean {
  return memberOf(shape, "m_PersistentCalls") !== undefined;
}

/** An override of a null reference looks like one of an empty text, so where no source shows the field, the value decides. */
function mayBeReference({ isPartial }: Holder, field: EditedField, { kind, reference, fields }: GivenValue): boolean {
  const isSurely =
    kind === givenKinds.null || (fields !== undefined && (reference !== undefined || fields[0]?.key === "fileID"));
  return field.reference !== undefined || ((isPartial || field.isAssumed === true) && !field.text && isSurely);
}
