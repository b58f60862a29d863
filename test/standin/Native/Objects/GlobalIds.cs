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
        public static GlobalId Of(int id)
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
                    Object = item.FileId,
                };
        }

        public static int Find(GlobalId id)
        {
            if (id.Type != 2)
                return id.Type == 0 ? 0 : Assets.IdOf(new Ref(id.Object, id.Guid, 0));
            var scene = Scenes.WithStage.FirstOrDefault(each => each.Guid == id.Guid && id.Guid != "");
            var item = scene?.Find(id.Prefab == 0 ? id.Object : PrefabInstance.Combine(id.Prefab, id.Object));
            return item != null && Of(item.Id) is var own && own.Object == id.Object && own.Prefab == id.Prefab
                ? item.Id
                : 0;
        }
    }
}
