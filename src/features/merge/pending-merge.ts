import { readFileSync } from "node:fs";
import { ScenewardError } from "../../common/errors.ts";
import { unlessMissing } from "../../common/file-probes.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { sha256 } from "../../common/hashes.ts";
import { plural } from "../../common/text-budget.ts";
import { decodeLines, mergeConflictLine, unlessUnreadable } from "../../formats/yaml/index.ts";
import { mergeLines } from "../../project/git/merge-lines.ts";
import type { GitRepository } from "../../project/git/repository.ts";
import type { UnmergedFile } from "../../project/git/unmerged.ts";
import { type Choices, type Conflict, listThree, mapThree, type Three } from "../../scene/merge/conflict.ts";
import { mergeFile } from "../../scene/merge/merge-file.ts";
import { isPointer, opaqueKind } from "./opaque.ts";
import { readChoices } from "./saved-choices.ts";

export interface Attempt {
  /** Null if the file is to be deleted. Undefined if a file that isn't merged by object has no choice yet. */
  bytes: Buffer | null | undefined;
  conflicts: Conflict[];
  unsound?: string;
}

/** An unmerged file: its versions in the index, what is on disk, and the choices that were made so far. */
export class PendingMerge {
  /** The saved choices that the file on disk still reflects. */
  choices: Choices = {};
  current: Attempt = { bytes: undefined, conflicts: [] };
  /** The file on disk holds work of its own, which writing a merge would discard. */
  isEdited = false;

  private constructor(
    readonly unmerged: UnmergedFile,
    readonly files: Three<Buffer | undefined>,
    readonly onDisk: Buffer | null,
  ) {}

  static async open(repository: GitRepository, folders: ProjectFolders, unmerged: UnmergedFile): Promise<PendingMerge> {
    const contents = new Map<string | undefined, Buffer>();
    for await (const [blob, bytes] of repository.readBlobs(listThree(unmerged.blobs).flatMap((blob) => blob ?? [])))
      contents.set(blob, bytes);
    const files = mapThree(unmerged.blobs, (blob) => contents.get(blob));
    const merge = new PendingMerge(unmerged, files, unlessMissing(() => readFileSync(unmerged.file)) ?? null);
    const saved = readChoices(folders, unmerged.path);
    await merge.#takeUp(saved?.versions === merge.versions ? saved.choices : {});
    return merge;
  }

  /** Names the three versions. */
  get versions(): string {
    return listThree(this.unmerged.blobs).join();
  }

  /** Whether the file on disk is what the choices so far give. */
  get isWritten(): boolean {
    return this.#isOnDisk(this.current.bytes);
  }

  async attempt(choices: Choices): Promise<Attempt> {
    const { base = Buffer.alloc(0), ours, theirs } = this.files;
    const merged =
      ours && theirs && unlessUnreadable(() => mergeFile(this.unmerged.path, { base, ours, theirs }, choices));
    return merged || this.#attemptWhole(choices);
  }

  /** Git may check a file out with other line ends than the index has. */
  asCheckedOut(bytes: Buffer): Buffer {
    const { onDisk, files } = this;
    const isConverted =
      onDisk?.includes("\r\n") && !opaqueKind(files) && !listThree(files).some((one) => one?.includes("\r\n"));
    return isConverted ? Buffer.from(bytes.toString("latin1").replaceAll("\n", "\r\n"), "latin1") : bytes;
  }

  async #takeUp(saved: Choices): Promise<void> {
    this.choices = saved;
    this.current = await this.attempt(saved);
    if (this.isWritten) return;
    const fresh = Object.keys(saved).length > 0 ? await this.attempt({}) : this.current;
    const { ours = null, theirs = null } = this.files;
    const isUntouched = [fresh.bytes, ours, theirs].some((bytes) => this.#isOnDisk(bytes)) || this.#isOnlyMarked();
    this.isEdited = !isUntouched && !listThree(this.files).some(isPointer);
    // The merge was begun again, so the earlier choices are not in the file.
    if (isUntouched) [this.choices, this.current] = [{}, fresh];
  }

  #isOnDisk(bytes: Buffer | null | undefined): boolean {
    if (!bytes || !this.onDisk) return bytes === this.onDisk;
    return this.onDisk.equals(bytes) || this.onDisk.equals(this.asCheckedOut(bytes));
  }

  /** Whether it has Git's markers, and no other line that no version has. */
  #isOnlyMarked(): boolean {
    const text = this.onDisk ? decodeLines(this.onDisk) : "";
    if (mergeConflictLine(text) === undefined) return false;
    const known = new Set(listThree(this.files).flatMap((bytes) => (bytes ? decodeLines(bytes).split("\n") : [])));
    return text.split("\n").every((line) => known.has(line) || /^([<|=>])\1{6}|^$/.test(line));
  }

  /** A file that one side deleted, or that is not Unity's YAML, is one conflict. */
  async #attemptWhole(choices: Choices): Promise<Attempt> {
    const { base, ours, theirs } = this.files;
    const kind = opaqueKind(this.files);
    const text = base && ours && theirs && !kind ? { base, ours, theirs } : undefined;
    const conflict: Conflict = {
      id: sha256(this.versions).slice(0, 10),
      kind: "file",
      object: "",
      reason: text
        ? "It can't be merged by object. Edit it, or choose the side whose lines win where both changed them."
        : reasonFor(this.files, kind),
      ...mapThree(this.files, (bytes) =>
        !bytes ? null : isPointer(bytes) ? "in Git LFS" : plural(bytes.length, "byte"),
      ),
      choices: ["ours", "theirs"],
    };
    const side = choices[conflict.id];
    if (side === undefined) return { bytes: undefined, conflicts: [conflict] };
    if (side !== "ours" && side !== "theirs")
      throw new ScenewardError("INVALID_ARGUMENT", `Conflict ${conflict.id} can be settled only with: ours, theirs.`);
    if (isPointer(this.files[side])) {
      throw new ScenewardError(
        "UNSUPPORTED",
        `${this.unmerged.path} is in Git LFS, and the index has only its pointer.`,
        {
          next: `Ask the user to run \`git checkout --${side}\` on that file.`,
        },
      );
    }
    return { bytes: text ? (await mergeLines(text, side)).bytes : (this.files[side] ?? null), conflicts: [conflict] };
  }
}

function reasonFor({ base, ours, theirs }: Three<Buffer | undefined>, kind: string | undefined): string {
  if (ours && theirs) return base ? `Both sides changed the file, which is ${kind}.` : "Both sides added the file.";
  if (!ours && !theirs) return "Both sides moved or deleted the file.";
  const [keeper, other] = ours ? ["ours", "Theirs"] : ["theirs", "Ours"];
  return base ? `${other} deleted the file, and ${keeper} changed or moved it.` : `Only ${keeper} has a file here.`;
}
