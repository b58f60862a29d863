import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ProjectContext } from "../../backends/context.ts";
import { ScenewardError } from "../../common/errors.ts";
import { plural } from "../../common/text-budget.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { FailureReason } from "../../generated/sceneward/v1/common_pb.ts";
import { PlayState } from "../../generated/sceneward/v1/editor_control_pb.ts";
import { PlayTestEnd, type PlayTestReply } from "../../generated/sceneward/v1/play_test_pb.ts";
import type { ProfileRequestSchema } from "../../generated/sceneward/v1/profile_pb.ts";
import { hasReason } from "../../link/failure.ts";
import { statusError } from "../../link/status.ts";
import type { PlayTest } from "./arguments.ts";
import { type PlayTestResult, readResult } from "./result.ts";
import { parseSteps, type Step } from "./steps.ts";
import { queryOf, toRequest } from "./to-editor.ts";

const runningGame = "it was running before the test, and can't be wound back";

function readsQuery({ kind, is }: Step): boolean {
  return (
    kind === "record" || (kind === "expect" && is.query !== undefined) || (kind === "wait" && is.until !== undefined)
  );
}

function noDriver(steps: Step[], number: number): ScenewardError {
  const kind = steps[number - 1]?.kind;
  if (kind === "click" || kind === "drag" || kind === "type")
    return new ScenewardError(
      "UNSUPPORTED",
      `Step ${number} (${kind}) needs uGUI or UI Toolkit, and this project has neither.`,
      {
        next: "Add com.unity.ugui with add_packages.",
      },
    );
  const message = `Step ${number} (${kind}) needs the Input System package, installed and active. This project has only the old Input Manager, to which Unity lets no input be sent. The game was not played.`;
  return new ScenewardError("UNSUPPORTED", message, {
    next: "Use click, drag and type steps, which work on UI without it. Or ask the user to install com.unity.inputsystem and switch Active Input Handling.",
  });
}

interface Profiling {
  profile?: MessageInitShape<typeof ProfileRequestSchema>;
  /** The game runs on for so many frames after the last step. */
  trailingFrames?: number;
}

export async function preparePlayTest(
  test: PlayTest,
  { editor, folders, admit, record }: ProjectContext,
  { profile, trailingFrames }: Profiling = {},
): Promise<PreparedChange<{ result: PlayTestResult; reply: PlayTestReply }>> {
  const { steps } = parseSteps(test.steps ?? []);
  const trailing = trailingFrames ? parseSteps([{ wait: { frames: trailingFrames } }]).steps : [];
  const request = toRequest([...steps, ...trailing], test, profile);
  if (steps.some(readsQuery) && !editor.hasSent()) {
    // What keeps an agent from querying keeps it from doing so here: the policy, and the user's switch in Unity.
    await admit({ actsAs: "query" });
    await editor.read("query", queryOf("Application.isPlaying"));
  }
  return {
    async preview() {
      const status = await editor.status();
      if (status.editor === undefined) throw statusError(status);
      const starts = status.editor.playMode === "editing";
      const count = plural(steps.length, "step");
      return {
        changes: [starts ? `Compile, start the game, play ${count} and stop it` : `Play ${count} in the running game`],
        notRevertible: starts ? undefined : `The game's state: ${runningGame}.`,
        unchecked: "Whether the scripts compile, and what the steps find.",
      };
    },
    async apply() {
      const reply = await editor.change("playTest", request).catch((error) => {
        throw hasReason(error, FailureReason.NO_PLAY_DRIVER) ? noDriver(steps, Number(error.fields.step)) : error;
      });
      const result = await readResult(steps, reply, folders);
      if (reply.before !== PlayState.EDITING && result.delivered.length > 0)
        await record({ kind: "irreversible", what: "what the input did to the game", why: runningGame });
      if (reply.end === PlayTestEnd.CANCELLED)
        throw new ScenewardError("CANCELLED", `The play test was cancelled at frame ${reply.frames}.`);
      return { result, reply };
    },
  };
}
