#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>Guards what is unsaved. A path names an open scene, the open prefab or an asset; "" is the untitled scene.</summary>
    internal static class UnsavedWork
    {
        public const string SaveChoice = "save";
        public const string DiscardChoice = "discard";

        public static bool HasPersonsChanges(string path) =>
            ScopeOf(path) is { } scope ? Authorship.HasPersonsChanges(scope) : UnsavedAssets.HasPersonsChanges(path);

        /// <summary>The paths of the open scenes and prefab that have unsaved changes, whoever made them.</summary>
        public static List<string> DirtyScenes() =>
            SceneScope.Open().Where(scope => scope.Scene.isDirty).Select(scope => scope.Path).ToList();

        public static string Name(string path) => path == "" ? "the untitled scene" : path;

        /// <summary>Throws UNSAVED_WORK, if any of the paths has a person's unsaved changes.</summary>
        public static void Refuse(IEnumerable<string> paths)
        {
            var persons = paths.Distinct().Where(HasPersonsChanges).Select(Name).ToList();
            if (persons.Count > 0)
                throw new CommandException(
                    Codes.UnsavedWork,
                    $"A person has unsaved changes in {string.Join(", ", persons)}. Nothing was changed."
                );
        }

        /// <summary>
        /// Leaves none of the paths dirty. With the choice "", it refuses a person's work and saves ours. Returns a line
        /// for each that it saved or discarded.
        /// </summary>
        public static List<string> Settle(IEnumerable<string> paths, string choice)
        {
            var dirty = Check(paths, choice);
            if (choice != DiscardChoice)
                dirty.ForEach(FileRecorder.MakeWritable);
            return dirty.ConvertAll(path => choice == DiscardChoice ? Discard(path) : Save(path));
        }

        /// <summary>Throws what Settle would, and returns the paths that it would save or discard.</summary>
        public static List<string> Check(IEnumerable<string> paths, string choice)
        {
            var dirty = paths.Distinct().Where(IsDirty).ToList();
            if (choice != SaveChoice && choice != DiscardChoice)
                Refuse(dirty);
            RefuseToSaveUntitled(dirty, choice);
            if (choice != DiscardChoice)
                dirty.ForEach(RefuseIfChangedOnDisk);
            // The prefab comes first, because opening a scene again leaves Prefab Mode.
            return dirty.OrderBy(path => ScopeOf(path)?.Stage == null).ToList();
        }

        public static void RefuseToSaveUntitled(List<string> dirty, string choice)
        {
            if (choice != DiscardChoice && dirty.Contains(""))
                throw new CommandException(
                    Codes.UnsavedWork,
                    "The untitled scene has unsaved changes, and no file to keep them in. save_scene with a path gives it one."
                );
        }

        public static void RefuseIfChangedOnDisk(string path)
        {
            if (SceneFiles.HasChanged(path))
                throw new CommandException(
                    Codes.SceneChangedOnDisk,
                    $"{path} changed on disk since the Editor read it, and saving would overwrite that."
                );
        }

        /// <summary>Saves it whoever changed it, and with no dialog.</summary>
        public static string Save(string path)
        {
            var scope = ScopeOf(path);
            if (scope == null && UnsavedAssets.HasPersonsChanges(path))
                Authorship.MarkChangedByPerson(path);
            FileRecorder.WillWrite(path);
            if (scope?.Stage != null)
                Authorship.NoteSaved(path);
            Write(path, scope);
            Authorship.Forget(path);
            return $"Saved {path}";
        }

        /// <summary>Copies what is in memory to an operation's recovery folder, and returns the copy's path.</summary>
        public static string KeepCopy(SceneScope scope, string operation)
        {
            var copy = Snapshots.RecoveryPath(operation, scope.Path == "" ? "Untitled.unity" : scope.Path);
            if (!EditorSceneManager.SaveScene(scope.Scene, copy, saveAsCopy: true))
                throw new CommandException(
                    Codes.WriteFailed,
                    $"No recovery copy of {Name(scope.Path)} could be saved."
                );
            return copy;
        }

        /// <summary>Makes those of the scenes clean that only Unity has dirtied, so that they can be read again.</summary>
        public static void DropUnitysChanges(List<string> paths)
        {
            foreach (var scope in SceneScope.Open().Where(one => paths.Contains(one.Path) && CanDropChanges(one)))
            {
                KeepCopy(scope, Snapshots.OperationOf(FileRecorder.ChangeId ?? "editor"));
                Dirtiness.Clear(scope.Scene);
            }
        }

        public static bool CanDropChanges(SceneScope scope) =>
            scope.Stage == null && !EditorApplication.isPlaying && Authorship.HasOnlyUnitysChanges(scope);

        static SceneScope? ScopeOf(string path) => SceneScope.Open().Find(scope => scope.Path == path);

        static bool IsDirty(string path) => ScopeOf(path)?.Scene.isDirty ?? UnsavedAssets.IsDirty(path);

        static void Write(string path, SceneScope? scope)
        {
            var saved = true;
            if (scope == null)
                UnsavedAssets.Save(path, () =>
                    AssetDatabase.SaveAssetIfDirty(new GUID(AssetDatabase.AssetPathToGUID(path)))
                );
            else if (scope.Stage == null)
                saved = EditorSceneManager.SaveScene(scope.Scene);
            else
                PrefabUtility.SaveAsPrefabAsset(scope.Stage.prefabContentsRoot, path, out saved);
            if (!saved)
                throw new CommandException(Codes.WriteFailed, $"Unity did not save {path}. Its console says why.");
            if (scope?.Stage != null)
                scope.Stage.ClearDirtiness();
        }

        static string Discard(string path)
        {
            var scope = ScopeOf(path);
            var operation = Snapshots.OperationOf(FileRecorder.ChangeId ?? "editor");
            var isScene = scope != null && scope.Stage == null;
            var copy = isScene ? KeepCopy(scope!, operation) : DiscardThroughFile(path, scope, operation);
            FileRecorder.NoteIrreversible(
                $"the unsaved changes of {Name(path)}",
                $"they were discarded; {copy} has them"
            );
            if (isScene && path == "")
                ReplaceUntitled(scope!.Scene);
            else if (isScene)
                SceneFiles.WithClosed(new List<string> { path }, () => { });
            Authorship.Forget(path);
            return $"Discarded the unsaved changes of {Name(path)}; {copy} has them";
        }

        // Unity saves a prefab or an asset only inside the project, so it is saved in place and its old bytes put back.
        public static string DiscardThroughFile(string path, SceneScope? scope, string operation)
        {
            FileRecorder.WillWrite(path);
            var file = FileRecorder.OnDisk(path);
            var before = Snapshots.Keep(file) ?? throw new FileNotFoundException($"{path} has no file.");
            Write(path, scope);
            var copy = Snapshots.RecoveryPath(operation, path);
            Snapshots.CopyOver(file, copy);
            AssetDatabase.ReleaseCachedFileHandles();
            Snapshots.CopyOver(Snapshots.PathOf(before), file);
            AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate);
            return copy;
        }

        static void ReplaceUntitled(Scene untitled)
        {
            if (SceneScope.Open().Count(scope => scope.Stage == null) > 1)
                EditorSceneManager.CloseScene(untitled, removeScene: true);
            else
                EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
        }
    }
}
