/* Adding and removing packages with no Editor. Only the manifest and the lock file change, and Unity resolves them later. */

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { applyEdits, modify, parse } from "jsonc-parser";
import * as z from "zod";
import type { ProjectContext } from "../../backends/context.ts";
import { type FileWrite, prepareFileWrites } from "../../backends/files/file-writes.ts";
import { ScenewardError } from "../../common/errors.ts";
import { unlessMissing } from "../../common/file-probes.ts";
import { didYouMean } from "../../common/nearest-name.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { decodeFile, encodeLike } from "../../project/files/text-form.ts";
import { PackageLayout } from "../../project/index/package-layout.ts";
import { type ListedPackage, listPackagesFromFiles, sourceOf } from "./package-list.ts";

export interface PackageChange {
  add: string[];
  remove: string[];
}

export interface ChangedPackages {
  success: boolean;
  added: ListedPackage[];
  removed: ListedPackage[];
  compileError?: string;
  source: "editor" | "files";
  warnings?: string[];
}

export const manifestPath = "Packages/manifest.json";
export const lockPath = "Packages/packages-lock.json";

const withDependencies = z.object({ dependencies: z.record(z.string(), z.unknown()) });
const unresolved =
  "Nothing was fetched or compiled. Unity resolves the packages when it next has the project open, and only then shows whether they exist and fit.";

export async function prepareManifestEdit(
  { add, remove }: PackageChange,
  context: ProjectContext,
): Promise<PreparedChange<ChangedPackages>> {
  await context.takeProject();
  const { root } = context.folders;
  const listed = listPackagesFromFiles(root);
  const layout = new PackageLayout(root);
  const wanted = new Map(add.map(parsePackage));
  for (const name of [...wanted.keys(), ...remove]) refuseEmbedded(name, layout);
  const missing = remove.find((name) => !layout.direct.has(name));
  if (missing !== undefined) {
    const message = `${manifestPath} doesn't name ${missing}.${didYouMean(missing, layout.direct.keys())}`;
    throw new ScenewardError("INVALID_ARGUMENT", message, { next: "list_packages shows the project's own packages." });
  }

  const manifest = new JsonFile(root, manifestPath);
  const asked = dependenciesIn(parse(manifest.text));
  const added = [...wanted]
    .filter(([name, version]) => asked[name] !== version)
    .map(([name, version]) => ({ name, version, source: sourceOf(name, version), direct: true }));
  for (const { name, version } of added) manifest.setDependency(name, version);
  for (const name of remove) manifest.setDependency(name, undefined);

  // An entry that is gone from the lock file is resolved anew. One that another package needs has to stay.
  const lock = layout.locked.size > 0 ? new JsonFile(root, lockPath) : undefined;
  const warnings = added.length + remove.length > 0 ? [unresolved] : [];
  for (const name of [...added.map((one) => one.name), ...remove].filter((one) => layout.locked.has(one))) {
    const [user] =
      [...layout.locked].find(([other, entry]) => !remove.includes(other) && name in dependenciesIn(entry)) ?? [];
    if (user === undefined) lock?.setDependency(name, undefined);
    else if (remove.includes(name)) warnings.push(`${user} depends on ${name}, so Unity will keep it installed.`);
    else warnings.push(`${user} depends on ${name}, so Unity may choose a higher version.`);
  }

  const writes = await prepareFileWrites(context, { files: [manifest, lock].flatMap((file) => file?.toWrite() ?? []) });
  const removed = listed.filter(({ name }) => remove.includes(name));
  return {
    durability: "write-ahead",
    async preview() {
      const changes = [
        ...added.map(({ name, version }) => `Add the package ${name}@${version}`),
        ...remove.map((name) => `Remove the package ${name}`),
      ];
      return { changes, diffs: (await writes.preview()).diffs, unchecked: warnings.join(" ") || undefined };
    },
    async apply() {
      await writes.apply();
      return { success: true, added, removed, source: "files", ...(warnings.length > 0 && { warnings }) };
    },
  };
}

/** Only the Package Manager can tell the newest version of a package, or the name of one at a URL. */
export function hasExplicitVersion(id: string): boolean {
  return /^[a-z\d][a-z\d._-]*@\d+\.\d+\.\d+(-[\w.-]+)?$/.test(id);
}

function parsePackage(id: string): [name: string, version: string] {
  const [name = "", version = ""] = id.split("@");
  return [name, version];
}

function refuseEmbedded(name: string, { root, mounts }: PackageLayout): void {
  const folder = mounts.find(({ path }) => path === `Packages/${name}`)?.folder;
  if (folder === undefined || dirname(folder) !== join(root, "Packages")) return;
  throw new ScenewardError(
    "INVALID_ARGUMENT",
    `${name} is embedded in Packages, which counts for more than the manifest.`,
    {
      next: "delete_assets removes its folder.",
    },
  );
}

function dependenciesIn(json: unknown): Record<string, unknown> {
  return withDependencies.safeParse(json).data?.dependencies ?? {};
}

/** Unity lists its modules after all other packages. */
function sortKeyOf(name: string): string {
  return `${Number(name.startsWith("com.unity.modules."))}${name}`;
}

/** The manifest or the lock file. A change keeps the rest of its text as it is. */
class JsonFile {
  text: string;
  readonly #before: Buffer;

  constructor(
    root: string,
    private readonly path: string,
  ) {
    const bytes = unlessMissing(() => readFileSync(join(root, path)));
    if (!bytes)
      throw new ScenewardError("ASSET_NOT_FOUND", `The project has no ${path}.`, { next: "Open it in Unity once." });
    this.#before = bytes;
    this.text = decodeFile(this.#before).text;
  }

  setDependency(name: string, version: string | undefined): void {
    const indent = /^[ \t]+/m.exec(this.text)?.[0] ?? "  ";
    const edits = modify(this.text, ["dependencies", name], version, {
      formattingOptions: { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length },
      getInsertionIndex: (names) => names.findLastIndex((other) => sortKeyOf(other) < sortKeyOf(name)) + 1,
    });
    this.text = applyEdits(this.text, edits);
  }

  toWrite(): FileWrite {
    return { path: this.path, before: this.#before, after: encodeLike(this.#before, this.text, this.path) };
  }
}
