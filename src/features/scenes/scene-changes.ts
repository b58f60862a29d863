import { pruneIfDue } from "../../backends/files/recording.ts";
import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { CommandContext } from "../../engine/command.ts";
import type { SceneOutcome } from "../../generated/sceneward/v1/scene_control_pb.ts";
import type { CommandArgs } from "../../link/commands.ts";
import { isStateError } from "../../link/status.ts";
import { confine, unityPathOf } from "../../project/files/confine.ts";
import type { ChangedScenes, SceneChange, SceneVerb } from "./commands.ts";

export async function changeScenes(
  verb: SceneVerb,
  args: SceneChange,
  context: CommandContext,
): Promise<ChangedScenes> {
  const request = await requestOf(verb, args, context);
  // What the Editor refuses here it refuses again below, unless this change has already run and its reply is awaited.
  const planned = await plan(verb, request, context).catch((error) => {
    if (isStateError(error)) throw error;
  });
  await context.admit({ paths: planned?.writes });
  const { outcome } = await context.editor.change(verb, request);
  await pruneIfDue(context);
  return {
    scene: outcome?.scene ?? "",
    done: outcome?.lines ?? [],
    saved: outcome?.writes ?? [],
    open: (outcome?.open ?? [])
      .filter(({ loaded }) => loaded)
      .map(({ path, active, dirty }) => ({ path, active, dirty })),
  };
}

export async function previewScenes(verb: SceneVerb, args: SceneChange, context: CommandContext): Promise<Preview> {
  const {
    lines = [],
    writes = [],
    discards = [],
  } = (await plan(verb, await requestOf(verb, args, context), context)) ?? {};
  await context.admit({ paths: writes });
  return {
    changes: lines,
    notRevertible:
      discards.length > 0 ? `The unsaved changes of ${discards.join(", ")}; a recovery copy is kept.` : undefined,
    unchecked: writes.length > 0 ? `The bytes that Unity will write to ${writes.join(", ")}.` : undefined,
  };
}

async function plan(
  verb: SceneVerb,
  value: SceneChange,
  { editor }: CommandContext,
): Promise<SceneOutcome | undefined> {
  const planned: Record<SceneVerb, CommandArgs<"listUnsaved">["planned"]> = {
    newScene: { case: "newScene", value },
    openScene: { case: "openScene", value },
    closeScene: { case: "closeScene", value },
    setActiveScene: { case: "setActiveScene", value },
    saveScene: { case: "saveScene", value },
  };
  return (await editor.read("listUnsaved", { planned: planned[verb] })).planned;
}

async function requestOf(verb: SceneVerb, args: SceneChange, context: CommandContext): Promise<SceneChange> {
  if (args.path === undefined) return args;
  if (verb === "openScene") return { ...args, path: (await context.assets()).resolve(args.path, [".unity"]) };
  const { root } = context.folders;
  const path = confine(root, args.path);
  if (!path.endsWith(".unity") || path.startsWith("ProjectSettings/")) {
    throw new ScenewardError("INVALID_ARGUMENT", "A scene's path is in Assets or a package, and ends in .unity.");
  }
  await context.admit({ paths: [path] });
  return { ...args, path: unityPathOf(root, path) };
}
