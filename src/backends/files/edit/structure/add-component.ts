import { ScenewardError } from "../../../../common/errors.ts";
import { child, referenceValue, withValueAt } from "../../../../formats/yaml/index.ts";
import type { GameObject, Part } from "../../../../project/scene/parts.ts";
import { topRef } from "../../../../scene/object-ref.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts, GivenComponent, ParsedEdit } from "../../../../scene/scene-edit.ts";
import type { NamedType, TypeCatalog, TypeSchema } from "../../../../scene/type-catalog.ts";
import { fieldNamed } from "../../inspect/fields.ts";
import { candidateOf, isA } from "../find-object.ts";
import { conflicts, requiredByBuiltIn } from "../forms/components.ts";
import { uiScriptForms } from "../forms/ui.ts";
import { localFileId, outerFileId } from "../instances.ts";
import { assign } from "../set-properties.ts";
import type { EditSite } from "../site.ts";
import { partHolder } from "../values/open-holder.ts";
import { checkSourceIsKnown, writeAdditions } from "./additions.ts";
import { attach, builtInBody, unityBody } from "./attach.ts";
import { findComponentType, scriptBody } from "./component-types.ts";
import { dialectOf } from "./dialect.ts";
import { documentOf, localReference } from "./documents.ts";
import { type ComponentBody, rectTransformBody } from "./new-documents.ts";
import { renderPipelineOf } from "./render-pipeline.ts";
import { objectAt, transformOf } from "./siblings.ts";

export async function addComponent({ given, targets, values }: ParsedEdit<"add">, site: EditSite): Promise<EditFacts> {
  const owner = await site.gameObject(targets[0] ?? topRef);
  dialectOf(site);
  checkSourceIsKnown(site, owner);
  const types = await site.session.types();
  const adder = new ComponentAdder(site, outerFileId(owner), types);
  const fileId = adder.add(findComponentType(given.type, types));
  const written = values.length > 0 ? await assign(site, partAt(site, fileId), values) : [];
  const items = adder.added.slice(0, -1);
  return site.facts(partAt(site, fileId), { target: owner.path, items, values: written });
}

/** Adds the components that a new object lacks. Their values are set afterwards, since they may refer to any of them. */
export async function addComponents(
  site: EditSite,
  handle: string,
  components: readonly GivenComponent[],
): Promise<EditFacts["values"]> {
  if (components.length === 0) return [];
  const types = await site.session.types();
  const owner = objectAt(site, handle);
  checkSourceIsKnown(site, owner);
  const ownerId = outerFileId(owner);
  const present = (type: string): Part | undefined =>
    objectAt(site, handle).attached.find((one) => isA(candidateOf(one), type, types));
  const adder = new ComponentAdder(site, ownerId, types);
  for (const { type } of components) if (!present(type)) adder.add(findComponentType(type, types));
  const written: EditFacts["values"] = [];
  for (const { type, values } of components.filter(({ values }) => values.length > 0)) {
    const component = present(type);
    if (!component) throw new ScenewardError("INTERNAL", `${owner.path} did not get its ${type}.`);
    written.push(...(await assign(site, component, values)));
  }
  return written;
}

function partAt(site: EditSite, fileId: string): Part {
  const part = site.view.find(fileId);
  if (!part) throw new ScenewardError("INTERNAL", `${site.path} has no object ${fileId}.`);
  return part;
}

/** Adds a component after those that it requires. */
class ComponentAdder {
  /** Their classes, in order. */
  readonly added: string[] = [];
  /** Two scripts may require each other. */
  readonly #started: TypeSchema[] = [];

  constructor(
    private readonly site: EditSite,
    private readonly ownerId: string,
    private readonly types: TypeCatalog,
  ) {}

