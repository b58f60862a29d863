export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** In lower case, with its dot; empty if there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot).toLowerCase() : "";
}

/** The file's name without its extension, which is what Unity calls the asset. */
export function stemOf(path: string): string {
  const name = nameOf(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

export function isMeta(path: string): boolean {
  return path.endsWith(".meta");
}

/** The asset that a `.meta` describes; any other path as it is. */
export function withoutMeta(path: string): string {
  return isMeta(path) ? path.slice(0, -".meta".length) : path;
}

/** Makes names equal that Windows and macOS take for the same. */
export function foldCase(text: string): string {
  return text.normalize("NFC").toLowerCase();
}

/** With forward slashes, and without a leading "./" or a trailing slash. */
export function tidyPath(typed: string): string {
  return typed
    .replace(/[\\/]+/g, "/")
    .replace(/^\.\//, "")
    .replace(/\/$/, "");
}

/** Whether the path is the folder itself or lies inside it. Letter case counts. */
export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}

/** Like `isWithin`, but the folder's own `.meta`, which lies beside it, counts too. */
export function isWithinOrItsMeta(path: string, folder: string): boolean {
  return isWithin(path, folder) || withoutMeta(path) === folder;
}

/** The folders that hold all of a project's own files. */
export const topFolders = ["Assets", "Packages", "ProjectSettings"];

/** The top folder that a path starts with, as it is spelled on disk. Any letter case and either slash are accepted. */
export function topFolderOf(path: string): string | undefined {
  const first = foldCase(tidyPath(path).split("/", 1)[0] ?? "");
  return topFolders.find((folder) => foldCase(folder) === first);
}

/** Whether a caller typed the path of a file, such as `Assets/Door.prefab`, rather than a name or a hierarchy path. */
export function isAssetPath(typed: string): boolean {
  return topFolderOf(typed) !== undefined && /\.\w+$/.test(tidyPath(typed));
}

/** Whether Unity gives a `.meta` to what is at this path: it does inside Assets and inside a package. */
export function hasMeta(path: string): boolean {
  return /^(Assets|Packages\/[^/]+)\/./.test(path) && !isMeta(path);
}

export function asGuid(text: string): string | undefined {
  return /^[0-9a-f]{32}$/i.test(text) ? text.toLowerCase() : undefined;
}

const builtInFiles = new Map([
  ["0000000000000000d000000000000000", "Library/unity editor resources"],
  ["0000000000000000e000000000000000", "Library/unity default resources"],
  ["0000000000000000f000000000000000", "Resources/unity_builtin_extra"],
]);

/** Unity keeps this form of GUID for its own resources and for the project's settings files. None has a `.meta`. */
export function isBuiltInGuid(guid: string): boolean {
  return /^0{16}[0-9a-f]{2}0{14}$/.test(guid);
}

export function builtInPathOf(guid: string): string | undefined {
  return builtInFiles.get(guid);
}

export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
