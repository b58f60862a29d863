using System.Linq;

namespace Standin
{
    /// <summary>The native side of PrefabUtility.</summary>
    public static class Prefabs
    {
        /// <summary>A scene that is playing has no links to prefabs.</summary>
        internal static PrefabInstance? InstanceOf(NativeObject item) =>
            PlayMode.IsPlaying() && item.File?.Kind == FileKind.Scene ? null : item.Instance;

        static NativeObject? SourceOf(NativeObject item) => InstanceOf(item) == null ? null : item.Source;

        /// <summary>The root of an instance here, or of one nested in the source.</summary>
        static bool IsAnyRoot(NativeObject item) =>
            InstanceOf(item) is PrefabInstance instance
            && (instance.Root == item || (item.Source != null && IsAnyRoot(item.Source)));

        public static int Instantiate(int assetId, int sceneHandle)
        {
            var asset = NativeObject.Get(assetId);
            if (asset.File?.Kind != FileKind.Asset || asset.File.Roots.Count == 0)
                return 0;
            var scene = sceneHandle == 0 ? Scenes.Active : Scenes.Get(sceneHandle);
            var instance = new PrefabInstance(scene, scene.NewFileId(), asset.File.Guid, false);
            instance.Root.Attach(null);
            instance.RecordOverrides(instance.Root);
            instance.RecordOverrides(instance.Root.Transform);
            return instance.Part(asset.FileId)?.Id ?? 0;
        }

        public static int Source(int id) => SourceOf(NativeObject.Get(id))?.Id ?? 0;

        public static int OutermostRoot(int id) => InstanceOf(NativeObject.Get(id))?.Root.Id ?? 0;

        public static int NearestRoot(int id)
        {
            var item = NativeObject.Get(id);
            if (InstanceOf(item) == null)
                return 0;
            for (var each = item.GameObject; each != null; each = each.Parent)
                if (IsAnyRoot(each))
                    return each.Id;
            return 0;
        }

        public static string NearestRootAssetPath(int id)
        {
            if (NativeObject.Get(id) is { File: { Kind: FileKind.Asset } asset, Instance: null })
                return asset.Path;
            var source = NativeObject.Find(NearestRoot(id))?.Source;
            while (source?.Parent != null)
                source = source.Source;
            return source?.File?.Path ?? "";
        }

        public static bool IsAdded(int id)
        {
            var item = NativeObject.Get(id);
            return (item.Owner ?? item.Parent) is NativeObject holder
                && InstanceOf(holder) is PrefabInstance instance
                && item.Instance != instance;
        }

        public static string[] OverriddenPaths(int id)
        {
            var item = NativeObject.Get(id);
            return (InstanceOf(item)?.Overrides ?? Enumerable.Empty<Override>())
                .Where(change => change.Target == item.Source?.FileId)
                .Select(change => change.Path)
                .ToArray();
        }

        public static bool IsDefaultOverride(int id, string path) =>
            InstanceOf(NativeObject.Get(id))?.IsDefaultOverride(NativeObject.Get(id), path) == true;

        public static void RecordOverrides(int id)
        {
            var item = NativeObject.Get(id);
            if (item.IsScript)
                ScriptDomain.Call(nameof(IScripting.StoreFields), id);
            item.Instance?.RecordOverrides(item);
        }
    }
}
