import { byText, extensionOf, isMeta, withoutMeta } from "../../common/asset-path.ts";
import { systemCode } from "../../common/errors.ts";
import { fileSizeLimit, readBytes, startsAsYaml } from "../../formats/yaml/source.ts";
import { formatOf } from "../asset-types.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { FactStore } from "../index/fact-store.ts";
import type { Entry } from "../index/file-tree.ts";
import { Pacer } from "../index/pacer.ts";
import { emptyFacts, type FileFacts, factsFormat } from "./file-facts.ts";
import { converted, scanFile } from "./scan-file.ts";

export interface ScannedFile {
  readonly entry: Entry;
  readonly facts: FileFacts;
}

const offsetsKept = 3;
const nothing = emptyFacts();
const instances = new WeakMap<AssetIndex, ReferenceIndex>();

/** The GUIDs inside a project's files. A file is read when it is first needed, and again when it has changed. */
export class ReferenceIndex {
  readonly #store: FactStore<FileFacts>;
  readonly #facts = new WeakMap<Entry, FileFacts>();
  #all: { version: number; files: ScannedFile[] } | undefined;

  private constructor(readonly index: AssetIndex) {
    this.#store = index.openStore("references", factsFormat);
  }

  static of(index: AssetIndex): ReferenceIndex {
    const references = instances.get(index) ?? new ReferenceIndex(index);
    instances.set(index, references);
    return references;
  }

  /** Every file that can hold a reference, sorted by path. */
  async all(signal: AbortSignal): Promise<readonly ScannedFile[]> {
    const { version } = this.index;
    const changed = this.index.changedSince(this.#all?.version);
    // Scripts change most often, and hold no references.
    if (this.#all && changed && [...changed].every((path) => extensionOf(path) === ".cs")) {
      this.#all.version = version;
      return this.#all.files;
    }
    const entries = [...this.index.entries()].filter((entry) => this.#mayRefer(entry));
    const files = await this.scan(entries, signal);
    files.sort((a, b) => byText(a.entry.path, b.entry.path));
    this.#store.retain(new Set(entries.map(({ path }) => path)));
    if (entries.every((entry) => this.#facts.has(entry))) this.#all = { version, files };
    return files;
  }

  async scan(entries: readonly Entry[], signal: AbortSignal): Promise<ScannedFile[]> {
    const pacer = new Pacer(signal);
    const files: ScannedFile[] = [];
    for (const entry of entries) {
      if (pacer.due) await pacer.rest();
      files.push({ entry, facts: this.#factsOf(entry) });
    }
    return files;
  }

  /** Scans a file again for the offset of every use, since the index keeps only the first few. It also gives the bytes. */
  scanInFull(entry: Entry): (ScannedFile & { bytes: Buffer }) | undefined {
    const kept = this.#factsOf(entry);
    if (kept === nothing || kept.unread) return undefined;
    try {
      const raw = readBytes(entry.file, entry.size);
      const facts = scanFile(entry.path, raw, Number.POSITIVE_INFINITY);
      // The bytes are copied, since the next read of any file reuses their buffer.
      return { entry, facts, bytes: facts.converted ? converted(raw) : Buffer.from(raw) };
    } catch (error) {
      return { entry, facts: unopened(error), bytes: Buffer.alloc(0) };
    }
  }

  #mayRefer({ path, isFolder, size }: Entry): boolean {
    if (isFolder || size === 0) return false;
    if (isMeta(path)) return this.index.metaOf(withoutMeta(path))?.refers === true;
    const format = formatOf(path);
    return format !== "source" && format !== "media";
  }

  #factsOf(entry: Entry): FileFacts {
    if (!this.#mayRefer(entry)) return nothing;
    let facts = this.#facts.get(entry) ?? this.#store.get(entry);
    if (!facts) {
      try {
        facts = this.#read(entry);
      } catch (error) {
        // The failure is not cached, since another program may have locked the file only for now.
        return unopened(error);
      }
      this.#store.set(entry, facts);
    }
    this.#facts.set(entry, facts);
    return facts;
  }

  #read(entry: Entry): FileFacts {
    if (!isMeta(entry.path) && !formatOf(entry.path) && !startsAsYaml(entry.file)) return nothing;
    if (entry.size > fileSizeLimit) return { ...nothing, unread: `over ${fileSizeLimit / 2 ** 20} MiB` };
    return scanFile(entry.path, readBytes(entry.file, entry.size), offsetsKept);
  }
}

function unopened(error: unknown): FileFacts {
  const code = systemCode(error);
  if (code === undefined) throw error;
  return { ...nothing, unread: `can't be opened (${code})` };
}
