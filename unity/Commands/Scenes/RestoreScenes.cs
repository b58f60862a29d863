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
    /// <summary>Restores or reloads the open scenes for a revert. It checks everything before any change.</summary>
    internal static class RestoreScenes
    {
        [Command(nameof(Request.RestoreScenes), "scene", CommandKind.Change, RecordsOpenScenes = false)]
        static RestoreScenesReply Run(RestoreScenesRequest request)
        {
            if (EditorApplication.isPlaying)
                throw new CommandException(Codes.NotInThisMode, "The Editor is in play mode.");
            var open = SceneScope.Open();
            if (request.Reload.Count > 0 && SceneFiles.ModeThatBlocksReopening(open) is { } mode)
                throw new CommandException(Codes.NotInThisMode, $"Scenes can't be reopened in {mode}.");
            var missing = request
                .Setup.Select(entry => entry.Path)
                .Concat(request.Reload)
                .FirstOrDefault(path => path != "" && !SceneFiles.Exists(path));
            if (missing != null)
                throw new CommandException(Codes.AssetNotFound, $"{missing} no longer exists.");

            var scenes = request.Setup.FindAll(entry => !entry.PrefabStage);
            var changesScenes =
                scenes.Count > 0
                && !SceneSetups.AreSame(scenes, SceneSetups.Current().Where(entry => !entry.PrefabStage));
            bool Stays(SceneScope scope) =>
                !request.Reload.Contains(scope.Path)
                && (request.Setup.Count == 0 || request.Setup.Exists(entry => entry.Path == scope.Path && entry.Loaded))
                && !(scope.Stage != null && changesScenes);
            var dropped = open.FindAll(scope => scope.Scene.isDirty && !Stays(scope));
            var reply = new RestoreScenesReply();
            reply.Dropped.AddRange(dropped.Select(SceneSetups.Describe));
            if (
                reply.Dropped.Find(entry => entry.Persons || entry.Changes.Except(request.Changes).Any()) is { } foreign
            )
                throw new CommandException(
                    Codes.UnsavedWork,
                    $"Somebody else has unsaved changes in {UnsavedWork.Name(foreign.Path)}."
                );

            foreach (var scope in dropped)
                if (scope.Stage == null)
                    UnsavedWork.KeepCopy(scope, request.Operation);
                else
                    UnsavedWork.DiscardThroughFile(scope.Path, scope, request.Operation);
            if (open.Exists(scope => scope.Stage != null && !Stays(scope)))
                StageUtility.GoToMainStage();
            SceneFiles.WithClosed(request.Reload, () => { });
            if (changesScenes)
                Arrange(scenes);
            if (
                request.Setup.Find(entry => entry.PrefabStage) is { } stage
                && PrefabStageUtility.GetCurrentPrefabStage() == null
            )
                PrefabStageUtility.OpenPrefab(stage.Path);
            return reply;
        }

        // RestoreSceneManagerSetup would also reload the scenes that stay, and drop their unsaved changes.
        static void Arrange(List<SceneEntry> wanted)
        {
            var placed = wanted.ConvertAll(Place);
            foreach (var scene in SceneSetups.Scenes())
            {
                var index = placed.IndexOf(scene);
                if (index < 0 || (scene.isLoaded && !wanted[index].Loaded))
                    EditorSceneManager.CloseScene(scene, removeScene: index < 0);
            }
            for (var index = 0; index < placed.Count; index++)
            {
                if (index > 0)
                    EditorSceneManager.MoveSceneAfter(placed[index], placed[index - 1]);
                if (wanted[index].Active)
                    SceneManager.SetActiveScene(placed[index]);
            }
        }

        static Scene Place(SceneEntry entry)
        {
            var listed = SceneSetups.Scenes().Find(scene => (scene.path ?? "") == entry.Path);
            if (listed.IsValid() && (listed.isLoaded || !entry.Loaded))
                return listed;
            if (entry.Path == "")
                return EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Additive);
            AssetDatabase.ImportAsset(entry.Path);
            return EditorSceneManager.OpenScene(
                entry.Path,
                entry.Loaded ? OpenSceneMode.Additive : OpenSceneMode.AdditiveWithoutLoading
            );
        }
    }
}
