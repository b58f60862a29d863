using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>An importer is the settings in its asset's .meta.</summary>
    public static class Importers
    {
        static readonly Dictionary<string, (NativeObject Item, string Text)> loaded =
            new Dictionary<string, (NativeObject, string)>();

        static string MetaOf(string path) => Packages.PhysicalPath(path) + ".meta";

        public static int At(string path)
        {
            if (AssetIndex.GuidOf(path) == "" || !File.Exists(MetaOf(path)))
                return 0;
            var text = File.ReadAllText(MetaOf(path));
            if (loaded.TryGetValue(path, out var known) && known.Text == text)
                return known.Item.Id;
            var meta = YamlReader.ReadMap(text);
            if (meta.Keys.FirstOrDefault(key => key.EndsWith("Importer")) is not string type)
                return 0;
            var item = known.Item ?? new ObjectFile(FileKind.Asset, path, AssetIndex.GuidOf(path)).Reserve(1);
            (item.Type, item.Data, item.Alive, item.File!.Dirty) = (type, meta[type] as Map ?? Map.Empty, true, false);
            loaded[path] = (item, text);
            return item.Id;
        }

        public static void SaveAndReimport(int id)
        {
            var item = NativeObject.Get(id);
            var path = item.File!.Path;
            var meta = YamlReader.ReadMap(File.ReadAllText(MetaOf(path))).With(item.Type, item.Data);
            File.WriteAllText(MetaOf(path), YamlWriter.WriteMap(meta));
            item.File.Dirty = false;
            AssetIndex.Written(path);
        }
    }
}
