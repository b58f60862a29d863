using System.Collections.Generic;

namespace Standin
{
    /// <summary>Where nobody has confirmed what Unity does, the default is the likelier behaviour and a quirk selects the other.</summary>
    public static class Quirks
    {
        static readonly string[] known =
        {
            "did-reload-scripts-last", // DidReloadScripts runs after afterAssemblyReload, not before.
            "reload-clears-undo", // A reload empties the Undo stack.
            "locks-not-counted", // One unlock releases all reload locks.
            "lock-ends-compiling", // isCompiling is false while a lock holds a reload back.
            "reload-on-stop", // Leaving play mode reloads.
            "request-imports", // RequestScriptCompilation imports new files first.
            "refresh-always-compiles", // A refresh with no change builds, and so reloads.
            "no-reload-when-unchanged", // A build that changed no assembly doesn't reload.
            "setup-errors-unflagged", // A broken asmdef leaves scriptCompilationFailed false.
            "packages-register-at-once", // The Package Manager has refreshed by the time that its request is complete.
            "switch-keeps-profile", // Switching the build target leaves the active build profile active.
            "search-limit-fixed", // Unity Search ignores +noResultsLimit, as it does before 2022.3.30.
            "no-delay-call", // delayCall never fires.
            "undo-outlives-scene", // Closing a scene keeps its Undo entries.
            "no-game-start-hook", // RuntimeInitializeOnLoadMethod is not called, as if it were only for the game's assemblies.
            "play-undo-stays", // Undo entries made in play mode stay after it.
            "stop-clears-undo", // Leaving play mode empties the Undo stack.
            "group-name-of-newest", // An empty Undo group has the name of the newest step, not "".
            "records-keep-recording", // Any Undo record keeps layouts recording until the next group, as a name does.
            "opening-advances-undo-group", // Opening or saving a scene starts a new Undo group.
            "late-change-events", // changesPublished comes four ticks after a change, not one.
            "set-dirty-publishes", // A change with no Undo record is in changesPublished too.
            "scene-settings-have-guid", // A change event of RenderSettings has the scene's GUID, not an empty one.
            "dirty-id-stands-still", // Scene.dirtyID changes only when a clean scene turns dirty.
            "stop-dirties-again", // Leaving play mode reports each unsaved scene as newly changed.
            "materials-dirty-themselves", // A material is dirty after each load and each save.
            "settings-not-saved-alone", // SaveAssetIfDirty doesn't write a file of ProjectSettings.
            "rect-transform-stays", // A script can't remove a RectTransform, and so get a Transform back.
            "untitled-ids", // Objects of an untitled scene have a GlobalObjectId with a zero GUID, not a null one.
            "unsaved-ids-null", // An object has a null GlobalObjectId until it is saved.
            "unsaved-ids-change", // Saving gives new objects, other than prefab instances, another fileID.
            "play-keeps-stripped-ids", // In play mode, an instance's object that the scene refers to has its stripped fileID.
            "pipeline-field-typed", // The render pipeline's field is a PPtr<$RenderPipelineAsset>, not a PPtr<MonoBehaviour>.
            "new-material-tables-empty", // A material stores a property only once it has been set.
            "stage-zero-guid", // Objects in Prefab Mode have a zero GUID.
            "no-prefab-auto-save", // Prefab Mode doesn't save by itself.
            "no-instance-file-in-safe-mode", // Safe Mode has no EditorInstance.json.
            "lockfile-stays", // Temp/UnityLockfile outlives a clean quit.
        };

        static readonly HashSet<string> enabled = new HashSet<string>();

        internal static void Enable(string name) => enabled.Add(Options.OneOf(name, known));

        public static bool On(string name) => enabled.Contains(Options.OneOf(name, known));
    }
}
