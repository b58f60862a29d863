import { stemOf } from "../../../../common/asset-path.ts";
import { listValue, referenceValue } from "../../../../formats/yaml/index.ts";
import type { GameObject } from "../../../../project/scene/parts.ts";
import { builtInAssets } from "../../../../project/scene/reference-namer.ts";
import { parseFields } from "../../../../scene/given-value.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts, NewUi, ParsedEdit } from "../../../../scene/scene-edit.ts";
import { assign } from "../set-properties.ts";
import type { EditSite } from "../site.ts";
import { addComponents } from "./add-component.ts";
import { addGameObject, builtInBody } from "./attach.ts";
import { createUi, zeroIfDriven } from "./create-ui.ts";
import { dialectOf } from "./dialect.ts";
import { containsPrefab, instanceSource, rootOverrides } from "./instantiate.ts";
import { type ComponentBody, instanceDocument } from "./new-documents.ts";
import { placedFacts, setPose } from "./pose.ts";
import { defaultMaterial } from "./render-pipeline.ts";
import { fatherIdFor, objectAt, placeAt, transformOf } from "./siblings.ts";

export async function createObject(edit: ParsedEdit<"create">, site: EditSite): Promise<EditFacts> {
  if (edit.ui) return createUiObject(edit, edit.ui, site);
  const {
    given,
    targets: [ref],
    components = [],
  } = edit;
  const { primitive, prefab, position, rotation, scale } = given;
  // A prefab has one root, so everything else goes under it.
  const parent = ref ? await site.gameObject(ref) : site.isPrefab ? site.view.objects[0] : undefined;
  const name = given.name || primitive || (prefab ? stemOf(prefab) : "GameObject");
  const fatherId = fatherIdFor(site, parent);
  const handle = prefab
    ? addInstance(site, prefab, name, fatherId)
    : addGameObject(site, name, fatherId, primitive ? primitiveComponents(site, primitive) : []);
  placeAt(site, handle);
  const isRect = transformOf(objectAt(site, handle)).typeName === "RectTransform";
  if (position && isRect) await anchorAt(site, objectAt(site, handle), position);
  await setPose(site, handle, { position: isRect ? undefined : position, rotation, scale });
  const values = await addComponents(site, handle, components);
  return placedFacts(site, handle, { parent: parent?.path, values });
}

async function createUiObject(
  { given, targets: [ref], components = [] }: ParsedEdit<"create">,
  ui: NewUi,
  site: EditSite,
): Promise<EditFacts> {
  const { name = "", position, rotation, scale } = given;
  const { handle, others } = await createUi(site, ui, name, ref && (await site.gameObject(ref)));
  if (position)
    await assign(site, transformOf(objectAt(site, handle)), parseFields({ "m_LocalPosition.z": position[2] }));
  await setPose(site, handle, { rotation, scale });
  const values = await addComponents(site, handle, components);
  const facts = placedFacts(site, handle, { parent: objectAt(site, handle).parent?.path, items: others, values });
  await zeroIfDriven(site, handle);
  return { ...facts, position: position ?? facts.position };
}

function addInstance(site: EditSite, prefab: string, name: string, parentId: string | undefined): string {
  const { session, path } = site;
  const source = instanceSource(session, prefab);
  if (site.isPrefab && containsPrefab(session, source, path)) {
    throw new Refusal("INVALID_ARGUMENT", "PREFAB_CYCLE", { name: stemOf(prefab), prefab: path });
  }
  const dialect = dialectOf(site);
  const fileId = session.newFileId(path);
  const overrides = rootOverrides(session, source, name, dialect);
  site.file.addDocument(instanceDocument({ fileId, sourceGuid: source.guid, parentId, overrides }, dialect));
  return fileId;
}

function primitiveComponents(site: EditSite, primitive: string): ComponentBody[] {
  const asset = builtInAssets.find(({ name, type }) => name === primitive && type === "Mesh");
  if (!asset) throw needsUnity(`Sceneward doesn't know the mesh of a ${primitive}.`);
  const mesh = { m_Mesh: referenceValue({ ...asset, type: "0" }) };
  function collider(): ComponentBody {
    if (primitive === "Cube") return builtInBody(site, "BoxCollider");
    if (primitive === "Sphere") return builtInBody(site, "SphereCollider");
    if (primitive === "Plane" || primitive === "Quad") return builtInBody(site, "MeshCollider", mesh);
    return builtInBody(site, "CapsuleCollider", { m_Height: "2" });
  }
  return [
    builtInBody(site, "MeshFilter", mesh),
    builtInBody(site, "MeshRenderer", { m_Materials: listValue([defaultMaterial(site)]) }),
    collider(),
  ];
}

/** A RectTransform saves x and y as its anchored position. */
async function anchorAt(site: EditSite, object: GameObject, [x = 0, y = 0, z = 0]: number[]): Promise<void> {
  if (object.parent?.transform?.typeName === "RectTransform") {
    throw needsUnity("Under a RectTransform, a position depends on the layout. Set m_AnchoredPosition afterwards.");
  }
  await assign(site, transformOf(object), parseFields({ m_AnchoredPosition: [x, y], "m_LocalPosition.z": z }));
}
