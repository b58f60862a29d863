#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>A change to the open scenes that has been checked and not yet made. A dry run only previews it.</summary>
    internal sealed class SceneChange
    {
        readonly SceneOutcome outcome;
        readonly Action make;
        List<string> leaving = new();
        string choice = "";

        SceneChange(string scene, string line, Action make)
        {
            outcome = new SceneOutcome { Scene = scene };
            outcome.Lines.Add(line);
            this.make = make;
        }

        [Command(nameof(Request.NewScene), "scene", CommandKind.Change)]
        static NewSceneReply Run(NewSceneRequest request) => new() { Outcome = Of(request).Make() };

        public static SceneChange Of(NewSceneRequest request)
        {
            var path = request.Path;
            RefuseIn(prefabMode: request.Additive);
            SceneFiles.RefuseIfTaken(path);
            if (request.Additive && SceneScope.Open().Exists(scope => scope.Path == ""))
                throw new CommandException(
                    Codes.UnsavedWork,
                    "Unity adds no new scene beside an untitled one. save_scene with a path gives that a file."
                );
            var change = new SceneChange(path, $"New scene: {(path == "" ? "untitled" : path)}", () =>
            {
                if (path != "")
                    FileRecorder.WillWrite(path);
                var scene = EditorSceneManager.NewScene(
                    request.Empty ? NewSceneSetup.EmptyScene : NewSceneSetup.DefaultGameObjects,
                    request.Additive ? NewSceneMode.Additive : NewSceneMode.Single
                );
                if (path != "")
                    SaveAs(scene, path);
            });
            return change.Writing(path).Leaving(request.Additive ? new() : UnsavedWork.DirtyScenes(), request.Unsaved);
        }

        [Command(nameof(Request.OpenScene), "scene", CommandKind.Change)]
        static OpenSceneReply Run(OpenSceneRequest request) => new() { Outcome = Of(request).Make() };

        public static SceneChange Of(OpenSceneRequest request)
        {
            var path = request.Path;
            RefuseIn(prefabMode: request.Additive);
            if (!SceneFiles.Exists(path))
                throw new CommandException(Codes.AssetNotFound, $"There is no scene at {path}.");
            if (request.Additive && SceneScope.Open().Exists(scope => scope.Path == path))
                return new SceneChange(path, $"Already open: {path}", () => { });
            var change = new SceneChange(path, $"Open{(request.Additive ? ", beside the others" : "")}: {path}", () =>
            {
                // Imported after opening, the scene would look changed to Unity, which would show a dialog.
                if (!SceneScope.Open().Exists(scope => scope.Path == path))
                    AssetDatabase.ImportAsset(path);
                EditorSceneManager.OpenScene(path, request.Additive ? OpenSceneMode.Additive : OpenSceneMode.Single);
            });
            return change.Leaving(request.Additive ? new() : UnsavedWork.DirtyScenes(), request.Unsaved);
        }

        [Command(nameof(Request.CloseScene), "scene", CommandKind.Change)]
        static CloseSceneReply Run(CloseSceneRequest request) => new() { Outcome = Of(request).Make() };

        public static SceneChange Of(CloseSceneRequest request)
        {
            RefuseIn(prefabMode: true);
            var path = Find(request.Scene).Path;
            if (SceneScope.Open().Count == 1)
                throw new CommandException(
                    Codes.InvalidArgument,
                    $"Unity can't close its only scene, {UnsavedWork.Name(path)}. Open another in its place."
                );
            var change = new SceneChange(path, $"Close: {UnsavedWork.Name(path)}", () =>
            {
                // It is looked up again, since discarding its changes has reopened it, or closed it if it had no file.
                if (SceneScope.Open().Find(scope => scope.Path == path) is { } scope)
                    EditorSceneManager.CloseScene(scope.Scene, removeScene: true);
            });
            return change.Leaving(new() { path }, request.Unsaved);
        }

        [Command(nameof(Request.SetActiveScene), "scene", CommandKind.Change)]
        static SetActiveSceneReply Run(SetActiveSceneRequest request) => new() { Outcome = Of(request).Make() };

        public static SceneChange Of(SetActiveSceneRequest request)
        {
            var scope = Find(request.Scene);
            if (scope.Stage != null)
                throw new CommandException(
                    Codes.InvalidArgument,
                    $"{scope.Path} is a prefab, and can't be the active scene."
                );
            var old = UnsavedWork.Name(SceneManager.GetActiveScene().path ?? "");
            return new SceneChange(scope.Path, $"Active scene: {old} → {UnsavedWork.Name(scope.Path)}", () =>
                SceneManager.SetActiveScene(scope.Scene)
            );
        }

        [Command(nameof(Request.SaveScene), "scene", CommandKind.Change)]
        static SaveSceneReply Run(SaveSceneRequest request) => new() { Outcome = Of(request).Make() };

        public static SceneChange Of(SaveSceneRequest request)
        {
            var scope =
                request.Scene != ""
                    ? Find(request.Scene)
                    : SceneScope.Open().FindLast(one => one.Stage != null || one.Scene == SceneManager.GetActiveScene())
                        ?? throw new CommandException(Codes.SceneNotOpen, "No scene is loaded.");
            if (scope.Stage == null)
                RefuseIn(prefabMode: false);
            var path = request.Path == "" ? scope.Path : request.Path;
            if (path == "")
                throw new CommandException(Codes.InvalidArgument, "The scene is untitled, so give it a path.");
            if (request.Unsaved != UnsavedWork.SaveChoice)
                UnsavedWork.Refuse(new[] { scope.Path });
            if (path == scope.Path)
            {
                if (!scope.Scene.isDirty && SceneFiles.Exists(path))
                    return new SceneChange(path, $"Nothing to save in {path}{OthersUnsaved(path)}", () => { });
                UnsavedWork.RefuseIfChangedOnDisk(path);
                return new SceneChange(path, $"Save: {path}{OthersUnsaved(path)}", () =>
                    UnsavedWork.Save(path)
                ).Writing(path);
            }
            if (scope.Stage != null)
                throw new CommandException(
                    Codes.InvalidArgument,
                    "A prefab is saved under its own path. create_prefab makes another."
                );
            SceneFiles.RefuseIfTaken(path);
            var change = new SceneChange(path, $"Save: {UnsavedWork.Name(scope.Path)} as {path}", () =>
            {
                FileRecorder.WillWrite(path);
                SaveAs(scope.Scene, path);
                Authorship.Forget(scope.Path);
            });
            return change.Writing(path);
        }

        public SceneOutcome Preview()
        {
            var discards = choice == UnsavedWork.DiscardChoice;
            outcome.Lines.InsertRange(
                0,
                leaving.Select(path =>
                    $"{(discards ? "Discard the unsaved changes of" : "Save:")} {UnsavedWork.Name(path)}"
                )
            );
            return outcome;
        }

        SceneOutcome Make()
        {
            outcome.Lines.InsertRange(0, UnsavedWork.Settle(leaving, choice));
            make();
            outcome.Open.AddRange(SceneSetups.Current());
            return outcome;
        }

        SceneChange Writing(string path)
        {
            if (path != "")
                outcome.Writes.Add(FileRecorder.OnDisk(path));
            return this;
        }

        SceneChange Leaving(List<string> paths, string unsaved)
        {
            (leaving, choice) = (UnsavedWork.Check(paths, unsaved), unsaved);
            if (choice == UnsavedWork.DiscardChoice)
                outcome.Discards.AddRange(leaving.Select(UnsavedWork.Name));
            else
                outcome.Writes.AddRange(leaving.Select(FileRecorder.OnDisk));
            return this;
        }

        static string OthersUnsaved(string path) =>
            UnsavedWork.DirtyScenes().FindAll(other => other != path) is { Count: > 0 } others
                ? $" (still unsaved: {string.Join(", ", others.Select(UnsavedWork.Name))})"
                : "";

        static SceneScope Find(string path) =>
            SceneScope.Open().Find(scope => scope.IsAt(path))
            ?? throw Refusals.Refuse(Codes.SceneNotOpen, FailureReason.ClosedScene, ("scene", path));

        static void RefuseIn(bool prefabMode)
        {
            if (EditorApplication.isPlaying)
                throw new CommandException(
                    Codes.NotInThisMode,
                    "Scenes can't be opened, closed or saved in play mode."
                );
            if (prefabMode && PrefabStageUtility.GetCurrentPrefabStage() != null)
                throw new CommandException(
                    Codes.NotInThisMode,
                    "A prefab is open in Prefab Mode. Leave that first, with close_prefab."
                );
        }

        static void SaveAs(Scene scene, string path)
        {
            if (!EditorSceneManager.SaveScene(scene, path))
                throw new CommandException(Codes.WriteFailed, $"Unity did not save {path}. Its console says why.");
        }
    }
}
