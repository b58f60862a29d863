import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { sha256 } from "../common/hashes.ts";
import { readJson } from "../common/json.ts";
import { receiptPath } from "./places.ts";
import { type Outcome, shownPath } from "./report.ts";
import { missingParents, readUtf8, refuseReadOnly, removeEmptyParents, writeText } from "./text-file.ts";

/** Only the part that we replaced is kept, never a whole file: the rest may hold other servers' secrets. */
const inverse = z.object({
  hash: z.string(),
  /** Absent when we made the file. */
  splice: z.object({ from: z.number(), to: z.number(), text: z.string() }).optional(),
});

const receiptFile = z.object({
  /** The user has named clients, so other clients are not set up just because they are installed. */
  clientsChosen: z.boolean().default(false),
  /** The user wants no package in the project. */
  filesOnly: z.boolean().optional(),
  /** The user has installed the drivers for Git. */
  git: z.boolean().optional(),
  madeUserSettings: z.boolean().default(false),
  files: z.record(z.string(), z.object({ madeFolders: z.number(), inverse: inverse.optional() })).default({}),
});

function inverseOf(original: string | undefined, written: string): z.output<typeof inverse> {
  const hash = sha256(written);
  if (original === undefined) return { hash };
  let from = 0;
  while (from < original.length && original[from] === written[from]) from++;
  let tail = 0;
  const room = Math.min(original.length, written.length) - from;
  while (tail < room && original.at(-1 - tail) === written.at(-1 - tail)) tail++;
  return { hash, splice: { from, to: written.length - tail, text: original.slice(from, original.length - tail) } };
}

/** Writes the user's files for `init`, and remembers how `uninstall` can put them back byte for byte. */
export class Receipt {
  readonly facts: z.output<typeof receiptFile>;

  constructor(
    private readonly root: string,
    private readonly dryRun: boolean,
  ) {
    this.facts = receiptFile.safeParse(readJson(join(root, receiptPath))).data ?? {
      ...receiptFile.parse({}),
      madeUserSettings: !existsSync(join(root, "UserSettings")),
    };
  }

  /** The file as it was before `init`, if nobody has changed it since. Its `text` is undefined if we made it. */
  original(file: string, current: string | undefined): { text: string | undefined } | undefined {
    const known = this.facts.files[shownPath(this.root, file)]?.inverse;
    if (current === undefined || known?.hash !== sha256(current)) return undefined;
    const { splice } = known;
    return { text: splice && current.slice(0, splice.from) + splice.text + current.slice(splice.to) };
  }

  /** `hadOurEntry`: the current text already holds our entry, so `uninstall` must not restore it. */
  async write(file: string, current: string | undefined, text: string, hadOurEntry: boolean): Promise<Outcome> {
    if (text === current) return { action: "unchanged" };
    refuseReadOnly(file);
    if (!this.dryRun) {
      const key = shownPath(this.root, file);
      const original = hadOurEntry ? this.original(file, current) : { text: current };
      const madeFolders = Math.max(missingParents(file), this.facts.files[key]?.madeFolders ?? 0);
      await writeText(file, text);
      // If our entry came with a clone, the original is unknown. With no record, `uninstall` removes just the entry.
      if (!hadOurEntry || key in this.facts.files)
        this.facts.files[key] = { madeFolders, inverse: original && inverseOf(original.text, text) };
      await this.save();
    }
    return { action: current === undefined ? "created" : "updated" };
  }

  /** Leaves the file with `text`, or removes it and the folders that were made for it. */
  async takeBack(file: string, text: string | undefined): Promise<Outcome> {
    refuseReadOnly(file);
    if (this.dryRun) return { action: text === undefined ? "removed" : "updated" };
    if (text !== undefined) {
      await writeText(file, text);
      return { action: "updated" };
    }
    const key = shownPath(this.root, file);
    const foldersInProject = key === file ? 0 : key.split("/").length - 1;
    rmSync(file);
    removeEmptyParents(file, this.facts.files[key]?.madeFolders ?? foldersInProject);
    return { action: "removed" };
  }

  /** Forgets everything except whether `init` made UserSettings, which a later `uninstall --purge` needs to know. */
  async clear(): Promise<void> {
    Object.assign(this.facts, { clientsChosen: false, filesOnly: undefined, files: {} });
    if (existsSync(join(this.root, receiptPath))) await this.save();
  }

  async save(): Promise<void> {
    const file = join(this.root, receiptPath);
    const text = `${JSON.stringify(this.facts, null, 2)}\n`;
    if (!this.dryRun && text !== readUtf8(file)) await writeText(file, text, 0o600);
  }
}
