import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { confine, isThere, spellingOnDisk } from "../../project/files/confine.ts";

/** The real path of a file or folder that may be moved or deleted. */
export function existingAsset(root: string, typed: string): string {
  const path = confine(root, typed);
  if (!path.includes("/")) throw new ScenewardError("PATH_REFUSED", `${path} itself must stay where it is.`);
  if (!isThere(join(root, path))) throw new ScenewardError("ASSET_NOT_FOUND", `There is nothing at ${path}.`);
  if (isMeta(path) && isThere(join(root, withoutMeta(path)))) {
    throw new ScenewardError("PATH_REFUSED", `${path} holds the GUID of its asset.`, {
      next: "Name the asset; its .meta goes along.",
    });
  }
  // `confine` has followed it, and the caller can't have meant what it leads to.
  const plain = posix.normalize(typed.replaceAll("\\", "/"));
  const parent = confine(root, posix.dirname(plain));
  const name = spellingOnDisk(root, parent, posix.basename(plain));
  if (name !== undefined && lstatSync(join(root, parent, name)).isSymbolicLink()) {
    throw new ScenewardError("PATH_REFUSED", `${typed} is a link to ${path}.`, { next: "Leave links to the user." });
  }
  return path;
}
