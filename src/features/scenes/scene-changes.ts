import { openSceneCalled, scenePathOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { pruneIfDue } from "../../backends/files/recording.ts";
import { admitImplicitSave } from "../../backends/implicit-save.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import type { SceneOutcome } from "../../generated/sceneward/v1/scene_control_pb.ts";
import type { CommandArgs } from "../../link/commands.ts";
import { isStateError } from "../../link/status.ts";
import { confine, unityPathOf } from "../../project/files/confine.ts";
import { prepareInFiles } from "./file-scenes.ts";
import type { ChangedScenes, SceneChange, SceneVerb } from "./scene-change.ts";

export async function prepareSceneChange(
  verb: SceneVerb,
  args: SceneChange,
  context: ProjectContext,
): Promise<PreparedChange<ChangedScenes>> {
  const request = await requestOf(verb, args, context);
  const inFiles = await prepareInFiles(verb, request, context);
  if (inFiles) return inFiles;
  const planning = plan(verb, request, context);
  // What the Editor refuses here it refuses again when applying, unless the change has run and only its reply is due.
  const planned = await planning.catch((error) => {
    if (isStateError(error)) throw error;
  });
  await context.admit({ paths: planned?.writes });
  const made = verb === "newScene" ? request.path : undefined;
  if (verb !== "saveScene") await admitImplicitSave(context, planned?.writes.filter((path) => path !== made) ?? []);
  return {
    async preview() {
      const earlier = PlannedChanges.of(context);
      const isOpenKnown = earlier?.changesWhatIsOpen !== true;
      if (earlier && verb !== "saveScene") earlier.changesWhatIsOpen = true;
      const { lines = [], writes = [], discards = [] } = (await planning) ?? {};
      earlier?.addUnknown(writes);
      if (verb === "saveScene" && context.dryRun?.followsChanges && (writes.length === 0 || !isOpenKnown)) {
        const scene = request.scene ?? ((isOpenKnown && planned?.scene) || "the active scene");
        return {
          changes: [request.path ? `Save ${scene} as ${request.path}` : `Save ${scene}, if it has changes by then`],
        };
      }
      return {
        changes: lines,
        notRevertible:
          discards.length > 0 ? `The unsaved changes of ${discards.join(", ")}; a recovery copy is kept.` : undefined,
        unchecked: writes.length > 0 ? `The bytes that Unity will write to ${writes.join(", ")}.` : undefined,
      };
    },
    async apply() {
      const { outcome } = await context.editor.change(verb, request);
      await pruneIfDue(context);
      return {
        scene: outcome?.scene ?? "",
        done: outcome?.lines ?? [],
        saved: outcome?.writes ?? [],
        open: (outcome?.open ?? [])
          .filter(({ loaded }) => loaded)
          .map(({ path, active, dirty }) => ({ path, active, dirty })),
        source: "editor",
      };
    },
  };
}

async function plan(
  verb: SceneVerb,
  value: SceneChange,
  { editor }: ProjectContext,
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

async function requestOf(verb: SceneVerb, given: SceneChange, context: ProjectContext): Promise<SceneChange> {
  const open = given.scene && (await openSceneCalled(given.scene, context));
  // A name that no file has is passed on, and the Editor refuses it as a scene that is not open.
  const scene = open ?? (given.scene && (await scenePathOf(given.scene, context).catch(() => given.scene)));
  const args = { ...given, scene };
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