  /** Each addition changes the view, so the GameObject is looked up again. */
  get #owner(): GameObject {
    const { owner } = partAt(this.site, this.ownerId);
    if (!owner) throw new ScenewardError("INTERNAL", `${this.ownerId} is no GameObject.`);
    return owner;
  }

  /** Returns the new component's fileID. */
  add(type: TypeSchema): string {
    this.#started.push(type);
    this.#refuseConflict(type);
    for (const required of this.#requiredBy(type)) {
      if (this.#has(required.name)) continue;
      if (!required.schema) throw needsUnity(`${type.name} requires ${required.name}, which files don't show.`);
      if (required.schema.isAbstract) {
        const message = `${type.name} requires a ${required.name}, which is abstract.`;
        throw new ScenewardError("INVALID_ARGUMENT", message, { next: `First add a kind of ${required.name}.` });
      }
      this.add(required.schema);
    }
    const isRect = type.origin === "unity" && type.name === "RectTransform";
    const fileId = isRect ? this.#makeRect() : this.#attach(this.#bodyOf(type));
    this.added.push(type.name);
    return fileId;
  }

  #requiredBy(type: TypeSchema): readonly NamedType[] {
    if (type.origin === "script") return type.requiredComponents;
    const names = uiScriptForms.get(type.fullName)?.requires ?? [requiredByBuiltIn(type.name)];
    return names.flatMap((name) => (name ? { name, schema: this.types.ofUnityClass(name) } : []));
  }

  #isAttached(name: string): boolean {
    return this.#owner.attached.some((one) => isA(candidateOf(one), name, this.types));
  }

  #has(name: string): boolean {
    const isComing = this.#started.some((type) => [type, ...type.bases].some((one) => one.name === name));
    return isComing || this.#isAttached(name);
  }

  #refuseConflict({ name: type, fullName, origin, disallowsMultiple }: TypeSchema): void {
    const { name, attached } = this.#owner;
    const rival = attached.find((one) => origin === "unity" && !one.script && conflicts(type, one.typeName))?.typeName;
    const single = disallowsMultiple?.name ?? uiScriptForms.get(fullName)?.onlyOne;
    const only = single && this.#isAttached(single) ? single : rival;
    if (rival && rival !== type) {
      throw new ScenewardError("INVALID_ARGUMENT", `${name} has a ${rival}, which Unity allows no ${type} beside.`);
    }
    if (only) throw new Refusal("INVALID_ARGUMENT", "ONLY_ONE_ALLOWED", { name, type: only });
  }

  #bodyOf(type: TypeSchema): ComponentBody {
    const { site } = this;
    if (uiScriptForms.has(type.fullName)) return this.#withTargetGraphic(unityBody(site, type.fullName));
    if (type.origin === "script") return scriptBody(site, type);
    const { attached } = this.#owner;
    const filter = attached.find(({ typeName }) => typeName === "MeshFilter");
    if (type.name === "MeshCollider" && filter) {
      const { root } = partHolder(site.session, site.view, filter, undefined).fields;
      const mesh = fieldNamed(root, "m_Mesh")?.reference;
      if (mesh && (mesh.guid || mesh.level === 0))
        return builtInBody(site, type.name, { m_Mesh: referenceValue(mesh) });
    }
    if (/Collider(2D)?$/.test(type.name) && (filter || attached.some(({ typeName }) => /Renderer$/.test(typeName)))) {
      site.warnings.add(`The ${type.name} has its default shape. Unity would have fitted it to what the object draws.`);
    }
    if (type.name === "SpriteRenderer" && renderPipelineOf(site.session) !== "built-in") {
      site.warnings.add("The SpriteRenderer has the material Sprites-Default, and not that of the render pipeline.");
    }
    return builtInBody(site, type.name);
  }

  /** A Selectable's Reset gives it the Graphic beside it. */
  #withTargetGraphic(body: ComponentBody): ComponentBody {
    const { session, view } = this.site;
    const graphic = this.#owner.attached.find((one) => isA(candidateOf(one), "Graphic", this.types));
    if (!graphic || !child(body.fields, "m_TargetGraphic")) return body;
    const reference = localReference(localFileId(session, view, graphic));
    return { ...body, fields: withValueAt(body.fields, ["m_TargetGraphic"], reference) };
  }

  #attach(body: ComponentBody): string {
    const { site } = this;
    const owner = this.#owner;
    const fileId = attach(site, localFileId(site.session, site.view, owner), body);
    const members = owner.attached.map((one) => (one.instance ? undefined : one.fileId));
    writeAdditions(site, owner, "m_AddedComponents", [...members, fileId]);
    return fileId;
  }

  /** A RectTransform takes the place of the Transform, and keeps its fileID so that references to it hold. */
  #makeRect(): string {
    const owner = this.#owner;
    if (owner.instance) throw needsUnity(`${owner.path} is part of an instance, whose Transform can't be replaced.`);
    if (owner.parent?.transform?.typeName === "RectTransform") {
      this.site.warnings.add("Its position became its anchored position, which counts from the middle of its parent.");
    }
    const { fileId } = transformOf(owner);
    const body = rectTransformBody(documentOf(this.site, fileId).parse());
    this.site.file.removeDocument(fileId);
    this.site.file.addDocument({ ...body, fileId });
    return fileId;
  }
}
