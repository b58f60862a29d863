#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Compat
{
    /// <summary>Only an internal class finds a shader's ShaderGUI. It is the same from 2022.3 to 6000.7.</summary>
    internal static class ShaderInspectors
    {
        static readonly Action<Material>? validate = Internals.Bind<Action<Material>>(
            typeof(ShaderGUI).Assembly.GetType("UnityEditor.ShaderGUIUtility"),
            "ValidateMaterial"
        );

        /// <summary>False if this Unity has no such method.</summary>
        public static bool TryValidate(Material material)
        {
            validate?.Invoke(material);
            return validate != null;
        }
    }
}
