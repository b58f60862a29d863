import { ScenewardError } from "../../../../common/errors.ts";
import type { NewDocument } from "../../../../formats/yaml/emit.ts";
import { blockMap, flowMap, withValueAt } from "../../../../formats/yaml/index.ts";
import { fieldsOfForm } from "../forms/form.ts";
import { sceneSettingForms } from "../forms/scene-settings.ts";
import { nullReference } from "../instances.ts";
import type { EditSession } from "../session.ts";
import { EditSite } from "../site.ts";
import { addGameObject, builtInBody } from "./attach.ts";
import { writeNewFile } from "./documents.ts";
import { sceneRootsDocument } from "./new-documents.ts";
import { setPose } from "./pose.ts";
import { firstDocumentOf } from "./render-pipeline.ts";
import { objectAt, placeAt, transformOf } from "./siblings.ts";

/** Writes a scene and its `.meta`. Unless it is empty, it has Unity's default camera, and in a 3D project its light. */
export async function writeNewScene(session: EditSession, path: string, isEmpty: boolean): Promise<void> {
  const { catalog } = session;
  if (catalog.fileOf(path) || catalog.guidOf(path))
    throw new ScenewardError("ALREADY_EXISTS", `${path} already exists.`);
  const is2D = firstDocumentOf(session, "ProjectSettings/EditorSettings.asset")?.text("m_DefaultBehaviorMode") === "1";
  writeNewFile(session, path, [...settings(session, is2D), sceneRootsDocument()]);
  if (isEmpty) return;
  const site = new EditSite(session, path);
  await addCamera(site, is2D);
  if (!is2D) await addLight(site);
}

function settings({ version }: EditSession, is2D: boolean): NewDocument[] {
  return Object.entries(sceneSettingForms).map(([typeName, form], index) => {
    const own = fieldsOfForm(typeName, form, version);
    const start = form.fields.includes("m_ObjectHideFlags") ? [] : blockMap({ m_ObjectHideFlags: "0" }).entries;
    const all = { ...own, entries: [...start, ...own.entries] };
    const isFlat = is2D && typeName === "RenderSettings";
    const fields = isFlat
      ? withValueAt(withValueAt(all, ["m_AmbientMode"], "3"), ["m_SkyboxMaterial"], nullReference)
      : all;
    return { classId: form.classId, typeName, fileId: `${index + 1}`, fields };
  });
}

async function addCamera(site: EditSite, is2D: boolean): Promise<void> {
  const camera = builtInBody(site, "Camera", { m_Depth: "-1", orthographic: is2D ? "1" : "0" });
  const fileId = addGameObject(site, "Main Camera", undefined, [camera, builtInBody(site, "AudioListener")]);
  site.file.set(fileId, ["m_TagString"], "MainCamera");
  placeAt(site, fileId);
  await setPose(site, fileId, { position: [0, is2D ? 0 : 1, -10] });
}

async function addLight(site: EditSite): Promise<void> {
  const light = builtInBody(site, "Light", {
    m_Type: "1",
    m_Color: flowMap({ r: "1", g: "0.95686275", b: "0.8392157", a: "1" }),
    "m_Shadows.m_Type": "2",
  });
  const fileId = addGameObject(site, "Directional Light", undefined, [light]);
  placeAt(site, fileId);
  await setPose(site, fileId, { position: [0, 3, 0], rotation: [50, -30, 0] });
  // These are the last digits that Unity gives the default light.
  const rotation = flowMap({ x: "0.40821788", y: "-0.23456968", z: "0.10938163", w: "0.8754261" });
  site.file.set(transformOf(objectAt(site, fileId)).fileId, ["m_LocalRotation"], rotation);
}
