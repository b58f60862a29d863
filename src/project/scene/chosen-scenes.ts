/* With no Editor, open_scene can open nothing. It chooses the scenes that calls mean when they name none. */
import { join } from "node:path";
import { statOrNothing } from "../../common/file-probes.ts";
import { unityLayout } from "../../common/folders.ts";
import { readJson } from "../../common/json.ts";

/** Unity writes this as it quits. */
export const lastSetupPath = "Library/LastSceneManagerSetup.txt";

export function chosenScenesFile(root: string): string {
  return join(root, unityLayout.cache, "chosen-scenes.json");
}

/** The active one first. The choice lapses once an Editor has had the project open since. */
export function readChosenScenes(root: string): string[] {
  const file = chosenScenesFile(root);
  const [chosenAt, quitAt] = [file, join(root, lastSetupPath)].map((one) => statOrNothing(one)?.mtimeMs ?? 0);
  const paths = (chosenAt ?? 0) > (quitAt ?? 0) ? readJson(file) : undefined;
  return Array.isArray(paths) ? paths.filter((path) => typeof path === "string") : [];
}
