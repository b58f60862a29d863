using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    public sealed class GlobalId : Message
    {
        public int Type;
        public string Guid = "";
        public long Object;
        public long Prefab;
    }

    /// <summary>The native side of GlobalObjectId.</summary>
    public static class GlobalIds
    {
        /// <summary>How many objects were asked for their id, and how often a whole scene was searched for one.</summary>
        internal static int Asked,
            Searches;

        public static GlobalId Of(int id)
        {
            Asked++;
            return Describe(id);
        }

        static GlobalId Describe(int id)
        {
            if (NativeObject.Find(id) is not { File: ObjectFile file } item)
                return new GlobalId();
            if (file.Kind == FileKind.Asset)
            {
                var type =
                    file.Guid.StartsWith("0000000000000000") ? 4
                    : Assets.IsNativeFormat(file.Path) ? 3
                    : 1;
                return new GlobalId
                {
                    Type = type,
                    Guid = file.Guid,
                    Object = item.FileId,
                };
            }
            if ((file.Guid == "" && !Quirks.On("untitled-ids")) || (!item.Saved && Quirks.On("unsaved-ids-null")))
                return new GlobalId();
            var guid = file.Kind == FileKind.PrefabStage && Quirks.On("stage-zero-guid") ? "" : file.Guid;
            return Prefabs.InstanceOf(item) is PrefabInstance instance && item.Source != null
                ? new GlobalId
                {
                    Type = 2,
                    Guid = guid,
                    Object = item.Source.FileId,
                    Prefab = instance.FileId,
                }
                : new GlobalId
                {
                    Type = 2,
                    Guid = guid,
                    Object = KeepsStrippedId(item) ? StrippedIdOf(file, item) : item.FileId,
                };
        }

        static bool KeepsStrippedId(NativeObject item) => item.Instance != null && Quirks.On("play-keeps-stripped-ids");

        static long StrippedIdOf(ObjectFile file, NativeObject item) =>
            file
                .Aliases.Where(alias => alias.Value == item.FileId)
                .Select(alias => alias.Key)
                .DefaultIfEmpty(item.FileId)
                .First();

        /// <summary>As Unity's source warns, a call goes through the whole scene, however few objects it looks for.</summary>
        public static int[] Find(object[] wanted)
        {
            var ids = wanted.Cast<GlobalId>().ToList();
            var inScenes = new Dictionary<(string, long, long), int>();
            foreach (var scene in Scenes.WithStage.Where(each => ids.Exists(id => IsIn(each, id))))
            {
                Searches++;
                foreach (var item in scene.Objects.Values.Where(item => item.Alive))
                    if (Describe(item.Id) is { Type: 2 } own)
                        inScenes[(scene.Guid, own.Object, own.Prefab)] = item.Id;
            }
            return ids.Select(id =>
                    id.Type == 0 ? 0
                    : id.Type != 2 ? Assets.IdOf(new Ref(id.Object, id.Guid, 0))
                    : inScenes.GetValueOrDefault((id.Guid, id.Object, id.Prefab))
                )
                .ToArray();
        }

        static bool IsIn(ObjectFile scene, GlobalId id) => id.Type == 2 && id.Guid != "" && id.Guid == scene.Guid;
    }
}
