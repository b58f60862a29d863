#nullable disable
using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Standin;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum ShaderPropertyType
    {
        Color,
        Vector,
        Float,
        Range,
        Texture,
        Int,
    }

    [Flags]
    public enum ShaderPropertyFlags
    {
        None = 0,
        HideInInspector = 1,
        MainTexture = 128,
        MainColor = 256,
    }
}

namespace UnityEngine
{
    public sealed partial class Shader
    {
        static readonly Regex declaration = new Regex(
            @"(?:\[(?<attribute>[^\]]*)\]\s*)*(?<name>\w+)\s*\(\s*""[^""]*""\s*,\s*(?<type>\w+).*?\)\s*=\s*(?<value>.*)"
        );

        string Source => Native.Get(Shaders.Source, id);
        MatchCollection Declared => declaration.Matches(Source);
        internal string CustomEditor => Regex.Match(Source, "CustomEditor\\s+\"(.*?)\"").Groups[1].Value;
        internal static Shader[] All => Array.ConvertAll(Native.Get(Shaders.All), Wrappers.Of<Shader>);

        public static Shader Find(string name) => Array.Find(All, each => each.name == name);

        public int GetPropertyCount() => Declared.Count;

        public int FindPropertyIndex(string propertyName) =>
            Declared.Select(each => each.Groups["name"].Value).ToList().IndexOf(propertyName);

        public string GetPropertyName(int propertyIndex) => Declared[propertyIndex].Groups["name"].Value;

        public string[] GetPropertyAttributes(int propertyIndex) =>
            Declared[propertyIndex].Groups["attribute"].Captures.Select(each => each.Value).ToArray();

        public ShaderPropertyFlags GetPropertyFlags(int propertyIndex) =>
            GetPropertyAttributes(propertyIndex)
                .Aggregate(ShaderPropertyFlags.None, (all, name) =>
                    Enum.TryParse(name, out ShaderPropertyFlags flag) ? all | flag : all
                );

        /// <summary>The older type Int is a float.</summary>
        public ShaderPropertyType GetPropertyType(int propertyIndex) =>
            Declared[propertyIndex].Groups["type"].Value switch
            {
                "Color" => ShaderPropertyType.Color,
                "Vector" => ShaderPropertyType.Vector,
                "Float" or "Int" => ShaderPropertyType.Float,
                "Range" => ShaderPropertyType.Range,
                "Integer" => ShaderPropertyType.Int,
                _ => ShaderPropertyType.Texture,
            };

        float DefaultPart(int propertyIndex, int part) =>
            Declared[propertyIndex].Groups["value"].Value.Trim().Trim('(', ')').Split(',').ElementAtOrDefault(part)
                is { } text
                ? float.Parse(text, CultureInfo.InvariantCulture)
                : 1;

        public Vector4 GetPropertyDefaultVectorValue(int propertyIndex) =>
            new Vector4(
                DefaultPart(propertyIndex, 0),
                DefaultPart(propertyIndex, 1),
                DefaultPart(propertyIndex, 2),
                DefaultPart(propertyIndex, 3)
            );
    }
}
