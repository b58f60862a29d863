import type { ProjectContext } from "../backends/context.ts";
import { isLostEditor, isOutOfReach } from "../backends/files/editor-guard.ts";
import type { Effect, Preview, RevertReport } from "../common/effects.ts";
import { hasCode, messageOf } from "../common/errors.ts";
import type { RevertJob } from "../engine/host.ts";
import type { StepRecord } from "../engine/operation.ts";
import type { HeldFile, SceneEntry } from "../generated/sceneward/v1/scene_control_pb.ts";
import { readSavedChanges } from "../project/snapshots/editor-effects.ts";
import { bounds } from "../project/snapshots/prune.ts";
import { RecoveryFolder } from "../project/snapshots/recovery.ts";
import { SnapshotStore } from "../project/snapshots/snapshot-store.ts";
import { DiskView } from "./disk-view.ts";
import { LaterOperations } from "./later-operations.ts";
import { RevertRun } from "./run.ts";

export type OpenScene = Omit<SceneEntry, "$typeName">;

export interface EditorState {
  /** An absent Editor holds nothing in memory. An unreachable one may, and `why` says what is wrong with it. */
  presence: "connected" | "absent" | "unreachable";
  why: string;
  /** The gate lets this revert write files although the Editor is out of reach. */
  mayBePassed?: boolean;
  open: OpenScene[];
  playing: boolean;
  /** Those of the paths asked about that must not change now. */
  held: HeldFile[];
}

/** A change is "gone" when its scene was closed or reloaded unsaved, the Editor ended, or its save was reverted. */
export type ChangeLocation = "memory" | "file" | "gone";

/** A revert in a Unity project. Handlers read the disk and the Editor through it, so that a dry run sees its own steps. */
export class ProjectRun extends RevertRun {
  override readonly aftermath = "what the Editor shows";
  readonly root: string;
  readonly snapshots: SnapshotStore;
  readonly recovery: RecoveryFolder;
  readonly disk: DiskView;
  /** The ids of the Editor changes that are being reverted. No other unsaved work may be dropped. */
  readonly ownChanges: Set<string>;
  /** In a dry run, how each earlier step would have changed the Editor's state. */
  readonly assumedInEditor: ((state: EditorState) => Partial<EditorState>)[] = [];
  /** In a dry run, the inverses of edits that earlier steps would have applied. */
  readonly assumedInverses: string[] = [];
  /** The files that the disk failed to write. Another revert may succeed. */
  readonly unwritten = new Set<string>();
  hasRecoveryCopies = false;
  readonly #steps = new Map<Effect, StepRecord>();
  #unreachable: EditorState | undefined;
  #later: Promise<LaterOperations> | undefined;

  constructor(
    job: RevertJob,
    readonly context: ProjectContext,
    /** Files that Unity loads may be written while the Editor is out of reach. */
    private readonly mayPassEditor: boolean,
  ) {
    super(job);
    this.root = context.folders.root;
    this.snapshots = new SnapshotStore(context.folders);
    this.recovery = new RecoveryFolder(context.folders, job.operation);
    this.disk = new DiskView(this.root);
    const own = job.steps.filter(({ command }) => command !== "revert_run");
    this.ownChanges = new Set(own.flatMap(({ sent = [] }) => sent.map(({ id }) => id)));
    for (const step of job.steps) for (const effect of step.effects ?? []) this.#steps.set(effect, step);
  }

  stepOf(effect: Effect): StepRecord | undefined {
    return this.#steps.get(effect);
  }

  /**
   * Whether the effect certainly took place, and no revert has begun to take it back. If it is then not on the disk,
   * somebody else has undone it.
   */
  shouldBeThere(effect: Effect): boolean {
    return this.stepOf(effect)?.status === "success" && !effect.reverting;
  }

  laterOperations(): Promise<LaterOperations> {
    this.#later ??= LaterOperations.read(this.job, this.context);
    return this.#later;
  }

