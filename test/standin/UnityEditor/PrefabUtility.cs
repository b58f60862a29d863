#nullable disable
using Standin;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityEditor
{
    public sealed partial class PrefabUtility
    {
        public static Object InstantiatePrefab(Object assetComponentOrGameObject) =>
            InstantiatePrefab(assetComponentOrGameObject, default(Scene));

        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Scene destinationScene) =>
            assetComponentOrGameObject
                ? Wrappers.Of(Native.Get(Prefabs.Instantiate, assetComponentOrGameObject.id, destinationScene.handle))
                : null;

        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent)
        {
            var instance = InstantiatePrefab(assetComponentOrGameObject, parent ? parent.gameObject.scene : default);
            if (instance && parent)
                Native.Do(GameObjects.SetParent, instance.id, parent.id);
            return instance;
        }

        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) =>
            Native.Get(Prefabs.OutermostRoot, componentOrGameObject.id) != 0;

        public static bool IsAnyPrefabInstanceRoot(GameObject gameObject) =>
            Native.Get(Prefabs.NearestRoot, gameObject.id) == gameObject.id;

        public static bool IsAddedComponentOverride(Object component) => Native.Get(Prefabs.IsAdded, component.id);

        public static string GetPrefabAssetPathOfNearestInstanceRoot(Object instanceComponentOrGameObject) =>
            Native.Get(Prefabs.NearestRootAssetPath, instanceComponentOrGameObject.id);

        public static TObject GetCorrespondingObjectFromSource<TObject>(TObject componentOrGameObject)
            where TObject : Object => Wrappers.Of<TObject>(Native.Get(Prefabs.Source, componentOrGameObject.id));

        public static GameObject GetOutermostPrefabInstanceRoot(Object componentOrGameObject) =>
            Wrappers.Of<GameObject>(Native.Get(Prefabs.OutermostRoot, componentOrGameObject.id));

        public static bool IsPrefabAssetMissing(Object instanceComponentOrGameObject) =>
            IsPartOfPrefabInstance(instanceComponentOrGameObject)
            && Native.Get(Prefabs.Source, instanceComponentOrGameObject.id) == 0;

        // Models are not imported here, and no package is read-only.
        public static bool IsPartOfImmutablePrefab(Object componentOrGameObject) => false;

        public static GameObject LoadPrefabContents(string assetPath) =>
            Wrappers.Of<GameObject>(Native.Get(PrefabFiles.LoadContents, assetPath));

        public static void UnloadPrefabContents(GameObject contentsRoot) =>
            Native.Do(PrefabFiles.ClosePreview, contentsRoot.scene.handle);

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            success = Native.Get(PrefabFiles.Save, instanceRoot.id, assetPath);
            return AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        }

        public static GameObject SaveAsPrefabAssetAndConnect(
            GameObject instanceRoot,
            string assetPath,
            InteractionMode action,
            out bool success
        )
        {
            success = Native.Get(PrefabFiles.SaveAndConnect, instanceRoot.id, assetPath);
            return AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        }

        public static void UnpackPrefabInstance(
            GameObject instanceRoot,
            PrefabUnpackMode unpackMode,
            InteractionMode action
        ) => Native.Do(PrefabFiles.UnpackOutermost, instanceRoot.id);

        public static void RecordPrefabInstancePropertyModifications(Object targetObject) =>
            Native.Do(Prefabs.RecordOverrides, targetObject.id);
    }
}
