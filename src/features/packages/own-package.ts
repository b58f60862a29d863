import { resolve } from "node:path";
import { isRecord, readJson } from "../../common/json.ts";
import { unityPackageName } from "../../common/release.ts";
import { statOf } from "../../project/files/disk.ts";

const repositoryOrTarball = /[\\/:](com\.)?sceneward(\.editor)?(-\d[\w.-]*)?(\.git|\.tgz)?\/?([?#]|$)/i;

/** Whether what the Package Manager would be given is Sceneward's package, as far as that shows before a fetch. */
export function namesOwnPackage(id: string, root: string): boolean {
  if (id.toLowerCase().split("@")[0] === unityPackageName) return true;
  const folder = /^(?:[^@:]+@)?file:(.+)$/i.exec(id)?.[1];
  const file = folder && resolve(root, "Packages", folder, "package.json");
  if (!file || !statOf(file)?.isFile()) return repositoryOrTarball.test(id);
  const manifest = readJson(file);
  return isRecord(manifest) && manifest.name === unityPackageName;
}
