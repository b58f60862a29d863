#nullable disable
using System;
using System.Linq;
using System.Reflection;
using Standin;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    [Flags]
    public enum ImportAssetOptions
    {
        Default = 0,
        ForceUpdate = 1,
    }

    public sealed partial class AssetDatabase
    {
        public static void ImportAsset(string path) => ImportAsset(path, ImportAssetOptions.Default);

        public static void ImportAsset(string path, ImportAssetOptions options) =>
            Native.Do(AssetIndex.ImportOne, path, options.HasFlag(ImportAssetOptions.ForceUpdate));

        public static void CreateAsset(Object asset, string path) => Native.Do(AssetWriting.Create, asset.id, path);

        public static bool DeleteAsset(string path) => Native.Get(AssetWriting.Delete, path);

        public static void SaveAssets() => Native.Do(AssetWriting.SaveAll);

        public static void SaveAssetIfDirty(GUID guid) => Native.Do(AssetWriting.SaveIfDirty, guid.ToString());

        public static void SaveAssetIfDirty(Object obj) =>
            SaveAssetIfDirty(new GUID(AssetPathToGUID(GetAssetPath(obj))));

        public static bool IsMainAssetAtPathLoaded(string assetPath) => Native.Get(Assets.IsLoaded, assetPath);

        // With no version control every file counts as open for edit, whatever its permissions.
        public static bool MakeEditable(string path) => true;

        public static void DisallowAutoRefresh() => Native.Do(AssetWriting.BanRefresh, 1);

        public static void AllowAutoRefresh() => Native.Do(AssetWriting.BanRefresh, -1);

        public static void ReleaseCachedFileHandles() => Native.RequireMainThread();
    }

    public partial class EditorUtility
    {
        public static bool IsDirty(Object target) => target != null && Native.Get(Objects.IsDirty, target.id);

        public static int GetDirtyCount(Object target) =>
            target != null ? Native.Get(Objects.DirtyCount, target.id) : 0;

        public static void ClearDirty(Object target) => Native.Do(Objects.ClearDirty, target.id);
    }

    public partial class AssetModificationProcessor
    {
        internal static void RunAll(bool saving, string path)
        {
            const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            var argument = saving ? new[] { path } : (object)path;
            foreach (var type in Wrappers.ScriptAssemblies.SelectMany(assembly => assembly.GetTypes()))
                if (
                    type.IsSubclassOf(typeof(AssetModificationProcessor))
                    && type.GetMethod(saving ? "OnWillSaveAssets" : "OnWillCreateAsset", Static) is MethodInfo method
                )
                    Debug.Guard(() => method.Invoke(null, new[] { argument }));
        }
    }
}
