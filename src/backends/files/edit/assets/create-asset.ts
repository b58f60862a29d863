/* A new material or ScriptableObject. */
import { extensionOf, stemOf } from "../../../../common/asset-path.ts";
import { ScenewardError } from "../../../../common/errors.ts";
import type { NewDocument } from "../../../../formats/yaml/emit.ts";
import { referenceValue, withValueAt } from "../../../../formats/yaml/index.ts";
import type { GivenField } from "../../../../scene/given-value.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts } from "../../../../scene/scene-edit.ts";
import { fieldsOfForm } from "../forms/form.ts";
import { materialForm } from "../forms/material.ts";
import type { EditSession } from "../session.ts";
import { assign } from "../set-properties.ts";
import { EditSite } from "../site.ts";
import { findClass, refuseAbstract, scriptBody } from "../structure/component-types.ts";
import { writeNewFile } from "../structure/documents.ts";
import { componentDocument } from "../structure/new-documents.ts";
import { renderPipelineOf } from "../structure/render-pipeline.ts";
import { documentHolder } from "../values/open-holder.ts";
import { tablesOf } from "./material-tables.ts";
import { findShader, standard, universalLit } from "./shaders.ts";

export interface WantedAsset {
  path: string;
  type: string;
  shader?: string;
  values: readonly GivenField[];
}

/** Writes the asset and its `.meta`. The facts have its type, its values and the warnings. */
export async function writeNewAsset(session: EditSession, wanted: WantedAsset): Promise<EditFacts> {
  const { path, values } = wanted;
  const { catalog } = session;
  if (catalog.fileOf(path) || catalog.guidOf(path))
    throw new ScenewardError("ALREADY_EXISTS", `${path} already exists.`);
  const site = new EditSite(session, "");
  const { type, document } =
    extensionOf(path) === ".mat" ? newMaterial(site, wanted) : await newScriptableObject(site, wanted);
  const name = stemOf(path);
  writeNewFile(session, path, [{ ...document, fields: withValueAt(document.fields, ["m_Name"], name) }]);
  const written = await assign(site, (types) => documentHolder(session, path, document.fileId, types), values, name);
  return site.facts(undefined, { path, type, values: written });
}

interface MainObject {
  type: string;
  document: NewDocument;
}

async function newScriptableObject(site: EditSite, { type: name, shader }: WantedAsset): Promise<MainObject> {
  if (shader) throw new ScenewardError("INVALID_ARGUMENT", "Only a material has a shader.");
  if (!site.session.version.isAtLeast(2018, 3)) throw needsUnity("Unity before 2018.3 saves an asset in another form.");
  const type = findClass(name, "ScriptableObject", await site.session.types());
  if (type.origin === "unity") throw new Refusal("INVALID_ARGUMENT", "ABSTRACT_TYPE", { type: type.name });
  refuseAbstract(type);
  return { type: type.name, document: componentDocument(scriptBody(site, type), "11400000", "0") };
}

function newMaterial(site: EditSite, wanted: WantedAsset): MainObject {
  const { session } = site;
  const form = fieldsOfForm("Material", materialForm, session.version);
  const shader = findShader(session.catalog, wanted.shader ?? defaultShaderName(session));
  if (!shader.properties) throw needsUnity(`The Properties block of ${shader.name} can't be read.`);
  if (shader !== standard) {
    site.warnings.add(`It has none of the keywords, tags and passes that the Inspector of ${shader.name} may set.`);
  }
  const withShader = withValueAt(form, ["m_Shader"], referenceValue(shader.reference));
  const fields = Object.entries(tablesOf(shader.properties)).reduce(
    (all, [name, table]) => withValueAt(all, ["m_SavedProperties", name], table),
    withShader,
  );
  const document = { classId: materialForm.classId, typeName: "Material", fileId: "2100000", fields };
  return { type: "Material", document };
}

function defaultShaderName(session: EditSession): string {
  const pipeline = renderPipelineOf(session);
  if (pipeline !== "other") return (pipeline === "universal" ? universalLit : standard).name;
  throw new ScenewardError(
    "INVALID_ARGUMENT",
    "Files don't show the default shader of this project's render pipeline.",
    {
      next: "Give shader.",
    },
  );
}
