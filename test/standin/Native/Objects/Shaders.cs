using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Standin
{
    /// <summary>A shader is its name, its Properties block and its CustomEditor. Nothing is compiled.</summary>
    public static class Shaders
    {
        /// <summary>Some of its properties.</summary>
        const string Standard =
            @"_Color(""Color"", Color) = (1, 1, 1, 1)
            _MainTex(""Albedo"", 2D) = ""white"" {}
            _Glossiness(""Smoothness"", Range(0, 1)) = 0.5
            _Metallic(""Metallic"", Range(0, 1)) = 0
            _BumpMap(""Normal Map"", 2D) = ""bump"" {}
            _EmissionColor(""Emission"", Color) = (0, 0, 0, 1)
            [HideInInspector] _Mode(""Mode"", Float) = 0
            [HideInInspector] _ZWrite(""Depth"", Float) = 1
            CustomEditor ""StandardShaderGUI""";

        const string UnlitColor = @"_Color(""Color"", Color) = (1, 1, 1, 1)";

        static string TextAt(string path) => Regex.Replace(File.ReadAllText(Packages.PhysicalPath(path)), "//.*", "");

        internal static string NameAt(string path) => Regex.Match(TextAt(path), "Shader\\s+\"(.*?)\"").Groups[1].Value;

        public static string Source(int id) =>
            NativeObject.Get(id).Name switch
            {
                "Standard" => Standard,
                "Unlit/Color" => UnlitColor,
                Materials.ErrorShader => "",
                _ => TextAt(Assets.PathOf(id)),
            };

        public static int[] All() =>
            Templates
                .BuiltIn.Where(each => each.Type == "Shader")
                .Select(each => Assets.IdOf(new Ref(each.FileId, each.Guid, 0)))
                .Concat(AssetIndex.Paths().Where(path => path.EndsWith(".shader")).SelectMany(Assets.ObjectsAt))
                .ToArray();
    }
}
