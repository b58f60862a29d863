import { check, Skipped } from "../check.ts";
import { scratchFolder } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import { scratchScene } from "../scratch.ts";
import { internalMethod, newUndoSteps, nudge, undoSteps } from "../snippets.ts";

export const undoProbes: Probe[] = [
  {
    name: "undo-deletion",
    belief: "Undo brings a deleted object back, also after the selection has changed.",
    tools: ["revert", "delete_objects"],
    async run(scratch) {
      // With another operation's edit unsaved, the revert can't simply read the scene again.
      const target = await scratch.make("Deleted");
      await scratch.make("Selected");
      await scratch.edit("delete_objects", { targets: [target] });
      const operation = scratch.lastOperation;
      await scratch.code('Selection.activeGameObject = GameObject.Find("Selected");');
      check("The revert", await scratch.call("revert", { operation }), { notReverted: [] });
      const names = (await scratch.outline()).filter((name) => name === "Deleted" || name === "Selected");
      check("The objects", names, ["Deleted", "Selected"]);
    },
  },
  {
    name: "undo-group-name",
    belief: "A new Undo group has no name.",
    tools: ["revert"],
    async run(scratch) {
      await scratch.make("Named");
      const name = await scratch.code(`${nudge}
        Nudge(GameObject.Find("Named"));
        Undo.IncrementCurrentGroup();
        return Undo.GetCurrentGroupName() ?? "";`);
      check("Its name", name, "");
    },
  },
  {
    name: "undo-stops-recording",
    belief: "Once an edit is flushed to Undo, layouts record nothing more.",
    tools: ["create_prefab", "apply_overrides"],
    async run(scratch) {
      await scratch.make("Recorded");
      const isRecording = await scratch.code(`${internalMethod}
        ${nudge}
        Nudge(GameObject.Find("Recorded"));
        return Internal(typeof(DrivenRectTransformTracker), "HasUndoRecordObjects")?.Invoke(null, null);`);
      if (typeof isRecording !== "boolean") throw new Skipped("This Editor doesn't tell.");
      check("They still record", isRecording, false);
    },
  },
  {
    name: "undo-group-on-save",
    belief: "Saving or opening a scene starts no Undo group, as a person's click does.",
    tools: ["save_scene", "open_scene"],
    async run(scratch) {
      const copy = `${scratchFolder}/Grouped.unity`;
      await scratch.call("new_scene", { path: copy, additive: true, empty: true });
      const advances = await scratch.code(`var first = Undo.GetCurrentGroup();
        var scene = SceneManager.GetSceneByPath("${copy}");
        EditorSceneManager.SaveScene(scene);
        var afterSaving = Undo.GetCurrentGroup();
        EditorSceneManager.CloseScene(scene, true);
        EditorSceneManager.OpenScene("${copy}", OpenSceneMode.Additive);
        return new { saving = afterSaving - first, opening = Undo.GetCurrentGroup() - afterSaving };`);
      check("The new groups", advances, { saving: 0, opening: 0 });
    },
  },
  {
    name: "undo-ends-with-scene",
    belief: "Closing a scene drops its Undo steps.",
    tools: ["revert"],
    async run(scratch) {
      const made = await newUndoSteps(scratch, () => scratch.make("Closed"));
      await scratch.save();
      await scratch.open(scratchScene);
      const left = (await undoSteps(scratch)).filter((name) => made.includes(name));
      check("Its steps that are left", left.length, 0);
    },
  },
];
