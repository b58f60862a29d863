#nullable disable
using System;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace UnityEditor
{
    public abstract class ShaderGUI
    {
        public virtual void ValidateMaterial(Material material) { }
    }

    /// <summary>Nothing calls this by itself here. Unity does so when it loads a material, and after an Inspector's edit.</summary>
    static class ShaderGUIUtility
    {
        internal static void ValidateMaterial(Material material)
        {
            var name = material.shader.CustomEditor;
            if (name == nameof(StandardShaderGUI))
                new StandardShaderGUI().ValidateMaterial(material);
            else if (
                TypeCache.GetTypesDerivedFrom<ShaderGUI>().FirstOrDefault(type => type.FullName == name) is { } own
            )
                ((ShaderGUI)Activator.CreateInstance(own)).ValidateMaterial(material);
        }
    }

    /// <summary>For the properties that the stand-in's Standard shader has.</summary>
    sealed class StandardShaderGUI : ShaderGUI
    {
        static readonly (string Keyword, int Queue)[] modes =
        {
            ("", -1),
            ("_ALPHATEST_ON", 2450),
            ("_ALPHABLEND_ON", 3000),
            ("_ALPHAPREMULTIPLY_ON", 3000),
        };

        public override void ValidateMaterial(Material material)
        {
            var mode = (int)material.GetFloat("_Mode");
            for (var other = 1; other < modes.Length; other++)
                material.SetKeyword(modes[other].Keyword, other == mode);
            var band =
                material.renderQueue < 2450 ? 0
                : material.renderQueue <= 2500 ? 1
                : 2;
            if (band != Math.Min(mode, 2))
                material.renderQueue = modes[mode].Queue;
            if (material.GetFloat("_ZWrite") != (mode < 2 ? 1 : 0))
                material.SetFloat("_ZWrite", mode < 2 ? 1 : 0);
            material.SetKeyword("_NORMALMAP", material.GetTexture("_BumpMap"));
            // The color alone never turns emission on: these flags are the Inspector's checkbox.
            material.SetKeyword(
                "_EMISSION",
                material.globalIlluminationFlags != MaterialGlobalIlluminationFlags.EmissiveIsBlack
            );
        }
    }

    public class MaterialEditor
    {
        /// <summary>Of the drawers, only [Toggle] is here.</summary>
        public static void ApplyMaterialPropertyDrawers(Material material)
        {
            var shader = material.shader;
            for (var index = 0; index < shader.GetPropertyCount(); index++)
                foreach (var attribute in shader.GetPropertyAttributes(index))
                {
                    var (name, toggle) = (
                        shader.GetPropertyName(index),
                        Regex.Match(attribute, @"^Toggle(?:\((\w+)\))?$")
                    );
                    if (toggle.Success)
                        material.SetKeyword(
                            toggle.Groups[1].Success ? toggle.Groups[1].Value : name.ToUpperInvariant() + "_ON",
                            material.GetFloat(name) != 0
                        );
                }
        }
    }

    public struct ShaderInfo
    {
        public string name { get; internal set; }
    }

    public sealed class ShaderUtil
    {
        public static ShaderInfo[] GetAllShaderInfo() =>
            Array.ConvertAll(Shader.All, shader => new ShaderInfo { name = shader.name });
    }
}
