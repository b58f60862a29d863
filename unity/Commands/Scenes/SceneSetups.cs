#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>Records the effect of any one-step change that opens, closes or activates a scene or a prefab.</summary>
    internal sealed class SceneSetups : ICommandHook
    {
        Json? before;

        public static List<SceneEntry> Current()
        {
            var open = SceneScope.Open();
            var entries = Scenes()
                .Select(scene =>
                    open.Find(scope => scope.Scene == scene) is { } scope
                        ? Describe(scope)
                        : new SceneEntry { Path = scene.path ?? "" }
                )
                .ToList();
            entries.AddRange(open.Where(scope => scope.Stage != null).Select(Describe));
            return entries;
        }

        /// <summary>The scenes of the Hierarchy window, loaded or not.</summary>
        public static List<Scene> Scenes() =>
            Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToList();

        /// <summary>Whether both have the same scenes in the same order, with the same ones loaded and active.</summary>
        public static bool AreSame(IEnumerable<SceneEntry> left, IEnumerable<SceneEntry> right)
        {
            static (string, bool, bool) Key(SceneEntry entry) => (entry.Path, entry.Loaded, entry.Active);
            return left.Select(Key).SequenceEqual(right.Select(Key));
        }

        public static SceneEntry Describe(SceneScope scope)
        {
            var entry = new SceneEntry
            {
                Path = scope.Path,
                Active = scope.Scene == SceneManager.GetActiveScene(),
                Loaded = true,
                PrefabStage = scope.Stage != null,
                Dirty = scope.Scene.isDirty,
                Persons = Authorship.MayHoldPersonsWork(scope),
            };
            entry.Changes.AddRange(Authorship.ChangesIn(scope));
            return entry;
        }

        public void Enter(WorkItem work, bool isFirst)
        {
            var isRecorded = work.ChangeId != null && isFirst && work.Command.Declared.RecordsOpenScenes;
            before = isRecorded ? Capture() : null;
        }

        public void Leave(WorkItem work, Reply? reply)
        {
            if (before != null && reply != null && Capture() is { } after && after.ToString() != before.ToString())
                FileRecorder.Note(FileRecorder.Effect("scenes").Add("before", before).Add("after", after));
        }

        // Nothing is recorded in play mode, since scenes that a game loads are closed when it stops.
        static Json? Capture()
        {
            if (EditorApplication.isPlaying)
                return null;
            var active = SceneManager.GetActiveScene();
            var scenes = Scenes()
                .Select(scene =>
                    new Json()
                        .Add("path", scene.path ?? "")
                        .Add("active", scene == active)
                        .Add("loaded", scene.isLoaded)
                );
            var setup = new Json().Add("scenes", scenes);
            var stage = PrefabStageUtility.GetCurrentPrefabStage();
            return stage == null ? setup : setup.Add("prefabStage", stage.assetPath);
        }
    }
}
