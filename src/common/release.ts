import manifest from "../../package.json" with { type: "json" };

export const version: string = manifest.version;
export const unityPackageName = "com.sceneward.editor";

/** Below zero when `a` is the older release. A pre-release comes before its release. */
export function compareVersions(a: string, b: string): number {
  const key = (text: string): string => (text.includes("-") ? text : `${text}-zzz`);
  return key(a).localeCompare(key(b), "en", { numeric: true });
}
