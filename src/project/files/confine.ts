import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { foldCase, topFolderOf, topFolders } from "../../common/asset-path.ts";
import { orUndefined, ScenewardError } from "../../common/errors.ts";
import { namesIn, realPathOrNothing } from "../../common/file-probes.ts";
import { isRecord, readJson } from "../../common/json.ts";
import { clip } from "../../common/text-budget.ts";

const packageLists = /^Packages\/(manifest|packages-lock)\.json$/i;
const reservedName = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;
const longestName = 250;
const anotherName = "Choose another name.";
const noWildcards =
  "A path takes no wildcards. Find the files with unity_search, and name each; edits take them as targets.";

/**
 * The real path, from the project's root, of what a caller typed: with links followed, and in the letter case that is
 * on disk. Throws PATH_REFUSED unless that is inside Assets, ProjectSettings or an embedded package.
 */
export function confine(root: string, typed: string): string {
  const refuse = (why: string, next?: string): ScenewardError =>
    new ScenewardError("PATH_REFUSED", `${JSON.stringify(clip(typed, 200))} ${why}.`, { next });
  if (/[\p{Cc}\p{Surrogate}]/u.test(typed)) throw refuse("holds a control character", anotherName);
  const local = isAbsolute(typed) ? fromRoot(root, typed) : typed;
  const names = posix
    .normalize(local.replaceAll("\\", "/"))
    .split("/")
    .filter((name) => name !== "");
  const top = topFolderOf(names[0] ?? "");
  if (top === undefined) throw refuse("is not inside Assets, Packages or ProjectSettings");

  let path = top;
  for (const name of names.slice(1)) {
    const found = spellingOnDisk(root, path, name);
    // On other systems a file may have a name that Windows refuses. It must stay reachable, so that it can be renamed.
    const fault = found === undefined || process.platform === "win32" ? nameFault(name) : undefined;
    if (fault) throw refuse(fault, /[*?]/.test(name) ? noWildcards : anotherName);
    path = `${path}/${found ?? name}`;
  }
  const real = realPathOf(root, path);
  if (real === undefined) throw refuse("leads through a link to a place outside Assets, Packages and ProjectSettings");
  const [realTop, folder, ...rest] = real.split("/");
  if (rest.concat(folder ?? []).some((name) => foldCase(name) === ".git"))
    throw refuse("is inside a git repository's own folder");
  if (
    realTop === "Packages" &&
    folder !== undefined &&
    !isPackageManifest(real) &&
    !existsSync(join(root, realTop, folder, "package.json"))
  ) {
    throw refuse(
      "is not in an embedded package, and other packages can't be changed",
      "Use a path inside Assets, or in a package that is a folder of Packages.",
    );
  }
  return real;
}

/** The path with links followed. Undefined if it then lies outside the top folders, or if a link is broken. */
export function realPathOf(root: string, path: string): string | undefined {
  const names = path.split("/");
  let length = names.length;
  while (length > 0 && !isThere(join(root, ...names.slice(0, length)))) length--;
  const deepest = join(root, ...names.slice(0, length));
  if (!existsSync(deepest)) return undefined;
  const file = join(realpathSync.native(deepest), ...names.slice(length));
  const realRoot = realpathSync.native(root);
  const real = namesBelow(realRoot, file);
  if (real !== undefined) return topFolders.includes(real[0] ?? "") ? real.join("/") : undefined;
  // A top folder may itself be a link out of the project, as in a ParrelSync clone.
  for (const top of topFolders) {
    const target = realPathOrNothing(join(root, top));
    const inside = target && !namesBelow(target, realRoot) && namesBelow(target, file);
    if (inside) return [top, ...inside].join("/");
  }
  return undefined;
}

/** The names that lead from a folder down to a file. Undefined if the file is not inside it. */
function namesBelow(folder: string, file: string): string[] | undefined {
  const path = relative(folder, file);
  const names = path.split(sep).filter((name) => name !== "");
  return isAbsolute(path) || names[0] === ".." ? undefined : names;
}

/** An absolute path may reach the project through a link, such as the one that --project was given. */
function fromRoot(root: string, file: string): string {
  if (namesBelow(root, file) !== undefined) return relative(root, file);
  const realRoot = realPathOrNothing(root) ?? root;
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (realPathOrNothing(folder) === realRoot) return relative(folder, file);
  }
  return relative(root, file);
}

/** Writing one of these makes Unity fetch packages, and run their code. */
export function isPackageManifest(path: string): boolean {
  return packageLists.test(path) || /^Packages\/[^/]+\/package\.json$/i.test(path);
}

/** Unity calls an embedded package by its name, whatever its folder is called. */
export function unityPathOf(root: string, path: string): string {
  const [top, folder, ...rest] = path.split("/");
  return top === "Packages" && folder ? [top, packageNameOf(root, folder) ?? folder, ...rest].join("/") : path;
}

export function isThere(file: string): boolean {
  return orUndefined(() => lstatSync(file, { throwIfNoEntry: false })) !== undefined;
}

function packageNameOf(root: string, folder: string): string | undefined {
  const manifest = readJson(join(root, "Packages", folder, "package.json"));
  return isRecord(manifest) && typeof manifest.name === "string" ? manifest.name : undefined;
}

/** Unity treats names that differ only in letter case as the same, even if the file system doesn't. */
export function spellingOnDisk(root: string, folder: string, name: string): string | undefined {
  if (isThere(join(root, folder, name))) return name;
  const folded = foldCase(name);
  return namesIn(join(root, folder)).find(
    (sibling) => foldCase(sibling) === folded || (folder === "Packages" && packageNameOf(root, sibling) === name),
  );
}

function nameFault(name: string): string | undefined {
  if (/[<>:"|?*]/.test(name)) return 'holds one of < > : " | ? *, which Windows reads otherwise or refuses';
  if (/[. ]$/.test(name)) return "has a name that ends in a dot or a space, which Windows drops";
  if (reservedName.test(name)) return "has a name that Windows keeps for a device";
  return Buffer.byteLength(name) > longestName ? "has a name that is too long to have a .meta" : undefined;
}
