import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { messageOf, orUndefined } from "../../common/errors.ts";
import { namesIn, statOrNothing } from "../../common/file-probes.ts";
import { parseJson, readJson } from "../../common/json.ts";
import { compareVersions } from "../../common/release.ts";
import { decodeLines, mergeConflictLine } from "../../formats/yaml/source.ts";
import { isSameStamp, isSettled, type Stamp, stampOf } from "./file-stamp.ts";

/** A folder on disk under the path that Unity gives it. */
export interface Mount {
  readonly path: string;
  readonly folder: string;
  /** From Library/PackageCache, so not the user's to repair. */
  readonly immutable: boolean;
}

export interface FileProblem {
  path: string;
  line?: number;
  cause: string;
}

export const conflictCause = "the file has a merge-conflict marker";

const manifestPath = "Packages/manifest.json";
const lockPath = "Packages/packages-lock.json";
const resolutionPath = "Library/PackageManager/projectResolution.json";
const cachePath = "Library/PackageCache";

function field(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
}

function dependenciesOf(json: unknown): [string, unknown][] {
  const dependencies = field(json, "dependencies");
  return typeof dependencies === "object" && dependencies !== null ? Object.entries(dependencies) : [];
}

function textOrNothing(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A manifest's version number is only a minimum: another package may need a higher one, which the lock file then holds. */
function resolvedVersion(asked: string | undefined, lock: unknown): string | undefined {
  const locked = textOrNothing(field(lock, "version"));
  if (!/^\d/.test(asked ?? "") || !/^\d/.test(locked ?? "")) return asked;
  // A core package has the version that the Editor ships, whatever the manifest asks for.
  return field(lock, "source") === "builtin" || compareVersions(locked ?? "", asked ?? "") > 0 ? locked : asked;
}

/** Where a project's files lie: Assets, ProjectSettings, and its embedded, `file:` and cached packages. */
export class PackageLayout {
  readonly mounts: Mount[] = [];
  readonly absent: string[] = [];
  readonly problems: FileProblem[] = [];
  /** The manifest's own packages, with the version that each resolves to. */
  readonly direct = new Map<string, string | undefined>();
  /** The lock file's entries, unless the manifest turns it off. */
  readonly locked: ReadonlyMap<string, unknown>;
  readonly #consulted = new Map<string, Stamp | undefined>();
  #settled = true;

  constructor(readonly root: string) {
    for (const path of ["Assets", "ProjectSettings"]) {
      this.mounts.push({ path, folder: join(root, path), immutable: false });
    }
    const manifest = this.#readJson(join(root, manifestPath), manifestPath);
    const usesLock = field(manifest, "enableLockFile") !== false;
    const locked = new Map(dependenciesOf(usesLock && this.#readJson(join(root, lockPath), lockPath)));
    this.locked = locked;
    const pinned = field(manifest, "pinnedPackages");
    for (const [name, asked] of dependenciesOf(manifest)) {
      const lock = Array.isArray(pinned) && pinned.includes(name) ? undefined : locked.get(name);
      this.direct.set(name, resolvedVersion(textOrNothing(asked), lock));
    }
    const wanted = new Map(this.direct);
    for (const [name, entry] of locked) if (!wanted.has(name)) wanted.set(name, textOrNothing(field(entry, "version")));

    const mounted = new Set<string>();
    const mount = (name: string, folder: string, immutable: boolean, json: unknown): void => {
      mounted.add(name);
      this.mounts.push({ path: `Packages/${name}`, folder, immutable });
      for (const [other, version] of dependenciesOf(json)) {
        if (!wanted.has(other)) wanted.set(other, textOrNothing(version));
      }
    };

    for (const entry of this.#list(join(root, "Packages"))) {
      const folder = join(root, "Packages", entry);
      if (entry.startsWith(".") || entry.endsWith("~") || !this.#exists(join(folder, "package.json"))) continue;
      const json = this.#readJson(join(folder, "package.json"), `Packages/${entry}/package.json`);
      const name = textOrNothing(field(json, "name")) || entry;
      if (!mounted.has(name)) mount(name, folder, false, json);
    }

    const cached = this.#list(join(root, cachePath));
    // A Map's loop also visits what is added meanwhile, so this reaches the dependencies of dependencies.
    for (const [name, version] of wanted) {
      if (mounted.has(name) || name.startsWith("com.unity.modules.")) continue;
      const local = this.#localFolder(version);
      const hash = textOrNothing(field(locked.get(name), "hash"));
      const folder = local ?? this.#cachedFolder(cached, name, hash ?? version);
      // A feature set holds no assets, only dependencies, and the lock file names those.
      const isLockedFeature = name.startsWith("com.unity.feature.") && locked.has(name);
      if (folder === undefined) {
        if (!isLockedFeature) this.absent.push(name);
        continue;
      }
      mount(name, folder, !local, this.#readJson(join(folder, "package.json"), `Packages/${name}/package.json`));
    }
    this.absent.sort();
  }

  /** Whether the files that it was read from are unchanged. */
  isCurrent(): boolean {
    if (!this.#settled) return false;
    for (const [file, stamp] of this.#consulted) {
      const stats = statOrNothing(file);
      if (stats ? !isSameStamp(stampOf(stats), stamp) : stamp) return false;
    }
    return true;
  }

  #exists(file: string): boolean {
    const stats = statOrNothing(file);
    this.#consulted.set(file, stats && stampOf(stats));
    if (stats && !isSettled(stats)) this.#settled = false;
    return stats !== undefined;
  }

  #list(folder: string): string[] {
    return this.#exists(folder) ? namesIn(folder).sort() : [];
  }

  /** Gives what it can of a broken file, and keeps the first fault. */
  #readJson(file: string, path: string): unknown {
    if (!this.#exists(file)) return undefined;
    try {
      const text = decodeLines(readFileSync(file));
      const errors: ParseError[] = [];
      // The strict parser is many times faster, and right for nearly every file.
      const json: unknown = parseJson(text) ?? parse(text, errors, { allowTrailingComma: true });
      if (errors[0] && !mergeConflictLine(text)) {
        const line = text.slice(0, errors[0].offset).split("\n").length;
        this.problems.push({ path, line, cause: `not valid JSON (${printParseErrorCode(errors[0].error)})` });
      } else if (errors[0]) {
        this.problems.push({ path, line: mergeConflictLine(text), cause: conflictCause });
      } else if (typeof json !== "object" || json === null || Array.isArray(json)) {
        this.problems.push({ path, line: 1, cause: "not a JSON object" });
      }
      return json;
    } catch (error) {
      this.problems.push({ path, cause: messageOf(error) });
      return undefined;
    }
  }

  /** Tarballs and git repositories are named by `file:` too, but Unity unpacks those into its cache. */
  #localFolder(version: string | undefined): string | undefined {
    if (!version?.startsWith("file:")) return undefined;
    const folder = version.startsWith("file://")
      ? orUndefined(() => fileURLToPath(version))
      : resolve(this.root, "Packages", version.slice("file:".length).replaceAll("\\", "/"));
    return folder && this.#exists(join(folder, "package.json")) ? folder : undefined;
  }

  /** Unity's versions name these `name@version`, `name@hash` or `name`, and an older copy can stay behind. */
  #cachedFolder(cached: readonly string[], name: string, version: string | undefined): string | undefined {
    const folderOf = (entry: string): string => join(this.root, cachePath, entry);
    const changedAt = (entry: string): number => statOrNothing(folderOf(entry))?.ctimeMs ?? 0;
    const copies = cached
      .filter((entry) => entry === name || entry.startsWith(`${name}@`))
      .filter((entry) => this.#exists(join(folderOf(entry), "package.json")));
    const chosen =
      copies.find((entry) => entry === `${name}@${version}`) ??
      copies.find((entry) => entry.length >= name.length + 8 && `${name}@${version}`.startsWith(entry)) ??
      (copies.length > 1 ? this.#copyInUse(copies) : undefined) ??
      copies.sort((a, b) => changedAt(b) - changedAt(a))[0];
    return chosen === undefined ? undefined : folderOf(chosen);
  }

  /** From Unity 6 a copy is named by a fingerprint. This file has it, in a format that may change, so it is only a hint. */
  #copyInUse(copies: readonly string[]): string | undefined {
    const file = join(this.root, resolutionPath);
    const outputs = this.#exists(file) ? Object.values(field(readJson(file), "outputs") ?? {}) : [];
    const inUse = outputs.map((output) => textOrNothing(field(output, "resolvedPath"))?.split(/[\\/]/).at(-1));
    return copies.find((copy) => inUse.includes(copy));
  }
}
