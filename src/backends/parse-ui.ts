import { child, textOf } from "../formats/yaml/index.ts";
import { type AssetCatalog, hasPackage } from "../project/asset-catalog.ts";
import { readSettings } from "../project/scene/settings.ts";
import { needsUnityUi } from "../scene/refusals.ts";
import type { EditArguments, NewUi } from "../scene/scene-edit.ts";
import { describeUi } from "../scene/ui-objects.ts";
import type { ProjectContext } from "./context.ts";

const playerSettings = "ProjectSettings/ProjectSettings.asset";

/** The objects that `ui` stands for in this project. */
export async function parseUi(
  { ui, text, position }: EditArguments["create"],
  context: ProjectContext,
): Promise<NewUi | undefined> {
  if (!ui) return undefined;
  const catalog = await context.assets();
  if (!hasPackage(catalog, "com.unity.ugui")) throw needsUnityUi(ui);
  return describeUi(ui, { text, position, usesInputSystem: usesInputSystem(catalog) });
}

/** As in Unity 6, also when both kinds of input are on. With only the Input System, the legacy module would throw. */
function usesInputSystem(catalog: AssetCatalog): boolean {
  if (!hasPackage(catalog, "com.unity.inputsystem") || !catalog.fileOf(playerSettings)) return false;
  return (textOf(child(readSettings(catalog, playerSettings), "activeInputHandler")) ?? "0") !== "0";
}