  /** `paths` are the files that are about to change. An unreachable Editor is waited for only once. */
  async readEditor(paths: string[] = []): Promise<EditorState> {
    if (this.#unreachable) return this.#unreachable;
    try {
      const { open, playing, held } = await this.context.editor.read("listUnsaved", { paths });
      const state: EditorState = { presence: "connected", why: "", open, playing, held };
      for (const change of this.assumedInEditor) Object.assign(state, change(state));
      return state;
    } catch (error) {
      if (!isLostEditor(error) && !hasCode(error, "TIMEOUT", "DENIED", "UNSUPPORTED")) throw error;
      const nothing = { why: messageOf(error), open: [], playing: false, held: [] };
      const outOfReach = isOutOfReach(await this.context.editor.status());
      // In Safe Mode no scene is loaded.
      if (!outOfReach && hasCode(error, "NO_EDITOR", "EDITOR_DIED", "SAFE_MODE"))
        return { presence: "absent", ...nothing };
      this.#unreachable = { presence: "unreachable", mayBePassed: outOfReach && this.mayPassEditor, ...nothing };
      return this.#unreachable;
    }
  }

  /** Returns a function that tells where the changes of an effect's step are now. Their scene may be unknown. */
  changeLocator(editor: EditorState): (effect: Effect, scene?: string) => ChangeLocation {
    const saved = readSavedChanges(this.context.folders.state, this.job.operation);
    // These went when the file of a closed scene was restored. Any open scene that was dirty then lists them too.
    const restored = new Set<string>();
    for (const write of this.job.effects) {
      if (write.kind !== "file" || !this.isReverted(write)) continue;
      const isClosed = write.path === write.unsaved?.scene && !editor.open.some(({ path }) => path === write.path);
      for (const id of write.unsaved?.changes ?? []) {
        saved.delete(`${id} ${write.unsaved?.scene}`);
        if (isClosed) restored.add(`${id} ${write.path}`);
      }
    }
    return (effect, scene) => {
      if (editor.presence === "unreachable" || editor.playing) return "memory";
      const step = this.stepOf(effect);
      const ids = step?.sent?.map(({ id }) => id) ?? [];
      const isSaved = ids.some((id) =>
        scene === undefined ? [...saved].some((line) => line.startsWith(`${id} `)) : saved.has(`${id} ${scene}`),
      );
      if (isSaved) return "file";
      if (ids.some((id) => restored.has(`${id} ${scene}`))) return "gone";
      const unsaved = openAs(scene, editor).flatMap(({ changes }) => changes);
      if (unsaved.some((id) => id === "*" || ids.includes(id))) return "memory";
      // The Editor notes only the saves of scenes, and its notes are pruned. Any other change may be in a file.
      const isScene = scene === undefined || scene === "" || scene.endsWith(".unity");
      return step === undefined || !isScene || Date.now() - step.startedAt > bounds.ageMs ? "file" : "gone";
    };
  }

  override async isGoneFromMemory(effect: Effect): Promise<boolean> {
    return this.changeLocator(await this.readEditor())(effect) === "gone";
  }

  /** The Editor may have been lost half way, or a person may have begun to edit after the batch was prepared. */
  override mayRetry(error: unknown): boolean {
    return isLostEditor(error) || hasCode(error, "UNSAVED_WORK");
  }

  override report(): RevertReport {
    const recovery = this.hasRecoveryCopies ? this.recovery.path : undefined;
    return { ...super.report(), recovery };
  }

  override async preview(): Promise<Preview> {
    return { ...(await super.preview()), diffs: this.disk.diffs(await this.context.assets()) };
  }
}

/** The open scene with this path. If there is none it may have been renamed, so then it can be any open scene. */
export function openAs(scene: string | undefined, { open }: EditorState): OpenScene[] {
  const named = open.filter(({ path }) => path === scene);
  return named.length > 0 ? named : open;
}
