import { defineChange, defineRead, type ProjectContext } from "../../backends/context.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { plural } from "../../common/text-budget.ts";
import { FailureReason } from "../../generated/sceneward/v1/common_pb.ts";
import type { ProfileReply } from "../../generated/sceneward/v1/profile_pb.ts";
import { hasReason } from "../../link/failure.ts";
import { statusError } from "../../link/status.ts";
import type { PlayTest } from "../play-test/arguments.ts";
import { preparePlayTest } from "../play-test/prepare.ts";
import type { PlayTestResult } from "../play-test/result.ts";
import { type Capture, captureOf, profileRequest } from "./capture.ts";
import { findCapture, keepCapture, pathInProject, readCapture } from "./capture-files.ts";
import { type Comparison, compare, type Summary, summarize } from "./summary.ts";

/** The first frames of a game compile code and fill caches. */
const warmUpFrames = 10;
/** The Profiler hands a frame over some time after it has ended. */
const trailingFrames = 4;
const losesCapture = "The capture that Unity's Profiler holds now is cleared.";

export interface ProfileResult {
  /** There is none if no frame was recorded. */
  summary?: Summary;
  /** It has every frame and marker. */
  file?: string;
  comparison?: Comparison;
  /** For a profile of steps, and for one that was cut short. */
  test?: PlayTestResult;
  notes: string[];
}

interface Options {
  compareTo?: string;
  discardCapture?: boolean;
}

type Earlier = { file: string; capture: Capture } | undefined;

function readEarlier({ compareTo }: Options, folders: ProjectFolders): Earlier {
  const file = compareTo && findCapture(folders, compareTo);
  return file ? { file, capture: readCapture(file) } : undefined;
}

function report(capture: Capture, file: string, earlier: Earlier): ProfileResult {
  const { lostFrames } = capture;
  return {
    summary: summarize(capture),
    file,
    comparison: earlier && compare(earlier.file, earlier.capture, capture),
    notes: lostFrames > 0 ? [`${plural(lostFrames, "frame")} left the Profiler's history unread.`] : [],
  };
}

async function keepAndReport(
  reply: ProfileReply | undefined,
  earlier: Earlier,
  folders: ProjectFolders,
): Promise<ProfileResult> {
  if (!reply?.frames.length)
    return { notes: ["The Profiler has no frame with a player loop, so nothing was measured."] };
  const capture = captureOf(reply);
  return report(capture, await keepCapture(folders, capture), earlier);
}

function explain(error: unknown): never {
  if (hasReason(error, FailureReason.PROFILER_HAS_CAPTURE)) {
    throw new ScenewardError("UNSAVED_WORK", "Unity's Profiler holds a capture, which this would clear.", {
      next: "Ask the user to save and clear it in the Profiler window. Or pass discardCapture, which they must approve.",
    });
  }
  if (!hasReason(error, FailureReason.PROFILER_IS_ATTACHED)) throw error;
  throw new ScenewardError("NOT_IN_THIS_MODE", "Unity's Profiler is attached to a player, and not to the Editor.", {
    next: "Ask the user to choose Play Mode in the Profiler window. Or have them save its capture, and pass that as capture.",
  });
}

const hazardOf = ({ discardCapture }: Options): "danger" | "write" => (discardCapture ? "danger" : "write");

export const profileGame = defineChange({
  name: "profile_game",
  durability: "ledger",
  writesAnywhere: true,
  hazardOf,
  async prepare(args: Options & PlayTest & { frames?: number }, context: ProjectContext) {
    const { frames, discardCapture: discard = false } = args;
    const earlier = readEarlier(args, context.folders);
    // Errors in the Console fail a test of steps. A plain profile measures the game as it is.
    const test =
      frames === undefined
        ? args
        : { ...args, steps: [{ wait: { frames: warmUpFrames + frames } }], allowErrors: [""] };
    const profile = {
      ...profileRequest,
      discard,
      skipFrames: frames === undefined ? 0 : warmUpFrames,
      maxFrames: frames,
    };
    const change = await preparePlayTest(test, context, { profile, trailingFrames });
    return {
      async preview() {
        const preview = await change.preview();
        const changes = [...preview.changes, "Record it with the Profiler", ...(discard ? [losesCapture] : [])];
        return { ...preview, changes };
      },
      async apply(): Promise<ProfileResult> {
        const { result, reply } = await change.apply().catch(explain);
        const measured = await keepAndReport(reply.profile, earlier, context.folders);
        const recorded = measured.summary?.frames ?? 0;
        if (frames !== undefined && recorded > 0 && recorded < frames)
          measured.notes.push(`Only ${recorded} of ${frames} frames were recorded.`);
        if (recorded > 0) measured.notes.push("A game runs slower, and allocates more, in the Editor than in a build.");
        return { ...measured, test: frames === undefined || !result.passed ? result : undefined };
      },
    };
  },
});

export const profileSaved = defineChange({
  name: "profile_saved_capture",
  durability: "ledger",
  hazardOf: (args: Options & { capture: string }) => hazardOf(args),
  async prepare(args: Options & { capture: string }, { editor, folders }: ProjectContext) {
    const earlier = readEarlier(args, folders);
    const path = pathInProject(folders, findCapture(folders, args.capture));
    const discard = args.discardCapture ?? false;
    return {
      async preview() {
        const status = await editor.status();
        if (status.editor === undefined) throw statusError(status);
        return {
          changes: [`Load ${path} into the Profiler, read it and clear it`, ...(discard ? [losesCapture] : [])],
        };
      },
      async apply() {
        const reply = await editor
          .change("readCapture", { path, profile: { ...profileRequest, discard } })
          .catch(explain);
        return keepAndReport(reply, earlier, folders);
      },
    };
  },
  target: ({ capture }) => capture,
});

export const readProfile = defineRead({
  name: "read_profile",
  async run(args: Options & { capture: string }, { folders }) {
    const file = findCapture(folders, args.capture);
    return report(readCapture(file), file, readEarlier(args, folders));
  },
  target: ({ capture }) => capture,
});
