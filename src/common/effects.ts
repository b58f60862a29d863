import * as z from "zod";

/*
 * What a change did, with what it takes to undo it. Effects are stored in the journal, so a released shape may gain
 * optional fields and never loses one that is read. Fields that a schema doesn't name are ignored.
 */

/** The SHA-256 that names the bytes in the snapshot store, or null where there is no file. */
const content = z.string().nullable();

const sceneSetup = z.object({
  scenes: z.array(z.object({ path: z.string(), active: z.boolean(), loaded: z.boolean() })),
  prefabStage: z.string().optional(),
});

const kinds = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("file"),
    path: z.string(),
    before: content,
    /** It is missing if the writer died mid-write, and "any" for a .meta that Unity is yet to write for a new file. */
    after: content.optional(),
    /** The permissions of a file that was deleted. A file that is replaced keeps its own. */
    mode: z.number().optional(),
    /** The unsaved work that this write saved: whether any was a person's, and the ids of operations' changes. */
    unsaved: z
      .object({
        scene: z.string(),
        person: z.boolean(),
        /** Some was made with nobody at the Editor, perhaps by a bake or a tool that a person had started. */
        unattended: z.boolean().optional(),
        changes: z.array(z.string()),
      })
      .optional(),
  }),
  /** A file or folder was renamed, with its .meta. `guid` is the one in that .meta. */
  z.object({ kind: z.literal("move"), from: z.string(), to: z.string(), guid: z.string().optional() }),
  /** These files and folders were recorded before others change them. `file` is the hash of the stored listing. */
  z.object({ kind: z.literal("snapshot"), paths: z.array(z.string()), file: z.string() }),
  z.object({ kind: z.literal("folder"), path: z.string(), created: z.boolean(), mode: z.number().optional() }),
  /** A change in the Editor's memory. Only the Editor reads `inverse`. */
  z.object({
    kind: z.literal("edit"),
    scene: z.string(),
    summary: z.string(),
    inverse: z.string(),
    /** The ids of the Editor changes that took it back while it was unsaved. */
    undoneBy: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal("scenes"), before: sceneSetup, after: sceneSetup }),
  z.object({ kind: z.literal("play"), before: z.string(), after: z.string() }),
  /** Undone by sending this command. */
  z.object({ kind: z.literal("command"), summary: z.string(), command: z.string(), args: z.unknown() }),
  /** Nobody knows whether this command ran. */
  z.object({ kind: z.literal("unknown"), command: z.string() }),
  z.object({ kind: z.literal("irreversible"), what: z.string(), why: z.string() }),
]);

const progress = z.object({
  /** A revert has begun to take it back. If the disk then looks as it did before, that is the revert's doing. */
  reverting: z.boolean().optional(),
  reverted: z.boolean().optional(),
});

export const effectSchema = z.intersection(kinds, progress);

export type Effect = z.output<typeof effectSchema>;
export type EffectOf<Kind extends Effect["kind"]> = Extract<Effect, { kind: Kind }>;
export type SceneSetup = z.output<typeof sceneSetup>;

export const revertReportSchema = z.object({
  /** Nothing that was changed remains. */
  complete: z.boolean(),
  reverted: z.array(z.string()),
  /** The lines of `reverted` that name a change, such as "Create Door". The others say what the revert did. */
  undone: z.array(z.string()).optional(),
  notReverted: z.array(z.object({ what: z.string(), why: z.string() })),
  /** The folder, from the project's root, with a copy of whatever was discarded. */
  recovery: z.string().optional(),
});

export type RevertReport = z.output<typeof revertReportSchema>;

export interface FileDiff {
  path: string;
  /** A unified diff, or a sentence for a file that has none. */
  diff: string;
  /** For a file of Unity's format: its changes by object, which a person is shown in place of `diff`. */
  byObject?: string;
  /** A revert would delete the file, so a text leaves its lines out. */
  deleted?: true;
}

/** What a change would do. */
export interface Preview {
  /** A line each, with old and new values. */
  changes: string[];
  diffs?: FileDiff[];
  /** What of it no revert could take back. */
  notRevertible?: string;
  /** For a revert: `notRevertible` as a line for each thing that it would keep. */
  kept?: string[];
  /** What could not be known without doing it. */
  unchecked?: string;
}

/** Several previews as one. A note that they share is given once. */
export function joinPreviews(previews: readonly Preview[]): Preview {
  const noteOf = (key: "notRevertible" | "unchecked"): string | undefined =>
    [...new Set(previews.flatMap((preview) => preview[key] ?? []))].join(" ") || undefined;
  const diffs = previews.flatMap((preview) => preview.diffs ?? []);
  return {
    changes: previews.flatMap(({ changes }) => changes),
    ...(diffs.length > 0 && { diffs }),
    notRevertible: noteOf("notRevertible"),
    unchecked: noteOf("unchecked"),
  };
}
