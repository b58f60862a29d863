#nullable disable
using System;
using System.Linq;
using System.Reflection;
using Standin;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        public static void Refresh() => Native.Do(PackageRequests.RefreshFromScript);

        public static bool IsAssetImportWorkerProcess() => Native.Get(MainLoop.IsImportWorker);

        public static string AssetPathToGUID(string path) => Native.Get(AssetIndex.GuidOf, path);

        public static string GUIDToAssetPath(string guid) => Native.Get(AssetIndex.PathOf, guid);

        public static string GetAssetPath(Object assetObject) => Native.Get(Assets.PathOf, Object.IdOf(assetObject));

        public static Object[] LoadAllAssetsAtPath(string assetPath) =>
            Native.Get(Assets.ObjectsAt, assetPath).Select(Wrappers.Of).ToArray();

        public static Object LoadMainAssetAtPath(string assetPath) =>
            Wrappers.Of(Native.Get(Assets.ObjectsAt, assetPath).FirstOrDefault());

        public static T LoadAssetAtPath<T>(string assetPath)
            where T : Object =>
            Native.Get(Assets.ObjectsAt, assetPath).Select(Wrappers.Of).OfType<T>().FirstOrDefault();

        public static Type GetMainAssetTypeAtPath(string assetPath) => LoadMainAssetAtPath(assetPath)?.GetType();

        public static bool TryGetGUIDAndLocalFileIdentifier(Object obj, out string guid, out long localId)
        {
            var place = Native.Get(Assets.PlaceOf, obj.id);
            (guid, localId) = (new GUID(place.Guid).ToString(), place.FileId);
            return !place.IsNull;
        }
    }

    public partial class AssetPostprocessor
    {
        internal static void RunAll(string[] imported, string[] deleted)
        {
            var arguments = new object[] { imported, deleted, Array.Empty<string>(), Array.Empty<string>(), false };
            foreach (
                var type in Wrappers
                    .ScriptAssemblies.SelectMany(assembly => assembly.GetTypes())
                    .Where(type => type.IsSubclassOf(typeof(AssetPostprocessor)))
            )
                if (
                    type.GetMethod(
                        "OnPostprocessAllAssets",
                        BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic
                    )
                    is MethodInfo method
                )
                    Debug.Guard(() => method.Invoke(null, arguments.Take(method.GetParameters().Length).ToArray()));
        }
    }

    public partial class EditorUtility
    {
        public static bool scriptCompilationFailed => Native.Get(Pipeline.Failed);

        public static void RequestScriptReload() => Native.Do(Pipeline.RequestReload);

        public static Object InstanceIDToObject(int instanceID) => Wrappers.Of(instanceID);

        public static bool IsPersistent(Object target) => AssetDatabase.GetAssetPath(target) != "";

        public static void SetDirty(Object target) => Native.Do(Objects.SetDirty, target.id);

        public static GameObject CreateGameObjectWithHideFlags(string name, HideFlags flags, params Type[] components)
        {
            var made = Wrappers.Of<GameObject>(Native.Get(GameObjects.CreateHidden, name));
            made.hideFlags = flags;
            foreach (var type in components)
                made.AddComponent(type);
            return made;
        }

        public static bool DisplayDialog(string title, string message, string ok) =>
            Native.Get(Modal.Show, title) != "cancel";
    }

    public partial class DefaultAsset : Object { }

    public partial class SceneAsset : Object { }

    public partial class MonoScript : TextAsset { }

    public partial class EditorBuildSettings : Object { }

    public sealed partial class PlayerSettings : Object { }

    partial class TagManager : Object { }
}

namespace UnityEditor.PackageManager
{
    public sealed partial class PackageInfo
    {
        PackageInfo(Package package) => (name, version, resolvedPath) = (package.Name, package.Version, package.Folder);

        public string name { get; }
        public string version { get; }
        public string resolvedPath { get; }

        public static PackageInfo FindForAssetPath(string assetPath) =>
            Native.Get(Packages.Holding, assetPath) is Package package ? new PackageInfo(package) : null;
    }
}
