import type { Sourced } from "../../../backends/choose.ts";
import type { ProjectContext } from "../../../backends/context.ts";
import { extensionOf } from "../../../common/asset-path.ts";
import { decodeText } from "../../../common/decode-text.ts";
import { ScenewardError, unlessThrown } from "../../../common/errors.ts";
import { someLines } from "../../../common/more-lines.ts";
import { clip } from "../../../common/text-budget.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { readAsset, readAssetBytes } from "../../../project/scene/read-asset.ts";
import { layerNames } from "../../../project/scene/settings.ts";
import type { InspectedObject, Inspection, Property } from "../../../scene/inspection.ts";
import { animatorLines } from "./animator.ts";
import { annotate, type Knowledge, markImplied } from "./annotate.ts";
import { inputActionLines } from "./input-actions.ts";
import { inputAxisLines, inputManagerPath } from "./input-axes.ts";

/** What the caller narrowed the inspection to. */
export interface Selection {
  part?: string;
  property?: string;
  fileId?: string;
}

const overviewBudget = 3000;

/** Adds what makes an inspection easy to read: names for numbers, and an overview of assets that are graphs. */
export async function readable(
  inspection: Sourced<Inspection>,
  selection: Selection,
  context: ProjectContext,
): Promise<Sourced<Inspection>> {
  let names: readonly string[] | undefined;
  const layers = (): readonly string[] => (names ??= layerNames(context.folders));
  const objects: InspectedObject[] = [];
  for (const object of inspection.objects) {
    // The Editor knows its scripts' types itself.
    const script =
      inspection.source === "files" ? await scriptOf(object, context) : { isScript: hasScriptField(object) };
    const annotated = annotate({ ...object, script: undefined }, { layers, ...script });
    objects.push(selection.property ? annotated : markImplied(annotated));
  }
  const hasOverview =
    [".controller", ".inputactions"].includes(extensionOf(inspection.file)) || inspection.file === inputManagerPath;
  if (!hasOverview || selection.property || selection.fileId) return { ...inspection, objects };
  const catalog = await context.assets();
  return {
    ...inspection,
    objects,
    overview: unlessThrown(ScenewardError, () => overviewOf(catalog, inspection.file, selection.part)),
  };
}

function hasScriptField({ properties }: InspectedObject): boolean {
  return properties.some(({ name }) => name === "m_Script");
}

/** The script index is read only for a script of the project that has a number to explain. */
async function scriptOf(object: InspectedObject, context: ProjectContext): Promise<Omit<Knowledge, "layers">> {
  const { script: guid, properties } = object;
  if (guid === undefined) return { isScript: false };
  const hasNumber = ({ name, value, children = [] }: Property): boolean =>
    (name !== "m_Enabled" && /^-?[\da-f]+$/.test(value ?? "")) || children.some(hasNumber);
  const path = (await context.assets()).pathOf(guid) ?? "";
  if ((guid !== "" && extensionOf(path) !== ".cs") || !properties.some(hasNumber)) return { isScript: true };
  const types = await context.types();
  const schema = guid === "" ? types.find(object.type) : types.ofScript(guid);
  return { isScript: true, script: schema && { schema, types } };
}

function overviewOf(catalog: AssetCatalog, path: string, part: string | undefined): string[] | undefined {
  if (extensionOf(path) === ".inputactions") {
    const lines = part === undefined ? inputActionLines(decodeText(readAssetBytes(catalog, path))) : undefined;
    return lines && someLines(lines, { budget: overviewBudget, next: "read_file gives the whole file" });
  }
  if (path === inputManagerPath) {
    const axes = part === undefined ? inputAxisLines(readAsset(catalog, path).yaml) : undefined;
    return (
      axes && [
        ...someLines(axes, { budget: overviewBudget, next: "pass m_Axes as property" }),
        "For an axis's fields, pass a path such as m_Axes[0] as property. For the other settings, pass InputManager as component.",
      ]
    );
  }
  const lines = animatorLines(catalog, readAsset(catalog, path).yaml, part)?.map((line) => clip(line, 1500));
  return (
    lines && [
      ...someLines(lines, { budget: overviewBudget, next: "pass the name of a layer or state machine as component" }),
      "For all fields, pass a state's name, or a type such as AnimatorStateTransition, as component.",
    ]
  );
}
