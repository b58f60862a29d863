import { type MapValue, referenceValue, type UnityDocument, unlessUnreadable } from "../../../../formats/yaml/index.ts";
import { readAsset } from "../../../../project/scene/read-asset.ts";
import { builtInExtra } from "../forms/form.ts";
import type { EditSession } from "../session.ts";
import type { EditSite } from "../site.ts";

export function firstDocumentOf({ catalog }: EditSession, path: string | undefined): UnityDocument | undefined {
  if (path === undefined || !catalog.fileOf(path)) return undefined;
  return unlessUnreadable(() => readAsset(catalog, path).yaml.documents[0]);
}

export function renderPipelineOf(session: EditSession): "built-in" | "universal" | "other" {
  const graphics = firstDocumentOf(session, "ProjectSettings/GraphicsSettings.asset");
  const guid = graphics?.reference("m_CustomRenderPipeline")?.guid;
  if (!guid) return "built-in";
  return firstDocumentOf(session, session.catalog.pathOf(guid))?.field("m_RendererDataList") ? "universal" : "other";
}

/** The GUID of Lit.mat in the Universal Render Pipeline's package. */
const universalLit = "31321ba15b8f8eb4c954353edc038b1d";

/** What a new primitive is drawn with. */
export function defaultMaterial(site: EditSite): MapValue {
  const pipeline = renderPipelineOf(site.session);
  if (pipeline === "universal") return referenceValue({ fileId: "2100000", guid: universalLit, type: "2" });
  if (pipeline === "other")
    site.warnings.add("It has the built-in pipeline's material. Give it one of this project's.");
  return referenceValue({ fileId: "10303", guid: builtInExtra, type: "0" });
}
