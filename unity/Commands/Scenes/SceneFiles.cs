#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>
    /// Importing an open scene's file raises a modal dialog, which would stop every call. Unity doesn't tell what it
    /// loaded, so each open file is stamped whenever it is opened, saved or imported.
    /// </summary>
    internal sealed class SceneFiles : AssetPostprocessor
    {
        const long MaxHashedBytes = 16 << 20;

        static bool watching;

        public static void Watch()
        {
            watching = true;
            EditorEvents.SceneOpened((scene, _) => Stamp(scene.path));
            EditorEvents.SceneSaved(scene => Stamp(scene.path));
            EditorEvents.PrefabStageOpened(stage => Stamp(stage.assetPath));
            EditorEvents.SceneClosed(scene => Session.Set(Key(scene.path), ""));
            EditorEvents.PrefabStageClosing(stage => Session.Set(Key(stage.assetPath), ""));
            EditorEvents.NextUpdate(StampUnseen);
        }

        /// <summary>The open scenes to reopen around a refresh. Throws if that would lose unsaved work.</summary>
        public static List<string> ChangedOnDisk()
        {
            var open = SceneScope.Open();
            // A prefab without edits is reloaded with no question (PrefabStage.cs).
            var changed = open.FindAll(scope => (scope.Stage == null || scope.Scene.isDirty) && HasChanged(scope.Path));
            var dirty = changed.FindAll(scope => scope.Scene.isDirty);
            if (dirty.Count > 0)
                throw Refusal(dirty, "and has unsaved changes in the Editor");
            if (changed.Count > 0 && ModeThatBlocksReopening(open) is { } mode)
                throw Refusal(changed, $"and can't be reopened in {mode}");
            return changed.ConvertAll(scope => scope.Path);
        }

        public static void ReopenIfClean(List<string> paths)
        {
            var open = SceneScope.Open();
            if (ModeThatBlocksReopening(open) == null)
                WithClosed(
                    paths.FindAll(path => open.Any(scope => scope.Path == path && !scope.Scene.isDirty)),
                    () => { }
                );
        }

        /// <summary>
        /// The scenes keep their places in the Hierarchy window, and the active one stays active. One whose file is gone
        /// afterwards stays closed, unless <paramref name="newPathOf"/> knows where it went.
        /// </summary>
        public static void WithClosed(List<string> paths, Action action, Func<string, string>? newPathOf = null)
        {
            var loaded =
                paths.Count == 0 ? new List<SceneScope>() : SceneScope.Open().FindAll(scope => scope.Stage == null);
            var closing = loaded.FindAll(scope => paths.Contains(scope.Path));
            var activePath = closing.Find(scope => scope.Scene == SceneManager.GetActiveScene())?.Path;
            // Unity never closes its last loaded scene.
            var placeholder =
                closing.Count > 0 && closing.Count == loaded.Count
                    ? EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive)
                    : default;
            try
            {
                foreach (var scope in closing)
                    EditorSceneManager.CloseScene(scope.Scene, removeScene: !Exists(scope.Path));
                action();
            }
            finally
            {
                var reopening = closing
                    .Select(scope => (Old: scope.Path, New: newPathOf?.Invoke(scope.Path) ?? scope.Path))
                    .Where(path => Exists(path.New))
                    .ToList();
                foreach (var path in reopening)
                {
                    var scene = EditorSceneManager.OpenScene(path.New, OpenSceneMode.Additive);
                    if (path.Old == activePath)
                        SceneManager.SetActiveScene(scene);
                }
                if (placeholder.IsValid() && reopening.Count > 0)
                    EditorSceneManager.CloseScene(placeholder, removeScene: true);
            }
        }

        public static bool Exists(string path) => File.Exists(FileRecorder.OnDisk(path));

        public static bool ExistsAsFileOrFolder(string path) =>
            Exists(path) || Directory.Exists(FileRecorder.OnDisk(path));

        public static void RefuseIfTaken(string path)
        {
            if (path != "" && ExistsAsFileOrFolder(path))
                throw new CommandException(Codes.AlreadyExists, $"{path} already exists.");
        }

        // Once Unity has imported a file it won't ask about it again, whatever the user answered.
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (!watching)
                return;
            for (var index = 0; index < moved.Length; index++)
                Authorship.Moved(movedFrom[index], moved[index]);
            foreach (var path in imported.Concat(moved))
            {
                var mayBeOpen = path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase)
                    ? SceneManager.GetSceneByPath(path).isLoaded
                    : path.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase) && Session.Get(Key(path)) != "";
                if (mayBeOpen)
                    Stamp(path);
                // SaveAssetIfDirty calls no OnWillSaveAssets, so its import is the first sign that the changes are saved.
                else if (Authorship.MayHoldPersonsWork(path) && !UnsavedAssets.IsDirty(path))
                    Authorship.Forget(path);
            }
        }

        // Opening a scene leaves Prefab Mode (StageNavigationManager.cs).
        public static string? ModeThatBlocksReopening(List<SceneScope> open) =>
            EditorApplication.isPlaying ? "play mode"
            : open.Any(scope => scope.Stage != null) ? "Prefab Mode"
            : null;

        static CommandException Refusal(List<SceneScope> scopes, string why) =>
            new(
                Codes.SceneChangedOnDisk,
                $"{string.Join(", ", scopes.Select(scope => scope.Path))} changed on disk, {why}. Nothing was refreshed."
            );

        static void StampUnseen()
        {
            foreach (var scope in SceneScope.Open())
                if (Session.Get(Key(scope.Path)) == "")
                    Stamp(scope.Path);
        }

        static string Key(string path) => "Stamp." + path;

        static void Stamp(string path)
        {
            try
            {
                if (
                    File.Exists(path) && !Session.Get(Key(path)).StartsWith(TimeAndSize(path), StringComparison.Ordinal)
                )
                    Session.Set(Key(path), TimeAndSize(path) + Hash(path));
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                Session.Set(Key(path), "");
            }
        }

        /// <summary>Whether the file is no longer what the Editor read or wrote.</summary>
        public static bool HasChanged(string path)
        {
            var stamp = Session.Get(Key(path));
            if (stamp == "" || !File.Exists(path) || stamp.StartsWith(TimeAndSize(path), StringComparison.Ordinal))
                return false;
            // A branch switch there and back changes only the time.
            var hash = Hash(path);
            return hash == "" || !stamp.EndsWith(hash, StringComparison.Ordinal);
        }

        static string TimeAndSize(string path)
        {
            var file = new FileInfo(path);
            return $"{file.LastWriteTimeUtc.Ticks} {file.Length} ";
        }

        static string Hash(string path) =>
            new FileInfo(path).Length > MaxHashedBytes ? "" : Snapshots.HashOf(path) ?? "";
    }
}
