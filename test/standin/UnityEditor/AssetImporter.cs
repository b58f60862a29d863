#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public partial class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) =>
            Wrappers.Of<AssetImporter>(Native.Get(Importers.At, path));

        public void SaveAndReimport() => Native.Do(Importers.SaveAndReimport, id);
    }

    public sealed partial class TextureImporter : AssetImporter { }
}
