import { relative } from "node:path";
import type { FileWrite } from "../../backends/files/file-writes.ts";
import { byText, isMeta } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { decodeTextOrBinary } from "../../formats/binary/index.ts";
import { readWhole, SourceBytes, UnityFile, UnreadableFile, YamlSource } from "../../formats/yaml/index.ts";
import { parseMeta } from "../../formats/yaml/meta.ts";
import { ObjectLookup } from "../../project/check/object-lookup.ts";
import type { AssetIndex } from "../../project/index/asset-index.ts";
import type { Entry } from "../../project/index/file-tree.ts";
import { Pacer } from "../../project/index/pacer.ts";
import { ReferenceIndex } from "../../project/references/reference-index.ts";
import { unreadFiles } from "../../project/references/unread-files.ts";
import { FieldMigrator } from "./field-migrator.ts";
import { FileChanges } from "./file-changes.ts";
import { MethodMigrator } from "./method-migrator.ts";
import type { Rename } from "./rename.ts";
import type { LeftUse, Migration } from "./results.ts";

const mostListed = 200;

interface Migrators {
  fields?: FieldMigrator;
  methods?: MethodMigrator;
}

/** Works out the new bytes of every file, and writes nothing. */
export async function planMigration(
  index: AssetIndex,
  rename: Rename,
  signal: AbortSignal,
): Promise<{ migration: Migration; writes: FileWrite[] }> {
  const scanned = await ReferenceIndex.of(index).all(signal);
  const objects = new ObjectLookup(index);
  const fields = rename.field && (await FieldMigrator.create(rename, rename.field, objects));
  const methods = rename.method && new MethodMigrator(rename, rename.method, objects, signal);
  const named = await fields?.search(scanned, signal);
  const called = await methods?.search(scanned);
  const found = [...(named?.matches.map(({ file }) => file) ?? []), ...(called?.callers ?? [])];
  const entries = [...new Set(found.map(({ entry }) => entry))].sort((a, b) => byText(a.path, b.path));

  const renamed = { values: 0, overrides: 0, curves: 0, listeners: 0, animationEvents: 0 };
  const writes: FileWrite[] = [];
  const leftByFile: LeftUse[][] = [];
  const pacer = new Pacer(signal);
  for (const entry of entries) {
    if (pacer.due) await pacer.rest();
    const read = readChanges(entry, { fields, methods });
    if ("why" in read) {
      leftByFile.push([read]);
      continue;
    }
    const { before, changes } = read;
    leftByFile.push(changes.left);
    if (changes.splices.length === 0) continue;
    // A package's folder may have another name than the package.
    const path = entry.path.startsWith("Packages/")
      ? relative(index.root, entry.file).replaceAll("\\", "/")
      : entry.path;
    const why = whyNotWritable(entry, path, changes.source);
    if (why) {
      leftByFile.push([{ path: entry.path, why }]);
      continue;
    }
    const after = new SourceBytes(before, changes.source.text).splice(changes.splices);
    checkReadBack(entry, after, { fields, methods });
    writes.push({ path, before, after });
    for (const kind of changes.renamed) renamed[kind]++;
  }

  const unopened = new Set([...(named?.unopened ?? []), ...(called?.unopened ?? [])]);
  const unread = unreadFiles([
    ...scanned.flatMap(({ entry, facts }) => (facts.unread ? { path: entry.path, cause: facts.unread } : [])),
    ...[...unopened].map((path) => ({ path, cause: "can't be opened" })),
    ...rename.types.unread,
  ]);
  const left = leftByFile.flat();
  const migration: Migration = {
    class: rename.owner.fullName,
    from: rename.from,
    to: rename.to,
    complete: left.length === 0 && unread.total === 0,
    renamed,
    totalFiles: writes.length,
    files: writes.slice(0, mostListed).map(({ path }) => path),
    totalLeft: left.length,
    left: left.slice(0, mostListed),
    unread,
    warnings: rename.warnings,
  };
  return { migration, writes };
}

function readChanges({ path, file }: Entry, migrators: Migrators): { before: Buffer; changes: FileChanges } | LeftUse {
  try {
    // The bytes are copied, since the next read of any file reuses their buffer.
    const before = Buffer.from(readWhole(path, file));
    return { before, changes: changesOf(decodeTextOrBinary(path, before), migrators) };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    return { path, line: error.line, why: error.reason.replace(/\.$/, "") };
  }
}

function changesOf(source: YamlSource, { fields, methods }: Migrators): FileChanges {
  const changes = new FileChanges(source);
  if (isMeta(source.path)) methods?.migrateAnimationEvents(parseMeta(source), changes);
  else {
    for (const document of new UnityFile(source).documents) {
      fields?.migrate(document, changes);
      methods?.migrate(document, changes);
    }
  }
  return changes;
}

function whyNotWritable(entry: Entry, pathFromRoot: string, { origin }: YamlSource): string | undefined {
  if (origin !== "text") return "the file has the old name, but is binary";
  if (entry.immutable) return "the file has the old name, but its package is read-only";
  if (/^(\.\.\/|[a-z]:)/i.test(pathFromRoot)) return "the file has the old name, but lies outside the project";
  return undefined;
}

/** The new text must parse, and hold nothing more to rename. */
function checkReadBack({ path }: Entry, after: Buffer, migrators: Migrators): void {
  if (changesOf(YamlSource.decode(path, after), migrators).splices.length === 0) return;
  throw new ScenewardError("WRITE_FAILED", `The changed text of ${path} would not read back as it should.`, {
    next: "Nothing was written. For a field, [FormerlySerializedAs] makes Unity read the old name.",
  });
}
