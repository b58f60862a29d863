import { check, Differs } from "../check.ts";
import type { Probe } from "../probe.ts";
import { scratchScene } from "../scratch.ts";
import { nudge, soon } from "../snippets.ts";

/** Sceneward takes what is published this soon after a change of its own for that change. */
const ownTicks = 2;

/** Declares `TicksUntilPublished`, which makes a change and gives -1 if no event tells of it. */
const ticksUntilPublished = `${soon}
async Task<int> TicksUntilPublished(Action change)
{
    var (ticks, publishedAt) = (0, -1);
    void Count() => ticks++;
    void Hear(ref ObjectChangeEventStream stream) => publishedAt = publishedAt < 0 ? ticks : publishedAt;
    EditorApplication.update += Count;
    // The events of earlier changes must have passed.
    await Soon(() => ticks > 8);
    ticks = 0;
    ObjectChangeEvents.changesPublished += Hear;
    change();
    await Soon(() => publishedAt >= 0);
    ObjectChangeEvents.changesPublished -= Hear;
    EditorApplication.update -= Count;
    return publishedAt;
}`;

const blameTools = ["save_scene", "open_scene", "revert"];

export const changeEventProbes: Probe[] = [
  {
    name: "change-events",
    belief: "Unity tells of an edit within two ticks.",
    tools: blameTools,
    async run(scratch) {
      await scratch.make("Published");
      const ticks = await scratch.code(`${ticksUntilPublished}
        ${nudge}
        return await TicksUntilPublished(() => Nudge(GameObject.Find("Published")));`);
      if (typeof ticks !== "number" || ticks < 0) throw new Differs("No event came.");
      if (ticks >= ownTicks) throw new Differs(`The event came after ${ticks + 1} ticks.`);
    },
  },
  {
    name: "unrecorded-change",
    belief: "A change with no Undo record raises no change event.",
    tools: blameTools,
    async run(scratch) {
      await scratch.make("Unrecorded");
      const isPublished = await scratch.code(`${ticksUntilPublished}
        return await TicksUntilPublished(() => EditorUtility.SetDirty(GameObject.Find("Unrecorded"))) >= 0;`);
      check("An event came", isPublished, false);
    },
  },
  {
    name: "lighting-events",
    belief: "The event of a lighting edit names its scene, and no asset.",
    tools: blameTools,
    async run(scratch) {
      const event = await scratch.code(`${ticksUntilPublished}
        if (SceneManager.GetActiveScene().path != "${scratchScene}") return null;
        object heard = null;
        void Hear(ref ObjectChangeEventStream stream)
        {
            for (var index = 0; index < stream.length; index++)
            {
                if (stream.GetEventType(index) != ObjectChangeKind.ChangeAssetObjectProperties) continue;
                stream.GetChangeAssetObjectPropertiesEvent(index, out var change);
                heard = new { hasScene = change.scene.IsValid(), hasGuid = !change.guid.Empty() };
            }
        }
        var lighting = new SerializedObject(Unsupported.GetRenderSettings());
        await TicksUntilPublished(() =>
        {
            ObjectChangeEvents.changesPublished += Hear;
            lighting.FindProperty("m_AmbientIntensity").floatValue = 0.5f;
            lighting.ApplyModifiedProperties();
        });
        ObjectChangeEvents.changesPublished -= Hear;
        return heard;`);
      check("The event", event, { hasScene: true, hasGuid: false });
    },
  },
  {
    name: "dirty-id",
    belief: "A scene's dirtyID shows each further change with no Undo record.",
    tools: blameTools,
    async run(scratch) {
      await scratch.make("Dirtied");
      const changes = await scratch.code(`using System.Reflection;
        var dirtyId = typeof(Scene).GetProperty("dirtyID", BindingFlags.Instance | BindingFlags.NonPublic);
        var target = GameObject.Find("Dirtied");
        var before = dirtyId?.GetValue(target.scene);
        EditorUtility.SetDirty(target);
        return dirtyId == null ? null : (object)!Equals(before, dirtyId.GetValue(target.scene));`);
      check("It changed", changes, true);
    },
  },
  {
    name: "persons-edit",
    belief: "An edit that comes after a click is known as a person's.",
    tools: blameTools,
    async run(scratch) {
      await scratch.make("Clicked");
      // The edit is made between two steps of the snippet, where it is not Sceneward's.
      await scratch.code(`${soon}
        ${nudge}
        var ticks = 0;
        void Act()
        {
            if (++ticks != 3) return;
            Undo.IncrementCurrentGroup();
            Nudge(GameObject.Find("Clicked"));
        }
        EditorApplication.update += Act;
        await Soon(() => ticks > 10);
        EditorApplication.update -= Act;`);
      check("A save is refused", (await scratch.failure("save_scene", { scene: scratchScene }))?.code, "UNSAVED_WORK");
      await scratch.save();
    },
  },
];
