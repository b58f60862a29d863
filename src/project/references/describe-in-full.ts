import type { AssetUse } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { describeFileObject } from "../scene/describe.ts";
import { nestedKey } from "../scene/parts.ts";
import { useOf } from "./describe-use.ts";
import type { ScannedFile } from "./reference-index.ts";
import { SiteReader } from "./site-reader.ts";

/** Names uses in one file with their lines, and with the paths and ids that expanding its prefabs gives. */
export function fullDescriber(index: AssetIndex, file: ScannedFile, bytes: Buffer): (offset: number) => AssetUse {
  const { path } = file.entry;
  const reader = new SiteReader(file.entry, file.facts, bytes);
  let counted = { offset: 0, line: 1 };
  let readable = true;

  function lineAt(offset: number): number {
    let { offset: from, line } = counted.offset <= offset ? counted : { offset: 0, line: 1 };
    for (from = bytes.indexOf(10, from); from >= 0 && from < offset; from = bytes.indexOf(10, from + 1)) line++;
    counted = { offset, line };
    return line;
  }

  return (offset) => {
    const site = reader.siteAt(offset);
    const use = { ...useOf(index, path, site), line: lineAt(offset) };
    const fileId = site.holder?.fileId;
    if (!readable || !fileId) return use;
    const holder = describeFileObject(index, path, fileId);
    // A failure to expand the file is not cached, so remember it here.
    readable = holder !== undefined;
    const changed =
      holder && site.overrides && describeFileObject(index, path, String(nestedKey(fileId, site.overrides)));
    const object = changed || holder;
    return object ? { ...use, object: object.path ?? object.name, id: object.id, type: object.type } : use;
  };
}
