import { isMeta } from "../../common/asset-path.ts";
import { decodeTextOrBinary } from "../../formats/binary/index.ts";
import { fileSizeLimit, UnityFile, UnreadableFile, type YamlSource } from "../../formats/yaml/index.ts";
import { parseMeta } from "../../formats/yaml/meta.ts";
import {
  type Comparison,
  compareFiles,
  compareImportSettings,
  describeDeletedFile,
  describeNewFile,
} from "../../scene/diff/compare.ts";
import type { CompareOptions } from "../../scene/diff/findings.ts";
import type { FileSide } from "../../scene/diff/side.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { formatOf } from "../asset-types.ts";
import { AssetNames, fileSide } from "./file-side.ts";

/** A file at one time, and the project around it at that time. */
export interface FileVersion {
  path: string;
  bytes: Buffer;
  catalog: AssetCatalog;
}

/** Whether a file of this name may be Unity's YAML. One of an unknown extension has to be read to tell. */
export function mayHoldObjects(path: string): boolean {
  return isMeta(path) || (formatOf(path) ?? "serialized") === "serialized";
}

/**
 * Compares two versions of a file by object, either of which may be absent. It gives the reason where that can't be
 * done, and undefined for a file that is not of Unity's own format.
 */
export function compareVersions(
  before: FileVersion | undefined,
  after: FileVersion | undefined,
  options: CompareOptions = {},
): Comparison | { notCompared: string } | undefined {
  const versions = [before, after].filter((version) => version !== undefined);
  if (!versions.some(holdsObjects)) return undefined;
  let reading = before;
  const sourceOf = (version: FileVersion): YamlSource => {
    reading = version;
    const { path, bytes } = version;
    if (bytes.length <= fileSizeLimit) return decodeTextOrBinary(path, bytes);
    throw new UnreadableFile(path, 1, "limit", `the file is over the limit of ${fileSizeLimit / 2 ** 20} MiB.`);
  };
  const sideOf = (version: FileVersion): FileSide => fileSide(version.catalog, new UnityFile(sourceOf(version)));
  try {
    if (versions.every(({ path }) => isMeta(path))) {
      if (!before || !after) return undefined;
      const maps = { before: parseMeta(sourceOf(before)), after: parseMeta(sourceOf(after)) };
      const names = { before: new AssetNames(before.catalog), after: new AssetNames(after.catalog) };
      return compareImportSettings(maps, names, options);
    }
    const [old, fresh] = [before && sideOf(before), after && sideOf(after)];
    reading = undefined;
    if (old && fresh && old.yaml.source.origin !== fresh.yaml.source.origin) {
      return { notCompared: "one version is binary and the other is text, and they don't write every value alike." };
    }
    if (old && fresh) return compareFiles({ before: old, after: fresh }, options);
    return fresh ? describeNewFile(fresh) : old && describeDeletedFile(old);
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    if (error.kind === "json") return undefined;
    const which = reading === undefined ? "one version" : reading === before ? "the old version" : "the new version";
    return { notCompared: `in ${which}${error.line > 1 ? `, line ${error.line}` : ""}, ${error.reason}` };
  }
}

function holdsObjects({ path, bytes }: FileVersion): boolean {
  return (
    isMeta(path) ||
    formatOf(path) === "serialized" ||
    /^.{0,3}%YAML.*\s+%TAG !u!/.test(bytes.toString("latin1", 0, 128))
  );
}
