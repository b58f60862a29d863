#nullable disable
using System;
using System.Linq;
using Standin;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.SceneManagement;

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode
    {
        Single,
        Additive,
        AdditiveWithoutLoading,
    }

    public enum NewSceneMode
    {
        Single,
        Additive,
    }

    public enum NewSceneSetup
    {
        EmptyScene,
        DefaultGameObjects,
    }

    public class SceneSetup
    {
        public string path { get; set; }
        public bool isLoaded { get; set; }
        public bool isActive { get; set; }
    }

    public sealed partial class EditorSceneManager : SceneManager
    {
        public delegate void SceneOpenedCallback(Scene scene, OpenSceneMode mode);
        public delegate void NewSceneCreatedCallback(Scene scene, NewSceneSetup setup, NewSceneMode mode);
        public delegate void SceneClosedCallback(Scene scene);
        public delegate void SceneSavingCallback(Scene scene, string path);
        public delegate void SceneSavedCallback(Scene scene);
        public delegate void SceneDirtiedCallback(Scene scene);

        public static event SceneOpenedCallback sceneOpened;
        public static event NewSceneCreatedCallback newSceneCreated;
        public static event SceneClosedCallback sceneClosed;
        public static event SceneSavingCallback sceneSaving;
        public static event SceneSavedCallback sceneSaved;
        public static event SceneDirtiedCallback sceneDirtied;
        public static event UnityAction<Scene, Scene> activeSceneChangedInEditMode;

        public static Scene OpenScene(string scenePath) => OpenScene(scenePath, OpenSceneMode.Single);

        public static Scene OpenScene(string scenePath, OpenSceneMode mode) =>
            new Scene(
                mode == OpenSceneMode.AdditiveWithoutLoading
                    ? Native.Get(Scenes.List, scenePath)
                    : Native.Get(Scenes.OpenScene, scenePath, mode == OpenSceneMode.Additive)
            );

        public static Scene NewScene(NewSceneSetup setup, NewSceneMode mode) =>
            new Scene(Native.Get(Scenes.New, mode == NewSceneMode.Additive, setup == NewSceneSetup.DefaultGameObjects));

        public static bool CloseScene(Scene scene, bool removeScene) =>
            Native.Get(Scenes.CloseScene, scene.handle, removeScene);

        public static bool SaveScene(Scene scene) => SaveScene(scene, "");

        public static bool SaveScene(Scene scene, string dstScenePath) =>
            Native.Get(Scenes.Save, scene.handle, dstScenePath);

        public static bool SaveScene(Scene scene, string dstScenePath, bool saveAsCopy) =>
            saveAsCopy ? Native.Get(Scenes.SaveCopy, scene.handle, dstScenePath) : SaveScene(scene, dstScenePath);

        public static void MoveSceneAfter(Scene src, Scene dst) => Native.Do(Scenes.MoveAfter, src.handle, dst.handle);

        /// <summary>An untitled scene has no place in a setup.</summary>
        public static SceneSetup[] GetSceneManagerSetup() =>
            Enumerable
                .Range(0, sceneCount)
                .Select(GetSceneAt)
                .Where(scene => scene.path != "")
                .Select(scene => new SceneSetup
                {
                    path = scene.path,
                    isLoaded = scene.isLoaded,
                    isActive = scene == GetActiveScene(),
                })
                .ToArray();

        public static void RestoreSceneManagerSetup(SceneSetup[] value)
        {
            if (!value.Any(each => each.isLoaded))
                throw new ArgumentException("Invalid SceneManagerSetup: no loaded scene found.");
            var placeholder = NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
            foreach (var each in value)
            {
                var scene = OpenScene(
                    each.path,
                    each.isLoaded ? OpenSceneMode.Additive : OpenSceneMode.AdditiveWithoutLoading
                );
                if (each.isActive)
                    SetActiveScene(scene);
            }
            CloseScene(placeholder, true);
        }

        public static bool MarkSceneDirty(Scene scene)
        {
            if (Application.isPlaying)
                throw new InvalidOperationException("This cannot be used during play mode.");
            Native.Do(Scenes.MarkDirty, scene.handle);
            return true;
        }

        // Nothing here is ever marked DontDestroyOnLoad.
        internal static Scene GetDontDestroyOnLoadScene() => default;

        internal static void Raise(string name, object[] arguments)
        {
            Scene At(int index) => new Scene((int)arguments[index]);
            if (name == nameof(sceneOpened))
                Scripting.Each(sceneOpened, handler =>
                    handler(At(0), (bool)arguments[1] ? OpenSceneMode.Additive : OpenSceneMode.Single)
                );
            if (name == nameof(newSceneCreated))
                Scripting.Each(newSceneCreated, handler =>
                    handler(
                        At(0),
                        (bool)arguments[1] ? NewSceneSetup.DefaultGameObjects : NewSceneSetup.EmptyScene,
                        (bool)arguments[2] ? NewSceneMode.Additive : NewSceneMode.Single
                    )
                );
            if (name == nameof(sceneClosed))
                Scripting.Each(sceneClosed, handler => handler(At(0)));
            if (name == nameof(sceneSaving))
                Scripting.Each(sceneSaving, handler => handler(At(0), (string)arguments[1]));
            if (name == "willSave" || name == "willCreate")
                AssetModificationProcessor.RunAll(name == "willSave", (string)arguments[0]);
            if (name == "changesPublished")
                ObjectChangeEvents.Publish();
            if (name == nameof(sceneSaved))
                Scripting.Each(sceneSaved, handler => handler(At(0)));
            if (name == nameof(sceneDirtied))
                Scripting.Each(sceneDirtied, handler => handler(At(0)));
            if (name == "activeSceneChanged")
                Scripting.Each(activeSceneChangedInEditMode, handler => handler(At(0), At(1)));
        }
    }

    public sealed partial class PrefabStage : ScriptableObject
    {
        internal PrefabStage(int handle)
        {
            scene = new Scene(handle);
            // Odd, so that it is no object's id, and not 0, so that it isn't null.
            id = 2 * handle + 1;
        }

        public static event Action<PrefabStage> prefabStageOpened;
        public static event Action<PrefabStage> prefabStageClosing;
        public static event Action<PrefabStage> prefabStageDirtied;
        public static event Action<GameObject> prefabSaved;

        public Scene scene { get; }
        public string assetPath => Native.Get(Scenes.Facts, scene.handle).Path;
        public GameObject prefabContentsRoot => scene.GetRootGameObjects()[0];

        public void ClearDirtiness() => Native.Do(Scenes.ClearStageDirtiness);

        internal static void Raise(string name)
        {
            var handlers = name switch
            {
                nameof(prefabStageOpened) => prefabStageOpened,
                nameof(prefabStageClosing) => prefabStageClosing,
                nameof(prefabStageDirtied) => prefabStageDirtied,
                _ => null,
            };
            Scripting.Each(handlers, handler => handler(PrefabStageUtility.GetCurrentPrefabStage()));
            if (name == nameof(prefabSaved))
                Scripting.Each(prefabSaved, handler =>
                    handler(PrefabStageUtility.GetCurrentPrefabStage().prefabContentsRoot)
                );
        }
    }

    public static partial class PrefabStageUtility
    {
        public static PrefabStage GetCurrentPrefabStage() =>
            Native.Get(Scenes.StageHandle) is var handle and not 0 ? new PrefabStage(handle) : null;

        public static PrefabStage GetPrefabStage(GameObject gameObject) =>
            GetCurrentPrefabStage() is PrefabStage stage && stage.scene == gameObject.scene ? stage : null;
    }
}
