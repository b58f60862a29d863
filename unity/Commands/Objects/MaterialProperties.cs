#nullable enable
using System;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>
    /// A material's tables keep the values of every shader that it ever had, and may lack some of the present one's. So
    /// it is the shader that says which properties there are.
    /// </summary>
    internal static class MaterialProperties
    {
        public static Shader FindShader(string name)
        {
            if (Shader.Find(name) is var shader && shader != null)
                return shader;
            var word = name.Substring(name.LastIndexOf('/') + 1);
            var near = ShaderUtil
                .GetAllShaderInfo()
                .Select(one => one.name)
                .Where(one => one.IndexOf(word, StringComparison.OrdinalIgnoreCase) >= 0);
            throw Refuse(Codes.AssetNotFound, NoSuchShader, ("name", name))
                .Offering(near.OrderBy(one => one.Length).Take(10));
        }

        /// <summary>The shader that it has once what was written to it is applied.</summary>
        public static Shader ShaderOf(SerializedObject material) =>
            material.FindProperty("m_Shader")?.objectReferenceValue is Shader written && written != null
                ? written
                : ((Material)material.targetObject).shader;

        /// <summary>The stored value of the shader's property that a step names. One that is not stored yet is added.</summary>
        public static SerializedProperty Find(SerializedObject material, PropertyStep step)
        {
            var shader = ShaderOf(material);
            var names = Enumerable.Range(0, shader.GetPropertyCount()).Select(shader.GetPropertyName).ToList();
            var index = MainOr(PropertyNames.IndexOf(names, step), shader, step);
            if (index < 0)
                throw Refuse(Codes.PropertyNotFound, NotInShader, ("name", shader.name), ("field", step.Name))
                    .Offering(
                        names
                            .Where((_, at) => !IsHidden(shader, at))
                            .Concat(PropertyNames.Top(material).Select(one => one.name))
                    );
            var table = material.FindProperty("m_SavedProperties." + TableOf(shader.GetPropertyType(index)));
            return PropertyNames.Entry(table, names[index]) ?? Add(table, names[index], shader);
        }

        /// <summary>Gives the material the shader that was written to it, as the API does. False if it has that one.</summary>
        public static bool SwitchShader(SerializedObject pending)
        {
            var (material, shader) = ((Material)pending.targetObject, ShaderOf(pending));
            if (material.shader == shader)
                return false;
            material.shader = shader;
            EditorUtility.SetDirty(material);
            return true;
        }

        /// <summary>Sets the keywords, passes and tags that follow from its values, as its Inspector would. False if that failed.</summary>
        public static bool Validate(Material material)
        {
            try
            {
                MaterialEditor.ApplyMaterialPropertyDrawers(material);
                return ShaderInspectors.TryValidate(material);
            }
            catch (Exception error) when (error is not System.Threading.ThreadAbortException)
            {
                // A shader's own Inspector is the project's code, and the values are applied by now.
                Debug.LogException(error);
                return false;
            }
        }

        // URP's and HDRP's shaders keep a hidden _Color and _MainTex, and copy their main color and texture over them.
        static int MainOr(int named, Shader shader, PropertyStep step)
        {
            if (step.Alias is not ("_Color" or "_MainTex") || (named >= 0 && !IsHidden(shader, named)))
                return named;
            var flag = step.Alias == "_Color" ? ShaderPropertyFlags.MainColor : ShaderPropertyFlags.MainTexture;
            return Enumerable
                .Range(0, shader.GetPropertyCount())
                .Where(index => shader.GetPropertyFlags(index).HasFlag(flag))
                .DefaultIfEmpty(named)
                .First();
        }

        static bool IsHidden(Shader shader, int index) =>
            shader.GetPropertyFlags(index).HasFlag(ShaderPropertyFlags.HideInInspector);

        static string TableOf(ShaderPropertyType type) =>
            type switch
            {
                ShaderPropertyType.Color or ShaderPropertyType.Vector => "m_Colors",
                ShaderPropertyType.Texture => "m_TexEnvs",
                ShaderPropertyType.Int => "m_Ints",
                _ => "m_Floats",
            };

        // It starts with the value that the material shows, which is its parent's or its shader's default.
        static SerializedProperty Add(SerializedProperty table, string name, Shader shader)
        {
            var own = (Material)table.serializedObject.targetObject;
            var shown = own.shader == shader ? own : new Material(shader);
            var pair = table.GetArrayElementAtIndex(table.arraySize++);
            pair.FindPropertyRelative("first").stringValue = name;
            var value = pair.FindPropertyRelative("second");
            switch (table.name)
            {
                case "m_Colors":
                    value.colorValue = shown.GetColor(name);
                    break;
                case "m_TexEnvs":
                    value.FindPropertyRelative("m_Texture").objectReferenceValue = shown.GetTexture(name);
                    value.FindPropertyRelative("m_Scale").vector2Value = shown.GetTextureScale(name);
                    value.FindPropertyRelative("m_Offset").vector2Value = shown.GetTextureOffset(name);
                    break;
                case "m_Ints":
                    value.intValue = shown.GetInteger(name);
                    break;
                default:
                    value.floatValue = shown.GetFloat(name);
                    break;
            }
            if (shown != own)
                UnityEngine.Object.DestroyImmediate(shown);
            return value;
        }
    }
}
