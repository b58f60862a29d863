import { blockMap, type MapValue, type Writable, withValueAt } from "../../../../formats/yaml/index.ts";
import { hasPackage } from "../../../../project/asset-catalog.ts";
import { needsUnity, needsUnityUi } from "../../../../scene/refusals.ts";
import { componentForms } from "../forms/components.ts";
import { fieldsOfForm } from "../forms/form.ts";
import { uiScriptForms } from "../forms/ui.ts";
import type { EditSite } from "../site.ts";
import { dialectOf } from "./dialect.ts";
import { localReference } from "./documents.ts";
import {
  type ComponentBody,
  componentDocument,
  gameObjectDocument,
  rectTransformBody,
  transformBody,
} from "./new-documents.ts";

/** One of Unity's own components with its defaults, apart from `values`. */
export function builtInBody(site: EditSite, typeName: string, values: Record<string, Writable> = {}): ComponentBody {
  const form = componentForms.get(typeName);
  if (!form) throw needsUnity(`Sceneward doesn't know how Unity saves a new ${typeName}.`);
  let fields: MapValue = fieldsOfForm(typeName, form, site.session.version);
  for (const [path, value] of Object.entries(values)) fields = withValueAt(fields, path.split("."), value);
  return { classId: form.classId, typeName, fields };
}

/** A built-in component or a script of uGUI, by its full name. */
export function unityBody(site: EditSite, fullName: string): ComponentBody {
  const name = fullName.slice(fullName.lastIndexOf(".") + 1);
  const form = uiScriptForms.get(fullName);
  if (!form) return builtInBody(site, name);
  if (!hasPackage(site.session.catalog, "com.unity.ugui")) throw needsUnityUi(name);
  return { classId: form.classId, typeName: "MonoBehaviour", fields: fieldsOfForm(name, form, site.session.version) };
}

/** Returns the new component's fileID. A stripped GameObject lists no components: its instance does. */
export function attach(site: EditSite, ownerId: string, body: ComponentBody): string {
  const { session, path, file } = site;
  const fileId = session.newFileId(path, ownerId);
  file.addDocument(componentDocument(body, fileId, ownerId));
  if (!file.document(ownerId)?.stripped) {
    file.insert(ownerId, ["m_Component"], blockMap({ component: localReference(fileId) }));
  }
  return fileId;
}

/** Returns the fileID of a new GameObject that names its father, and has no place among its siblings yet. */
export function addGameObject(
  site: EditSite,
  name: string,
  fatherId: string | undefined,
  components: readonly ComponentBody[],
  { isRect = false, layer = 0 } = {},
): string {
  const plain = transformBody(dialectOf(site), fatherId);
  const transform = isRect ? rectTransformBody(plain.fields) : plain;
  const fileId = site.session.newFileId(site.path);
  site.file.addDocument(gameObjectDocument(fileId, name, layer));
  for (const body of [transform, ...components]) attach(site, fileId, body);
  return fileId;
}
