/* Values that a file takes, and that change nothing on the screen. IneffectiveWrites.cs has the Editor's rules. */
import { sentenceOf } from "../../../../scene/refusals.ts";
import { fieldNamed } from "../../inspect/fields.ts";
import type { EditSite } from "../site.ts";
import type { Holder } from "./holder.ts";
import { declaredIn, propertyNameAt, shaderOfMaterial } from "./material-properties.ts";

/** What the shaders of URP and HDRP have in place of the older names. */
const successors: Record<string, string[]> = { _Color: ["_BaseColor"], _MainTex: ["_BaseMap", "_BaseColorMap"] };

/** The value of m_LightmapFlags at which the Inspector's Emission checkbox is off. */
const emissionOff = "4";

export function isAnchored({ typeName }: Holder, path: string): boolean {
  return typeName === "RectTransform" && /^m_LocalPosition\.[xy]$/.test(path);
}

/** Call it once all values are written. `path` is the serialized path of one. */
export function warnIfIneffective(site: EditSite, holder: Holder | undefined, path: string): void {
  if (!holder) return;
  const { root } = holder.fields;
  const [field = ""] = path.split(".");
  if (holder.typeName === "Material") for (const warning of inMaterial(site, holder, path)) site.warnings.add(warning);
  else if ((field === "m_Color" || field === "m_fontColor32") && fieldNamed(root, "m_fontColor"))
    site.warnings.add(sentenceOf("TEXT_IGNORES_FIELD", { field }));
  // Only an edit by fileID gets this far.
  else if (isAnchored(holder, path) || isAnchored(holder, `${path}.x`))
    site.warnings.add(sentenceOf("POSITION_IS_ANCHORED"));
}

function* inMaterial(site: EditSite, holder: Holder, path: string): Generator<string> {
  const { root } = holder.fields;
  if (path === "m_Shader" || path === "m_LightmapFlags") yield sentenceOf("KEYWORDS_NOT_SET");
  const field = propertyNameAt(holder, path);
  if (field === undefined) return;
  const shader = shaderOfMaterial(site, holder);
  if (declaredIn(shader).has(field)) {
    if (shader?.properties?.switches.includes(field)) yield sentenceOf("KEYWORDS_NOT_SET");
  } else if (shader?.properties && !shader.isPartial) {
    yield sentenceOf("NOT_IN_SHADER", { name: shader.name, field });
  } else {
    const tables = fieldNamed(root, "m_SavedProperties")?.children ?? [];
    const stored = tables.flatMap((table) => table?.children ?? []).map((pair) => pair?.children?.[0]?.name);
    const successor = successors[field]?.find((name) => stored.includes(name));
    const hint = successor ? ` The material also stores ${successor}, which URP's and HDRP's shaders use instead.` : "";
    yield `Files don't show whether its shader uses ${field}, or needs a keyword for it.${hint}`;
  }
  if (/^_Emission(Color|Map)$/.test(field) && fieldNamed(root, "m_LightmapFlags")?.text === emissionOff)
    yield sentenceOf("EMISSION_IS_OFF", { field });
}
